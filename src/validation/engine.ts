// The rule engine. Every front calls it, which is why they all give the same findings.
import { Admitted, Admitter } from './admission';
import { foldPlaceholders } from './document-rules';
import { Finding, Severity, ValidationReport } from './finding';
import { Inventory } from './inventory';
import { newerReleaseNotices } from './notice';
import { pairWithPrevious, unpairedByScope } from './pairing';
import { Registry } from './registry';
import { Fault, Report, Rule, Subject } from './rule';
import { suppressedIds } from './suppression';
import { ClusterStatement } from '../manifest/cluster';
import { formatPath, isWithin } from '../manifest/field-path';
import { Document } from '../manifest/manifest';
import { append } from '../manifest/maps';

export interface RunOptions {
  /** The manifests last applied, or an export from the cluster. */
  readonly previous?: readonly Document[];
  /** What holds for every cluster of the run. It beats what a document's own cluster states. */
  readonly cluster?: ClusterStatement;
}

/** A report, with what it was made from. */
export interface Run {
  readonly report: ValidationReport;
  readonly admitter: Admitter;
  readonly inventory: Inventory;
  /** The previous version of each document that has one. */
  readonly pairs: ReadonlyMap<Document, Document>;
}

export function validate(registry: Registry, documents: readonly Document[], options: RunOptions = {}): Run {
  const admitter = new Admitter(registry, options.cluster);
  const applied = documents.filter(document => !document.unwritten);
  const pairs = pairWithPrevious(applied, options.previous ?? [], document => admitter.identityOf(document));
  const admitted = documents.map((document, position) => admitter.admit(document, position, pairs.get(document)?.manifest));
  const unpaired = unpairedByScope(applied, options.previous ?? [], pairs);
  const inventory = new Inventory(admitted.map(({ subject }) => subject), registry, unpaired);
  return { report: { ...judge(admitted, inventory), notices: newerReleaseNotices(admitter.clusters) }, admitter, inventory, pairs };
}

/** Runs the rules of each subject's operation, and turns all faults that are not suppressed into findings. */
export function judge(admitted: readonly Admitted[], inventory: Inventory): Omit<ValidationReport, 'notices'> {
  const { registry } = inventory;
  const ruleFaults = runRules(admitted, inventory, ({ served, subject: { operation, kind } }) => (
    served && kind ? registry.rulesFor(operation, kind) : []
  ));
  const documentFaults = runRules(admitted, inventory, ({ subject }) => subject.operation === 'delete' ? [] : registry.documentRules);
  const findings: Finding[] = [];
  let suppressed = 0;

  for (const { subject, faults: schemaFaults } of admitted) {
    // A rule's fault on a field that the schema refused would only say the same thing again.
    const refused = schemaFaults.filter(({ severity }) => severity === Severity.ERROR);
    const news = (ruleFaults.get(subject) ?? []).filter(({ path }) => !refused.some(schemaFault => isWithin(path, schemaFault.path)));
    const faults = subject.operation === 'delete' ? news : [...foldPlaceholders(subject, schemaFaults.concat(news)), ...documentFaults.get(subject) ?? []];
    if (faults.length === 0) continue;

    const hidden = suppressedIds(subject.written);
    for (const found of faults) {
      if (hidden.includes(found.rule.id)) {
        suppressed++;
      } else {
        findings.push(toFinding(subject, found));
      }
    }
  }

  const checked = admitted.filter(({ subject }) => subject.kind).length;
  const errors = findings.filter(finding => finding.severity === Severity.ERROR).length;
  return { findings, summary: { checked, skipped: admitted.length - checked, suppressed, errors, warnings: findings.length - errors } };
}

function runRules(admitted: readonly Admitted[], inventory: Inventory, rulesOf: (entry: Admitted) => readonly Rule[]): Map<Subject, Fault[]> {
  const faults = new Map<Subject, Fault[]>();
  const seen = new Set<string>();
  let subject: Subject;
  let rule: Rule;
  const report: Report = (path, message, hint, { severity = rule.severity, on = subject, line } = {}) => {
    // The checks of several objects can find the same fault in a third.
    const key = JSON.stringify([on.position, rule.id, path, message, line]);
    if (!seen.has(key)) append(faults, on, { rule, severity, path, message, hint, line });
    seen.add(key);
  };

  for (const entry of admitted) {
    subject = entry.subject;
    for (rule of rulesOf(entry)) rule.check(subject, report, inventory);
  }
  return faults;
}

function toFinding({ document, identity, unchanged }: Subject, { rule, severity, path, message, hint, line }: Fault): Finding {
  const { constructPath, file, lineOf } = document;
  return {
    rule: rule.id,
    severity: unchanged ? Severity.WARNING : severity,
    path: formatPath(path),
    message,
    hint,
    ...(file !== undefined && { file, line: line ?? lineOf?.(path) }),
    ...(constructPath !== undefined && { constructPath }),
    object: identity,
  };
}
