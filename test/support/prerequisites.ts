/**
 * Like `describe`, for tests that need something from outside the repository. If that is missing, they are skipped with a notice.
 *
 * @param missing what is missing and how to get it, or undefined if nothing is
 * @param isRequired whether to fail in place of skipping
 */
export function describeUnlessMissing(name: string, missing: string | undefined, body: () => void, isRequired = false): void {
  if (missing === undefined) {
    describe(name, body);
  } else if (isRequired) {
    test(name, () => {
      throw new Error(`this suite may not be skipped, and it needs ${missing}`);
    });
  } else {
    // Jest's default reporter does not print the names of skipped tests.
    process.stderr.write(`Skipping "${name}", which needs ${missing}\n`);
    describe.skip(name, body);
  }
}

/** The families for which UPSTREAM_DIR holds manifests that people use. */
export const FAMILIES_WITH_REAL_FILES = ['appcat', 'gardener', 'machineapi', 'openshift', 'servicebinding'];

/**
 * Like `describe`, for tests that read other people's files from `UPSTREAM_DIR/FAMILY/upstream` or `UPSTREAM_DIR/FAMILY/real`.
 * The body runs even when its tests are skipped, so it must read the folder only inside a test.
 */
export function describeWithUpstream(name: string, body: (upstreamDir: string) => void): void {
  const { UPSTREAM_DIR = '' } = process.env;
  describeUnlessMissing(name, UPSTREAM_DIR ? undefined : 'UPSTREAM_DIR (see CONTRIBUTING.md)', () => body(UPSTREAM_DIR));
}
