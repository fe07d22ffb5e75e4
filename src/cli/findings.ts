import { colour } from './terminal';
import { printable } from '../manifest/printable';
import { Finding, Severity, formatFinding } from '../validation/finding';

/** A finding as a compiler would print it, so that editors can follow it. */
export function findingLine(finding: Finding): string {
  const paint = finding.severity === Severity.ERROR ? colour.red : colour.yellow;
  return `${colour.bold(printable(`${finding.file}:${finding.line}:`))} ${paint(`${finding.severity}:`)} ${printable(formatFinding(finding))}`;
}
