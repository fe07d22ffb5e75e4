import { Results, repositoryPath } from './results';
import { formatIdentity } from '../../manifest/manifest';
import { groupBy } from '../../manifest/maps';
import { Omission } from '../../manifest/omission';
import { printable } from '../../manifest/printable';
import { Finding, Severity, formatFinding } from '../../validation/finding';

interface TestCase {
  readonly file: string;
  readonly name: string;
  readonly outcome?: 'failure' | 'error' | 'skipped';
  readonly message?: string;
  readonly text?: string;
}

/**
 * A JUnit XML report, with a test case for each finding and omission, and one that passes for each other file.
 *
 * @param files those that hold checked objects
 * @param strict whether a warning is a failure
 */
export function toJunit({ findings, failures, notChecked }: Results, files: readonly string[], strict: boolean): string[] {
  const withFindings = new Set(findings.map(finding => finding.file));
  const cases = withDistinctNames([
    ...failures.map(omission => omissionCase('error', omission)),
    ...findings.map(finding => findingCase(finding, strict)),
    ...files.filter(file => !withFindings.has(file)).map(file => ({ file, name: 'valid' })),
    ...notChecked.map(omission => omissionCase('skipped', omission)),
  ]);
  const count = (outcome: TestCase['outcome']): number => cases.filter(testCase => testCase.outcome === outcome).length;
  const totals = attributes({ name: 'cdk8s-platform', tests: cases.length, failures: count('failure'), errors: count('error'), skipped: count('skipped') });
  return ['<?xml version="1.0" encoding="UTF-8"?>', `<testsuites${totals}>`, `  <testsuite${totals}>`, ...cases.map(caseElement), '  </testsuite>', '</testsuites>'];
}

function findingCase(finding: Finding, strict: boolean): TestCase {
  const { file = '', line, severity, object, overlay, path, rule, message } = finding;
  return {
    file,
    name: [formatIdentity(object), overlay, path, `[${rule}]`].filter(Boolean).join(' '),
    outcome: strict || severity === Severity.ERROR ? 'failure' : undefined,
    message,
    text: `${file}:${line}: ${severity}: ${formatFinding(finding)}`,
  };
}

function omissionCase(outcome: 'error' | 'skipped', { file, line, reason }: Omission): TestCase {
  return { file, name: outcome === 'error' ? 'cannot be read' : 'not checked', outcome, message: line === undefined ? reason : `line ${line}: ${reason}` };
}

/** GitLab keeps only the first of the cases that share a class and a name. */
function withDistinctNames(cases: readonly TestCase[]): TestCase[] {
  return [...groupBy(cases, ({ file, name }) => `${file}\0${name}`).values()]
    .flatMap(alike => alike.map((testCase, index) => index === 0 ? testCase : { ...testCase, name: `${testCase.name} (${index + 1})` }));
}

function caseElement({ file, name, outcome, message = '', text }: TestCase): string {
  const start = `    <testcase${attributes({ classname: repositoryPath(file), name, file: repositoryPath(file) })}`;
  if (outcome) return `${start}><${outcome}${attributes({ message })}>${escaped(text ?? message)}</${outcome}></testcase>`;
  return text === undefined ? `${start}/>` : `${start}><system-out>${escaped(text)}</system-out></testcase>`;
}

function attributes(values: Readonly<Record<string, string | number>>): string {
  return Object.entries(values).map(([name, value]) => ` ${name}="${escaped(String(value))}"`).join('');
}

/** XML cannot hold U+FFFE and U+FFFF at all. */
function escaped(text: string): string {
  return printable(text).replace(/[\ufffe\uffff]/g, '\ufffd').replace(/[&<>"]/g, character => `&#${character.charCodeAt(0)};`);
}
