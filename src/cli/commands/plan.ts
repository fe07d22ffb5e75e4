import { relative } from 'node:path';
import { Command, Option } from 'commander';
import { rootOf } from '../../manifest/files';
import { Omission, formatOmission } from '../../manifest/omission';
import { Harm } from '../../validation/effect';
import { validate } from '../../validation/engine';
import { Severity } from '../../validation/finding';
import { planOf } from '../../validation/plan';
import {
  ClusterFlags, bootImageOption, formatOption, printNotices, readPrevious, readWhole, registryOf, statementOf,
  takesAdditions, takesCluster, takesOverlays, takesPaths, takesPrevious,
} from '../input';
import { planAsMarkdown } from '../plan/markdown';
import { planAsText } from '../plan/text';
import { exitWithProblem, printJson, printLines, printRemark } from '../terminal';

interface Flags extends ClusterFlags {
  readonly previous: readonly string[];
  readonly format: 'text' | 'json' | 'markdown';
  readonly prune?: boolean;
  readonly complete?: boolean;
  readonly failOn?: keyof Harm;
}

export function define(command: Command): void {
  takesPrevious(takesAdditions(takesCluster(takesOverlays(takesPaths(command)))), { needsPrevious: true })
    .option('--prune', 'count every exported object that the manifests lack as deleted, not only those that kubectl applied')
    .addOption(bootImageOption())
    .option('--complete', 'the input and --previous are all that the cluster holds, so what they lack does not exist')
    .addOption(new Option('--fail-on <effects>', 'exit 1 on these effects too').choices(['destructive', 'disruptive']))
    .addOption(formatOption('json', 'markdown'))
    .action(run);
}

function run(paths: string[], flags: Flags): void {
  const registry = registryOf(flags);
  // Unlike validate, a plan cannot go on without a file: its objects would seem to be deleted.
  const { documents, skipped } = readWhole(registry, paths, { ...flags, allowEmpty: 'list', everyKind: true });
  const cluster = statementOf(flags);
  const previous = readPrevious(registry, paths, flags)!;
  const validated = validate(registry, documents, { cluster, previous: previous.documents });
  const plan = planOf(registry, validated, flags);
  // The plan cannot show what the removal of a template or a patch does, so it names that file too.
  const [placeNow, placeBefore] = [paths, flags.previous].map(placeBelow);
  const places = new Set(skipped.map(placeNow));
  const notChecked = [...skipped, ...validated.notChecked, ...previous.skipped.filter(omission => !places.has(placeBefore(omission)))];
  for (const omission of validated.notChecked) printRemark('note', formatOmission(omission));
  printNotices(plan.notices);

  if (flags.format === 'json') {
    printJson({ ...plan, notChecked });
  } else {
    printLines(flags.format === 'markdown' ? planAsMarkdown(plan, notChecked) : planAsText(plan));
  }
  const { failOn } = flags;
  const harmful = failOn && plan.changes.some(({ effects }) => effects.some(effect => effect[failOn]));
  if (harmful || plan.findings.some(finding => finding.severity === Severity.ERROR)) exitWithProblem();
}

function placeBelow(paths: readonly string[]): (omission: Omission) => string {
  const root = rootOf(paths);
  return ({ file }) => relative(root, file);
}
