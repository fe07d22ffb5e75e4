import { Results, repositoryPath } from './results';
import { STDIN } from '../../manifest/files';
import { printable } from '../../manifest/printable';
import { formatFinding } from '../../validation/finding';

/** Workflow commands, which GitHub Actions shows as annotations on the lines of a pull request. */
export function toGithub({ findings, failures }: Results): string[] {
  return [
    ...failures.map(({ file, line, reason }) => annotation('error', file, line, 'cannot be read', reason)),
    ...findings.map(finding => annotation(finding.severity, finding.file!, finding.line, finding.rule, formatFinding(finding))),
  ];
}

function annotation(level: string, file: string, line: number | undefined, title: string, message: string): string {
  const properties = Object.entries({ ...file !== STDIN && { file: repositoryPath(file), line }, title })
    .flatMap(([name, value]) => value === undefined ? [] : `${name}=${escaped(String(value)).replace(/[:,]/g, encodeURIComponent)}`);
  return `::${level} ${properties.join(',')}::${escaped(message)}`;
}

/** No line break is left, so no text can start a command of its own. */
function escaped(text: string): string {
  return printable(text).replaceAll('%', '%25');
}
