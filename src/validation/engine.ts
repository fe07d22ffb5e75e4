// The rule engine. Every front calls it, which is why they all give the same findings.
import { Admitted, Admitter, withRuleFaults } from './admission';
import type { IRule } from './custom-rule';
import { withCustomRules } from './custom-rules';
import { READING_RULES, foldPlaceholders, placeholders } from './document-rules';
import { Finding, Severity, ValidationReport } from './finding';
import { Inventories, inventoriesOf } from './inventory';
import { newerReleaseNotices } from './notice';
import { pairUp, unpairedByScope } from './pairing';
import { Unwrapped, withContents } from './pairing/contents';
import { statedFaults } from './partial';
import { Registry } from './registry';
import { Fault, Report, Rule, Subject } from './rule';
import { hiddenIds, unknownIgnoredRules } from './suppression';
import { ClusterStatement } from '../manifest/cluster';
import { formatPath } from '../manifest/field-path';
import { Document, Origin, formatIdentity } from '../manifest/manifest';
import { append } from '../manifest/maps';
import type { Omission } from '../manifest/omission';

export interface RunOptions {
  /** The manifests last applied, or an export from the cluster. */
  readonly previous?: readonly Document[];
  /** The charts of the app that the documents come from. A previous file that is named after one goes to its cluster. */
  readonly charts?: readonly Origin[];
  /** What holds for every cluster of the run. It beats what a document's own cluster states. */
  readonly cluster?: ClusterStatement;
  /** The user's own rules. */
  readonly rules?: readonly IRule[];
}

/** A report, with what it was made from. */
export interface Run extends Unwrapped {
  readonly report: ValidationReport;
  readonly admitter: Admitter;
  readonly subjects: readonly Subject[];
  readonly inventoryOf: Inventories;
}

export function validate(known: Registry, documents: readonly Document[], options: RunOptions = {}): Run {
  const registry = withCustomRules(known, options.rules);
  const { previous = [], charts = [], cluster } = options;
  const admitter = new Admitter(registry, cluster);
  const outer = pairUp({ current: documents, previous }, charts, registry, document => admitter.identityOf(document));
  const pairing = withContents(outer, registry);
  const admitted = pairing.current.map((document, position) => admitter.admit(document, position, pairing.pairs.get(document)?.manifest));
  const subjects = admitted.map(({ subject }) => subject);
  const inventoryOf = inventoriesOf(subjects, registry, unpairedByScope(outer));
  for (const entry of admitted) admitter.applyPolicies(entry, inventoryOf);
  const skippedKinds = [...new Set(subjects.flatMap(({ kind, identity }) => kind ? [] : `${identity.apiVersion} ${identity.kind}`))];
  const notices = [
    ...newerReleaseNotices(admitter.clusters), ...registry.notices, ...admitter.doubts.notices,
    ...pairing.notices, ...unknownIgnoredRules(documents, registry),
  ];
  const { findings, summary, templates } = judge(registry, admitted, inventoryOf);
  const report = { findings, summary, skippedKinds, notices };
  return { ...pairing, notChecked: [...templates, ...pairing.notChecked], report, admitter, subjects, inventoryOf };
}

/** What reading has lost or passed over: the findings that every command gives, whether it validates or not. */
export function readingFindings(registry: Registry, documents: readonly Document[]): Finding[] {
  const admitter = new Admitter(registry);
  const subjects = documents.filter(({ manifest, repeatedKeys }) => repeatedKeys?.length || !registry.lookUp(manifest))
    .map((document, position) => admitter.existing(document, position));
  const faults = runRules(subjects.map(subject => ({ subject, faults: [], served: false })), inventoriesOf([], registry), () => READING_RULES);
  return [...faults].flatMap(([subject, own]) => own
    .filter(({ rule }) => !hiddenIds(subject.document).includes(rule.id))
    .map(found => toFinding(subject, found)));
}

/** What the rules found. */
export interface Judgement extends Pick<ValidationReport, 'findings' | 'summary'> {
  /** The objects in folders that turned out to be templates. */
  readonly templates: readonly Omission[];
}

/** Runs the rules of each subject's operation, and turns all faults that are not suppressed into findings. */
export function judge(registry: Registry, admitted: readonly Admitted[], inventoryOf: Inventories): Judgement {
  const ruleFaults = runRules(admitted, inventoryOf, ({ served, subject }) => served && subject.kind ? registry.rulesFor(subject, subject.kind) : []);
  const documentFaults = runRules(admitted, inventoryOf, ({ subject }) => subject.operation === 'delete' ? [] : registry.documentRules);
  const findings: Finding[] = [];
  const templates: Omission[] = [];
  let suppressed = 0;

  for (const { subject, faults: schemaFaults } of admitted) {
    const own = withRuleFaults(schemaFaults, ruleFaults.get(subject) ?? []);
    if (own.length === 0 && !documentFaults.has(subject)) continue;

    // A program fills in its own values, so a placeholder in its output is a mistake, unless the user has said that it is meant.
    const { document } = subject;
    const hidden = hiddenIds(document);
    const mayBeTemplate = subject.operation !== 'delete' && (!document.synthesized || hidden.includes(placeholders.id));
    const judged = document.partial ? statedFaults(subject, own) : mayBeTemplate ? foldPlaceholders(subject, own) : own;
    for (const found of [...judged, ...documentFaults.get(subject) ?? []]) {
      if (hidden.includes(found.rule.id)) {
        suppressed++;
      } else if (found.rule === placeholders && document.found) {
        const { file, line, object, message, hint } = toFinding(subject, found);
        templates.push({ file: file!, line, reason: `${formatIdentity(object)} is a template: ${message}; ${hint}` });
      } else {
        findings.push(toFinding(subject, found));
      }
    }
  }

  const checked = admitted.filter(({ subject }) => subject.kind).length - templates.length;
  const errors = findings.filter(finding => finding.severity === Severity.ERROR).length;
  return { findings, templates, summary: { checked, skipped: admitted.length - checked, suppressed, errors, warnings: findings.length - errors } };
}

function runRules(admitted: readonly Admitted[], inventoryOf: Inventories, rulesOf: (entry: Admitted) => readonly Rule[]): Map<Subject, Fault[]> {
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
    const inventory = inventoryOf(subject);
    for (rule of rulesOf(entry)) rule.check(subject, report, inventory);
  }
  return faults;
}

function toFinding({ document, identity, unchanged }: Subject, { rule, severity, path, message, hint, line }: Fault): Finding {
  const { constructPath, file, lineOf, overlay, sourceOf } = document;
  return {
    rule: rule.id,
    severity: unchanged ? Severity.WARNING : severity,
    path: formatPath(path),
    message,
    hint,
    ...(file !== undefined && { file, line: line ?? lineOf?.(path), ...sourceOf?.(path) }),
    ...(overlay !== undefined && { overlay }),
    ...(constructPath !== undefined && { constructPath }),
    object: identity,
  };
}
