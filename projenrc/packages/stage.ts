// A stage is a temporary folder with the package's files in `package/`. jsii's tools generate the other languages from it.
import { chmodSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OLDEST_PEERS, PACKAGE, ROOT, npmInstall, run, runTool } from './workspace';
import { FAMILIES } from '../lint';

/** npm packs a bundled dependency whole, with the source maps, tests and benchmarks that its authors published. */
const BALLAST = /^node_modules\/.*(\.map|\/(tests?|bench)(\.[\w.]+|\/.*))$/;

/** Copies the files that are published into a folder. */
export async function copyPackage(folder: string): Promise<void> {
  const [{ files }]: { files: { path: string }[] }[] = JSON.parse(await run(ROOT, 'npm', 'pack', '--dry-run', '--ignore-scripts', '--json'));
  for (const { path } of files.filter(file => !BALLAST.test(file.path))) cpSync(join(ROOT, path), join(folder, path));
  // npm marks a command as executable only when it installs one. The wheel's command runs the file as the tarball has it.
  for (const command of Object.values(PACKAGE.bin)) chmodSync(join(folder, command), 0o755);
}

/** Installs the peers, and translates the samples of the doc comments and READMEs. pacmak and docgen find the translations in `package/`. */
export async function prepareStage(stage: string): Promise<void> {
  // Generated code names the members that it inherits from the peers which pacmak sees, so it must see the oldest.
  await npmInstall(stage, ...OLDEST_PEERS);
  const folder = join(stage, 'package');
  cpSync(join(ROOT, 'rosetta'), join(folder, 'rosetta'), { recursive: true });
  await runTool(folder, 'jsii-rosetta', 'extract', '--compile', '--batch=1000', `--directory=${folder}`, '.');
  mendTranslations(join(folder, '.jsii.tabl.json'));
}

/** A sample in rosetta's file of translations. */
interface Snippet {
  readonly location: { readonly api: { readonly moduleFqn?: string } };
  readonly translations: Record<string, { source: string }>;
}

/** rosetta repeats a sample's opening comment. In Go it also takes a submodule for a member of the root, and puts a `*` inside a name that recurs. */
function mendTranslations(path: string): void {
  const tablet: { snippets: Record<string, Snippet> } = JSON.parse(readFileSync(path, 'utf8'));
  const submodule = new RegExp(`cdk8splatform\\.(${FAMILIES.join('|')})\\.`, 'gi');
  for (const [key, { location, translations: { csharp, go, java } }] of Object.entries(tablet.snippets)) {
    // The main README stays in TypeScript. Its program gives an `ApiObject` a `spec`, which no other language can.
    if (location.api.moduleFqn === PACKAGE.name) delete tablet.snippets[key];
    for (const translation of [csharp, go, java]) translation.source = translation.source.replace(/^((?:\/\/.*\n)+)\1/, '$1');
    go.source = go.source.replace(/(\w[._])\*(?=[A-Z])/g, '$1').replace(submodule, (_, name: string) => `${name.toLowerCase()}.`);
  }
  writeFileSync(path, JSON.stringify(tablet));
}
