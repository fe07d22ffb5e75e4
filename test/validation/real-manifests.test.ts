import { join } from 'node:path';
import { createRegistry } from '../../src/catalog';
import { validate } from '../../src/validation/engine';
import { readPaths } from '../../src/manifest/read';

const { UPSTREAM_DIR } = process.env;
const kinds = createRegistry().kinds;

// These are other people's files, so they are not in the repository.
(UPSTREAM_DIR ? describe : describe.skip)('the manifests that people use, in UPSTREAM_DIR/FAMILY/real', () => {
  test.each(createRegistry().families.map(family => family.name))('draw no error for %s', family => {
    const { documents, failures } = readPaths([join(UPSTREAM_DIR!, family, 'real')], { kinds });
    const { findings, summary } = validate(createRegistry(), documents).report;
    expect(failures).toEqual([]);
    expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(summary.checked).toBeGreaterThan(0);
  });
});
