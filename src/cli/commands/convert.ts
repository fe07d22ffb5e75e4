import { Command, Option } from 'commander';
import { createRegistry } from '../../catalog';
import { convert } from '../../convert/program';
import { SCOPES } from '../../manifest/read';
import { validate } from '../../validation/engine';
import { CONVERTERS } from '../converters';
import { printFinding } from '../findings';
import { ClusterFlags, printNotices, readWhole, statementOf, takesCluster, takesPaths } from '../input';
import { counted, printRemark, printText } from '../terminal';

interface Flags extends ClusterFlags {
  readonly tidy?: boolean;
}

export function define(command: Command): void {
  takesCluster(takesPaths(command))
    .option('--tidy', 'leave out the empty strings, zeros and empty maps that the cluster reads as unset')
    .addOption(new Option('--scope <scope>', 'make a chart for each file, for each folder, or one for all').choices(SCOPES).default('file'))
    .action(run);
}

function run(paths: string[], flags: Flags): void {
  const registry = createRegistry();
  const { documents } = readWhole(registry, paths, { ...flags, everyKind: true });
  // A template's placeholders end up in the program, so they get their warning in a folder too.
  const { report } = validate(registry, documents.map(document => ({ ...document, found: false })), { cluster: statementOf(flags) });
  report.findings.forEach(printFinding);
  printNotices(report.notices);
  const { program, objects, notes } = convert(documents, CONVERTERS, { tidy: flags.tidy });

  for (const { level, text } of notes) printRemark(level, text);
  const constructs = objects.filter(object => object.isL2).length;
  printRemark('note', `converted ${counted(objects.length, 'object')}: ${constructs} to constructs, ${objects.length - constructs} to plain ApiObjects`);
  printText(program);
}
