import { Command } from 'commander';
import { createRegistry } from '../../catalog';
import { formatOmission } from '../../manifest/read';
import { withCustomRules } from '../../validation/custom-rules';
import { validate } from '../../validation/engine';
import { ValidationSummary, withSkipped } from '../../validation/finding';
import { findingLine } from '../findings';
import { ClusterFlags, formatOption, printNotices, readInput, readPrevious, statementOf, takesCluster, takesPaths, takesPrevious } from '../input';
import { toSarif } from '../sarif';
import { counted, exitWithFailure, exitWithProblem, printJson, printLines, printRemark } from '../terminal';

interface Flags extends ClusterFlags {
  readonly format: 'text' | 'json' | 'sarif';
  readonly strict?: boolean;
}

export function define(command: Command): void {
  takesPrevious(takesCluster(takesPaths(command)), { needsPrevious: false })
    .option('--strict', 'exit 1 on warnings too')
    .addOption(formatOption('json', 'sarif'))
    .action(run);
}

function run(paths: string[], flags: Flags, command: Command): void {
  const registry = withCustomRules(createRegistry(), flags.layout?.loadRules());
  const cluster = statementOf(flags);
  const { documents, skipped, wrapped, failures } = readInput(registry, paths, flags);
  for (const omission of wrapped) printRemark('note', formatOmission(omission));
  for (const failure of failures) exitWithFailure(formatOmission(failure));

  const { report } = validate(registry, documents, { cluster, previous: readPrevious(registry, paths, flags) });
  const { findings, summary, notices } = withSkipped(report, skipped.length);
  printNotices(notices);
  const notChecked = [...skipped, ...wrapped];

  if (flags.format === 'json') {
    printJson({ findings, summary, notices, notChecked, failures });
  } else if (flags.format === 'sarif') {
    printJson(toSarif({ version: command.parent?.version(), catalogue: registry.rules, findings, failures, notChecked }));
  } else if (documents.length > 0) {
    printLines([...findings.map(findingLine), summaryLine(summary, failures.length)]);
  }
  if (summary.errors > 0 || (flags.strict && summary.warnings > 0)) exitWithProblem();
}

function summaryLine({ checked, skipped, suppressed, errors, warnings }: ValidationSummary, unreadable: number): string {
  const extras = [...suppressed > 0 ? [`${suppressed} suppressed`] : [], ...unreadable > 0 ? [`${unreadable} unreadable`] : []];
  return [`${counted(checked, 'object')} checked, ${skipped} skipped: ${counted(errors, 'error')}`, counted(warnings, 'warning'), ...extras].join(', ');
}
