import { Command } from 'commander';
import { loadEngine } from '../../catalog';
import { printable } from '../../manifest/printable';
import { formatFinding } from '../../validation/finding';
import { InputFlags, formatOption, readDocuments, takesPaths } from '../input';
import { exitWithProblem, printJson, printLines } from '../terminal';

interface Flags extends InputFlags {
  readonly format: 'text' | 'json';
}

export function define(command: Command): void {
  takesPaths(command).addOption(formatOption('json')).action(run);
}

function run(paths: string[], flags: Flags): void {
  const { report } = loadEngine().validate(readDocuments(paths, flags));
  if (flags.format === 'json') {
    printJson(report);
  } else {
    printLines(report.findings.map(finding => printable(`${finding.file}:${finding.line} ${formatFinding(finding)}`)));
  }
  if (report.summary.errors > 0) exitWithProblem();
}
