import { readFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { createRegistry } from '../../catalog';
import { convert } from '../../convert/program';
import { ClusterContext } from '../../manifest/cluster';
import { InputError } from '../../manifest/input-error';
import { printable } from '../../manifest/printable';
import { CONVERTERS } from '../converters';
import { AppCluster, FACTS_FILE } from '../init/cluster';
import { chooseExample } from '../init/examples';
import { Files, writeNewFiles } from '../init/new-files';
import { pythonApp } from '../init/python';
import { convertedProgram, exampleProgram, typeScriptApp } from '../init/typescript';
import { ClusterFlags, collect, readDocuments, statementOf, takesCluster } from '../input';
import { printLines, printRemark } from '../terminal';

interface Flags extends ClusterFlags {
  readonly language: 'typescript' | 'python';
  readonly from?: readonly string[];
  readonly tidy?: boolean;
  readonly wheel?: string;
}

const NEXT_STEPS = {
  typescript: ['npm install', 'npm run synth', 'npm test'],
  python: ['pip install -r requirements.txt', 'python main.py', 'pytest'],
};

export function define(command: Command): void {
  takesCluster(command.argument('[dir]', 'the folder of the new app', '.'))
    .addOption(new Option('--language <language>', "the app's language").choices(Object.keys(NEXT_STEPS)).default('typescript'))
    .option('--from <path>', 'convert these manifests, in place of the example; may be repeated; TypeScript only', collect)
    .option('--exclude <glob>', 'with --from, leave out the files and folders that match; may be repeated', collect)
    .option('--tidy', 'with --from, leave out what the cluster reads as unset')
    .option('--wheel <file>', "this library's wheel, to copy into a Python app")
    .action(run);
}

function run(folder: string, flags: Flags): void {
  checkFlags(flags);
  const context = new ClusterContext(statementOf(flags));
  const cluster = new AppCluster(flags, flags.cluster);

  let files: Files;
  if (flags.from) {
    const documents = readDocuments(createRegistry(), flags.from, { exclude: flags.exclude, everyKind: true });
    const { program, notes, createApp } = convert(documents, CONVERTERS, { tidy: flags.tidy, clusterIn: app => cluster.expression(app) });
    for (const { level, text } of notes) printRemark(level, text);
    if (/^\/\/ FIXME /m.test(program)) printRemark('warning', 'the manifests have errors, which main.ts suppresses; look for FIXME there');
    files = typeScriptApp(convertedProgram(program), createApp().synthYaml());
  } else {
    const { example, snapshot } = chooseExample(context, cluster);
    files = flags.language === 'python' ? pythonApp(example, cluster, snapshot, flags.wheel) : typeScriptApp(exampleProgram(example, cluster), snapshot);
  }
  if (flags.cluster !== undefined) files = { ...files, [FACTS_FILE]: readFileSync(flags.cluster) };

  writeNewFiles(folder, files);
  if (flags.language === 'python' && flags.wheel === undefined) {
    printRemark('note', 'requirements.txt does not name this library, which is in no registry; install its wheel too, if you have not');
  }
  printLines([
    `Wrote ${Object.keys(files).join(', ')}.`,
    `Next, in ${folder === '.' ? 'this folder' : printable(folder)}:`,
    ...NEXT_STEPS[flags.language].map(step => `  ${step}`),
  ]);
}

function checkFlags({ language, from, exclude, tidy, wheel }: Flags): void {
  if (from && language === 'python') {
    throw new InputError('--from writes only TypeScript; leave it out, and load the manifests into the Python app with cdk8s.Include');
  }
  if (!from && (exclude || tidy)) throw new InputError(`${tidy ? '--tidy' : '--exclude'} needs --from`);
  if (wheel !== undefined && language !== 'python') throw new InputError('--wheel needs --language python');
}
