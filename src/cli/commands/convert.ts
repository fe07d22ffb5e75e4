import { Command, Option } from 'commander';
import { createRegistry } from '../../catalog';
import { ConvertOptions, convert } from '../../convert/program';
import { ClusterContext, ClusterStatement, PRODUCTS } from '../../manifest/cluster';
import { Document } from '../../manifest/manifest';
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
  const cluster = statementOf(flags);
  // A template's placeholders end up in the program, so they get their warning in a folder too.
  const { report } = validate(registry, documents.map(document => ({ ...document, found: false })), { cluster });
  report.findings.forEach(printFinding);
  printNotices(report.notices);
  const { program, objects, notes } = convert(documents, CONVERTERS, { tidy: flags.tidy, releases: sharedReleases(documents, cluster) });

  for (const { level, text } of notes) printRemark(level, text);
  const constructs = objects.filter(object => object.isL2).length;
  printRemark('note', `converted ${counted(objects.length, 'object')}: ${constructs} to constructs, ${objects.length - constructs} to plain ApiObjects`);
  printText(program);
}

/** Each product's release, if all of the input states the same one. */
function sharedReleases(documents: readonly Document[], flags: ClusterStatement): ConvertOptions['releases'] {
  const clusters = [...new Set(documents.map(({ cluster }) => cluster))].map(cluster => (cluster ?? new ClusterContext()).with(flags));
  const shared = PRODUCTS.flatMap(product => {
    const [release, ...others] = new Set(clusters.map(cluster => cluster.statedRelease(product)));
    return release !== undefined && others.length === 0 ? [[product.name, release]] : [];
  });
  return shared.length > 0 ? Object.fromEntries(shared) : undefined;
}
