import { colour, printRemark } from './terminal';
import { printable } from '../manifest/printable';
import { Finding, Severity, formatFinding } from '../validation/finding';

/** A finding as a compiler would print it, so that editors can follow it. */
export function findingLine(finding: Finding): string {
  const paint = finding.severity === Severity.ERROR ? colour.red : colour.yellow;
  return `${colour.bold(printable(`${finding.file}:${finding.line}:`))} ${paint(`${finding.severity}:`)} ${printable(formatFinding(finding))}`;
}

/** Writes a finding to stderr, for a command whose result is something else. */
export function printFinding(finding: Finding): void {
  printRemark(finding.severity, `${finding.file}:${finding.line} ${formatFinding(finding)}`);
}
