import { copyFileSync, cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DIST, PACKAGE, TARBALL, run, runTool } from './workspace';

const CDK8S_GO_MODULE = 'github.com/cdk8s-team/cdk8s-core-go/cdk8s/v2';

/** Not every release of constructs can be had as a Go module. This is the oldest that the Go package is built with. */
const CONSTRUCTS_GO_MODULE = 'github.com/aws/constructs-go/constructs/v10@v10.0.46';

/**
 * Builds one language's package into dist/.
 *
 * @param stage a folder with the package's files in `package/`, and the oldest peers in `node_modules/`
 */
type Builder = (stage: string) => Promise<unknown>;

export const BUILDERS: Record<string, Builder> = {
  java: buildJava,
  python: stage => pacmak(stage, 'python', DIST),
  go: buildGo,
  dotnet: stage => pacmak(stage, 'dotnet', DIST, '--code-only'),
};

/**
 * Generates the Go module of the cdk8s that is installed in a folder, and makes another module use it. The published one
 * is made in the same way, but not every module proxy has it.
 */
export async function useLocalCdk8s(module: string, folder: string): Promise<void> {
  await runTool(folder, 'jsii-pacmak', 'node_modules/cdk8s', '--target=go', '--code-only', '--outdir=cdk8s');
  const generated = join(folder, 'cdk8s', 'go', 'cdk8s');
  await run(generated, 'go', 'mod', 'edit', `-require=${CONSTRUCTS_GO_MODULE}`);
  await run(module, 'go', 'mod', 'edit', `-replace=${CDK8S_GO_MODULE}=${generated}`);
  await run(module, 'go', 'mod', 'tidy');
}

/** pacmak embeds the file that its pack command names. Naming the finished tarball gives every language the same bytes. */
function pacmak(stage: string, target: string, outdir: string, ...args: string[]): Promise<string> {
  return runTool(stage, 'jsii-pacmak', 'package', `--target=${target}`, `--outdir=${outdir}`, `--pack-command=echo ${basename(TARBALL)}`, ...args);
}

async function buildJava(stage: string): Promise<void> {
  await pacmak(stage, 'java', stage, '--code-only');
  const pom = join(stage, 'java', 'pom.xml');
  writeFileSync(pom, withOldestDependencies(readFileSync(pom, 'utf8')));
  await run(join(stage, 'java'), 'mvn', '--batch-mode', '--quiet', '-Dmaven.javadoc.skip', 'package');

  const [target, output] = [join(stage, 'java', 'target'), join(DIST, 'java')];
  mkdirSync(output);
  copyFileSync(pom, join(output, `${PACKAGE.name}-${PACKAGE.version}.pom`));
  for (const jar of readdirSync(target).filter(file => file.endsWith('.jar'))) copyFileSync(join(target, jar), join(output, jar));
}

/**
 * pacmak's own build would turn each version range into the newest release of the day, and publish that as the minimum.
 * This takes the lower bounds instead, and repeats them as managed versions to settle the ranges in the peers' own POMs.
 */
function withOldestDependencies(pom: string): string {
  return pom
    .replace(/<version>\[([^,]+),[^<]*<\/version>/g, '<version>$1</version>')
    .replace(/<dependencies>.*<\/dependencies>/s, '<dependencyManagement>$&</dependencyManagement>\n  $&');
}

async function buildGo(stage: string): Promise<void> {
  await pacmak(stage, 'go', DIST, '--code-only');
  const module = join(DIST, 'go', readdirSync(join(DIST, 'go'))[0]);
  await run(module, 'go', 'mod', 'edit', `-require=${CONSTRUCTS_GO_MODULE}`);

  // A module is shipped as source. Compiling a copy proves it, and keeps the local path out of its go.mod.
  const copy = join(stage, 'go');
  cpSync(module, copy, { recursive: true });
  await useLocalCdk8s(copy, stage);
  await run(copy, 'go', 'build', './...');
}
