// Writes the API reference of the languages named as arguments, or of all, into dist/docs/: one page for the root, and one for each family.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAssemblyFromPath } from '@jsii/spec';
import { Documentation, Language } from 'jsii-docgen';
import { RosettaTabletReader, TargetLanguage } from 'jsii-rosetta';
import { copyPackage, prepareStage } from './stage';
import { DIST, PACKAGE, runScript } from './workspace';
import { FAMILIES } from '../lint';

const LANGUAGES = [TargetLanguage.PYTHON, TargetLanguage.JAVA, TargetLanguage.GO];

runScript(async stage => {
  const languages = process.argv.length > 2 ? process.argv.slice(2) as TargetLanguage[] : LANGUAGES;
  const unknown = languages.find(language => !LANGUAGES.includes(language));
  if (unknown !== undefined) throw new Error(`there is no reference for ${JSON.stringify(unknown)}; choose from ${LANGUAGES.join(', ')}`);

  const source = join(stage, 'package');
  await copyPackage(source);
  await prepareStage(stage);
  const docs = await Documentation.forProject(source, { assembliesDir: stage });
  const assembly = loadAssemblyFromPath(source, false);
  const rosetta = new RosettaTabletReader();
  await rosetta.addAssembly(assembly, source);

  for (const language of languages) {
    const folder = join(DIST, 'docs', language);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const options = { language: Language.fromString(language) };
    const reference = async (submodule?: string): Promise<string> => (await docs.toMarkdown({ ...options, submodule })).render();

    const links = FAMILIES.map(family => `[${family}](${family}.md)`).join(', ');
    writeFileSync(join(folder, 'README.md'), `# ${PACKAGE.name}\n\nThis page describes the root. The submodules are ${links}.\n\n${await reference()}`);
    for (const family of FAMILIES) {
      // docgen would leave the samples of a submodule's README in TypeScript.
      const moduleFqn = `${PACKAGE.name}.${family}`;
      const readme = rosetta.translateSnippetsInMarkdown({ api: 'moduleReadme', moduleFqn }, assembly.submodules![moduleFqn].readme!.markdown, language, false);
      writeFileSync(join(folder, `${family}.md`), `${readme}\n\n${await reference(moduleFqn)}`);
    }
    console.log(`dist/docs/${language}`);
  }
});
