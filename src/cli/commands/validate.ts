import { Command } from 'commander';
import { formatOmission } from '../../manifest/omission';
import { printable } from '../../manifest/printable';
import { Validator } from '../../validation/engine';
import { ValidationSummary, withSkipped } from '../../validation/finding';
import { findingLine } from '../findings';
import { toGithub } from '../formats/github';
import { toJunit } from '../formats/junit';
import { toSarif } from '../formats/sarif';
import {
  ClusterFlags, formatOption, printNotices, readInput, readPrevious, registryOf, statementOf,
  takesAdditions, takesCluster, takesOverlays, takesPaths, takesPrevious,
} from '../input';
import { counted, exitWithFailure, exitWithProblem, printJson, printLines, printRemark } from '../terminal';

interface Flags extends ClusterFlags {
  readonly format: 'text' | 'json' | 'sarif' | 'github' | 'junit';
  readonly strict?: boolean;
}

export function define(command: Command): void {
  takesPrevious(takesAdditions(takesCluster(takesOverlays(takesPaths(command)))), { needsPrevious: false })
    .option('--strict', 'exit 1 on warnings too')
    .option('--as-found', 'treat each named file as if it had been found in a folder, for a git hook')
    .addOption(formatOption('json', 'sarif', 'github', 'junit'))
    .action(run);
}

function run(paths: string[], flags: Flags, command: Command): void {
  const registry = registryOf(flags);
  const validator = new Validator(registry, statementOf(flags));
  // Pairing needs the whole input.
  const take = flags.previous ? undefined : validator.checkPart.bind(validator);
  const { documents, skipped, failures } = readInput(registry, paths, { ...flags, allowEmpty: 'unfinished', take });
  for (const failure of failures) exitWithFailure(formatOmission(failure));

  const validated = take ? validator.outcome() : validator.checkAll(documents, readPrevious(registry, paths, flags)!.documents);
  const { findings, summary, skippedKinds, notices } = withSkipped(validated.report, skipped.length);
  for (const omission of validated.notChecked) printRemark('note', formatOmission(omission));
  printNotices(notices);
  const results = { findings, notChecked: [...skipped, ...validated.notChecked], failures };

  if (flags.format === 'json') {
    printJson({ findings, summary, skippedKinds, notices, notChecked: results.notChecked, failures });
  } else if (flags.format === 'sarif') {
    printJson(toSarif(results, registry.rules, command.parent?.version()));
  } else if (flags.format === 'junit') {
    printLines(toJunit(results, validated.checkedFiles, flags.strict ?? false));
  } else {
    const lines = flags.format === 'github' ? toGithub(results) : findings.map(findingLine);
    lines.push(...skippedLines(skippedKinds));
    const hasObjects = summary.checked + summary.skipped > skipped.length;
    printLines([...lines, ...hasObjects || failures.length === 0 ? [summaryLine(summary, failures.length)] : []]);
  }
  if (summary.errors > 0 || (flags.strict && summary.warnings > 0)) exitWithProblem();
}

function skippedLines(kinds: readonly string[]): string[] {
  return kinds.length === 0 ? [] : [printable(`no schema for ${kinds.join(', ')}`)];
}

function summaryLine({ checked, skipped, suppressed, errors, warnings }: ValidationSummary, unreadable: number): string {
  const extras = [...suppressed > 0 ? [`${suppressed} suppressed`] : [], ...unreadable > 0 ? [`${unreadable} unreadable`] : []];
  return [`${counted(checked, 'object')} checked, ${skipped} skipped: ${counted(errors, 'error')}`, counted(warnings, 'warning'), ...extras].join(', ');
}
