import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Results, repositoryPath } from './results';
import { formatIdentity } from '../../manifest/manifest';
import { Omission } from '../../manifest/omission';
import { Finding, formatFinding } from '../../validation/finding';
import { RuleInfo } from '../../validation/rule';

/** GitHub's limit on a rule's descriptions. */
const LONGEST_DESCRIPTION = 1024;

/** A SARIF 2.1.0 log, with the properties that GitHub's code scanning requires. */
export function toSarif({ findings, failures, notChecked }: Results, catalogue: readonly RuleInfo[], version: string | undefined): object {
  const used = new Set(findings.map(finding => finding.rule));
  const rules = catalogue.filter(rule => used.has(rule.id));
  const indexes = new Map(rules.map((rule, index) => [rule.id, index]));
  const fingerprints = fingerprintsOf(findings);
  const notification = (level: string) => ({ file, line, reason }: Omission): object => ({
    level,
    message: { text: reason },
    locations: [{ physicalLocation: physicalLocation(file, line) }],
  });

  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{
      tool: { driver: { name: 'cdk8s-platform', version, rules: rules.map(descriptorOf) } },
      invocations: [{
        executionSuccessful: failures.length === 0,
        toolExecutionNotifications: [...failures.map(notification('error')), ...notChecked.map(notification('note'))],
      }],
      results: findings.map((finding, index) => ({
        ruleId: finding.rule,
        ruleIndex: indexes.get(finding.rule),
        level: finding.severity,
        // In a SARIF message, [text](target) is a link.
        message: { text: formatFinding(finding).replaceAll('](', '\\](') },
        locations: [{
          physicalLocation: physicalLocation(finding.file ?? '', finding.line),
          logicalLocations: [{ fullyQualifiedName: `${formatIdentity(finding.object)} ${finding.path}`.trim() }],
        }],
        partialFingerprints: { primaryLocationLineHash: fingerprints[index] },
      })),
    }],
  };
}

function descriptorOf({ id, severity, summary, source }: RuleInfo): object {
  const description = { text: summary.slice(0, LONGEST_DESCRIPTION) };
  return {
    id,
    shortDescription: description,
    fullDescription: description,
    help: { text: `${summary} Source: ${source}` },
    defaultConfiguration: { level: severity },
    properties: { 'tags': [id.split('/')[0]], 'problem.severity': severity },
  };
}

/** They hold no line and no value, so an alert stays the same one while the file around it changes. */
function fingerprintsOf(findings: readonly Finding[]): string[] {
  const { createHash } = process.getBuiltinModule('node:crypto'); // slow to load, and only this format needs it
  const counts = new Map<string, number>();
  return findings.map(({ rule, file = '', overlay, object, path }) => {
    const hash = createHash('sha256').update(JSON.stringify([rule, repositoryPath(file), overlay, formatIdentity(object), path])).digest('hex').slice(0, 16);
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
    return `${hash}:${counts.get(hash)}`;
  });
}

function physicalLocation(file: string, line: number | undefined): object {
  const path = repositoryPath(file);
  const uri = isAbsolute(path) ? pathToFileURL(path).href : path.split('/').map(encodeURIComponent).join('/');
  return { artifactLocation: { uri }, region: line === undefined ? undefined : { startLine: line } };
}
