import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { formatIdentity } from '../manifest/manifest';
import { Omission } from '../manifest/read';
import { Finding, formatFinding } from '../validation/finding';
import { RuleInfo } from '../validation/rule';

export interface SarifRun {
  readonly version?: string;
  readonly catalogue: readonly RuleInfo[];
  readonly findings: readonly Finding[];
  readonly failures: readonly Omission[];
  readonly notChecked: readonly Omission[];
}

/** A SARIF 2.1.0 log, as code scanning services take it. */
export function toSarif({ version, catalogue, findings, failures, notChecked }: SarifRun): object {
  const used = new Set(findings.map(finding => finding.rule));
  const rules = catalogue.filter(rule => used.has(rule.id));
  const indexes = new Map(rules.map((rule, index) => [rule.id, index]));
  const notification = (level: string) => ({ file, line, reason }: Omission): object => ({
    level,
    message: { text: reason },
    locations: [{ physicalLocation: physicalLocation(file, line) }],
  });

  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{
      tool: {
        driver: {
          name: 'cdk8s-platform',
          version,
          rules: rules.map(({ id, severity, summary, source }) => ({
            id,
            shortDescription: { text: summary },
            help: { text: `${summary} Source: ${source}` },
            defaultConfiguration: { level: severity },
          })),
        },
      },
      invocations: [{
        executionSuccessful: failures.length === 0,
        toolExecutionNotifications: [...failures.map(notification('error')), ...notChecked.map(notification('note'))],
      }],
      results: findings.map(finding => ({
        ruleId: finding.rule,
        ruleIndex: indexes.get(finding.rule),
        level: finding.severity,
        // In a SARIF message, [text](target) is a link.
        message: { text: formatFinding(finding).replaceAll('](', '\\](') },
        locations: [{
          physicalLocation: physicalLocation(finding.file ?? '', finding.line),
          logicalLocations: [{ fullyQualifiedName: `${formatIdentity(finding.object)} ${finding.path}`.trim() }],
        }],
      })),
    }],
  };
}

function physicalLocation(file: string, line: number | undefined): object {
  const uri = isAbsolute(file) ? pathToFileURL(file).href : file.split(sep).filter(part => part !== '.').map(encodeURIComponent).join('/');
  return { artifactLocation: { uri }, region: line === undefined ? undefined : { startLine: line } };
}
