import { Command } from 'commander';
import { createRegistry } from '../../catalog';
import { place } from '../../gardener/api/placement/place';
import { Installed, PlacementReport, SeedPlacement } from '../../gardener/api/placement/report';
import { formatIdentity } from '../../manifest/manifest';
import { groupBy } from '../../manifest/maps';
import { printable } from '../../manifest/printable';
import { ClusterFlags, formatOption, printNotices, readDocuments, statementOf, takesCluster, takesPaths } from '../input';
import { colour, exitWithProblem, printJson, printLines, printRemark } from '../terminal';

interface Flags extends ClusterFlags {
  readonly format: 'text' | 'json';
  readonly complete?: boolean;
}

const PAINT = { [Installed.YES]: colour.green, [Installed.NO]: colour.dim, [Installed.DEPENDS]: colour.yellow, [Installed.UNKNOWN]: colour.yellow };

export function define(command: Command): void {
  takesCluster(takesPaths(command))
    .option('--complete', 'the input is the whole garden, with every shoot and backup')
    .addOption(formatOption('json'))
    .action(run);
}

function run(paths: string[], flags: Flags): void {
  const report = place(readDocuments(createRegistry(), paths, flags), { complete: flags.complete, cluster: statementOf(flags) });
  const { seeds, problems, notices } = report;
  printNotices(notices);
  if (seeds.length === 0) printRemark('note', 'the input holds no Seed; add the output of "kubectl get seeds -o yaml"');
  if (flags.format === 'json') {
    printJson({ seeds: seeds.map(({ name, blocked = null, extensions }) => ({ name, blocked, extensions })), problems, notices });
  } else {
    const sections = [seeds.length > 0 ? [...table(seeds), ...reasons(seeds)] : [], failures(report)].filter(lines => lines.length > 0);
    if (sections.length > 0) printLines(sections.flatMap(lines => ['', ...lines]).slice(1));
  }
  if (problems.length > 0 || seeds.some(({ blocked }) => blocked !== undefined)) exitWithProblem();
}

/** A row per seed, and a column per extension. */
function table(seeds: readonly SeedPlacement[]): string[] {
  const labels = seeds.map(({ name, blocked }) => printable(blocked === undefined ? name : `${name} (blocked)`));
  const labelWidth = labels.reduce((width, label) => Math.max(width, label.length), 'SEED'.length);
  const headings = seeds[0].extensions.map(({ name }) => printable(name));
  const widths = headings.map((heading, column) => column < headings.length - 1 ? Math.max(heading.length, Installed.DEPENDS.length) : 0);
  const cell = (text: string, column: number): string => text.padEnd(widths[column]);
  const line = (label: string, cells: readonly string[]): string => [label.padEnd(labelWidth), ...cells].join('  ').trimEnd();
  return [
    colour.bold(line('SEED', headings.map(cell))),
    ...seeds.map(({ extensions }, row) => line(labels[row], extensions.map(({ installed }, column) => PAINT[installed](cell(installed, column))))),
  ];
}

/** Per extension, each reason once, with the seeds that it holds for. */
function reasons(seeds: readonly SeedPlacement[]): string[] {
  return seeds[0].extensions.flatMap(({ name }, column) => {
    const groups = groupBy(seeds, ({ extensions }) => `${extensions[column].installed} ${extensions[column].why}`);
    return ['', colour.bold(printable(name)), ...[...groups.values()].map(group => {
      const { installed, why } = group[0].extensions[column];
      return printable(`  ${installed} on ${group.map(seed => seed.name).join(', ')}: ${why}`);
    })];
  });
}

function failures({ seeds, problems }: PlacementReport): string[] {
  return [
    ...seeds.flatMap(({ name, blocked }) => blocked === undefined ? [] : `${name} is blocked: ${blocked}`),
    ...problems.map(({ object, path, message }) => `${formatIdentity(object)}${path && ` ${path}`}: ${message}`),
  ].map(line => colour.red(printable(line)));
}
