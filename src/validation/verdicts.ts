// Runs the rules on admitted objects, and turns their faults into findings.
import { Admitted, Admitter, withRuleFaults } from './admission';
import { READING_RULES, foldPlaceholders, placeholders } from './document-rules';
import { Finding, Severity } from './finding';
import { Inventories, inventoriesOf } from './inventory';
import { statedFaults } from './partial';
import { Registry } from './registry';
import { Fault, Report, Rule, Subject } from './rule';
import { hiddenIds } from './suppression';
import { formatPath } from '../manifest/field-path';
import { Document, formatIdentity } from '../manifest/manifest';
import { append } from '../manifest/maps';
import type { Omission } from '../manifest/omission';

/** What became of the faults of one object. It holds nothing of the object but its position. */
export interface Verdict {
  readonly position: number;
  readonly findings: Finding[];
  /** Set if the object lies in a folder, and turned out to be a template. */
  template?: Omission;
  suppressed: number;
}

/** Runs the rules of each subject's operation. A subject without a fault gets no verdict. */
export function judge(registry: Registry, admitted: readonly Admitted[], inventoryOf: Inventories): Verdict[] {
  const ruleFaults = runRules(admitted, inventoryOf, ({ served, subject }) => served && subject.kind ? registry.rulesFor(subject, subject.kind) : []);
  const documentFaults = runRules(admitted, inventoryOf, ({ subject }) => subject.operation === 'delete' ? [] : registry.documentRules);
  return admitted.flatMap(({ subject, faults }) => {
    const own = withRuleFaults(faults, ruleFaults.get(subject) ?? []);
    return own.length === 0 && !documentFaults.has(subject) ? [] : verdictOn(subject, own, documentFaults.get(subject) ?? []);
  });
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

function verdictOn(subject: Subject, own: readonly Fault[], documentFaults: readonly Fault[]): Verdict {
  // A program fills in its own values, so a placeholder in its output is a mistake, unless the user has said that it is meant.
  const { document, position } = subject;
  const hidden = hiddenIds(document);
  const mayBeTemplate = subject.operation !== 'delete' && (!document.synthesized || hidden.includes(placeholders.id));
  const judged = document.partial ? statedFaults(subject, own) : mayBeTemplate ? foldPlaceholders(subject, own) : own;
  const verdict: Verdict = { position, findings: [], suppressed: 0 };
  for (const found of [...judged, ...documentFaults]) {
    if (hidden.includes(found.rule.id)) {
      verdict.suppressed++;
    } else if (found.rule === placeholders && document.found) {
      const { file, line, object, message, hint } = toFinding(subject, found);
      verdict.template = { file: file!, line, reason: `${formatIdentity(object)} is a template: ${message}; ${hint}` };
    } else {
      verdict.findings.push(toFinding(subject, found));
    }
  }
  return verdict;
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
