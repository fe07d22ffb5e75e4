import { Severity } from './finding';
import { BY_IDENTITY, identityKeyOf } from './inventory';
import { EVERY_KIND, Fault, Rule, RuleInfo, Subject, fault } from './rule';
import { closest, quote } from './wording';
import { stringAt } from '../manifest/json';
import { groupOf, isKind } from '../manifest/kind';
import { Document } from '../manifest/manifest';
import { showablePath } from '../manifest/secret';

const repeatedKey: Rule = {
  id: 'manifest/repeated-key',
  severity: Severity.WARNING,
  summary: 'A map states each key once: kubectl keeps the last value and says nothing.',
  source: 'kubernetes-sigs/yaml yaml.go',
  kinds: EVERY_KIND,
  check({ document, written }, report) {
    for (const { path, line } of document.repeatedKeys ?? []) {
      report(showablePath(written, path), 'this key is stated more than once, and only its last value counts', 'keep one of them', { line });
    }
  },
};

const duplicate: Rule = {
  id: 'manifest/duplicate-object',
  severity: Severity.WARNING,
  summary: 'No two objects in one scope have the same kind, namespace and name: the later one would overwrite the earlier.',
  source: 'kubernetes/kubectl pkg/cmd/apply/apply.go',
  kinds: EVERY_KIND,
  check(subject, report, inventory) {
    const [first] = inventory.peers(subject, BY_IDENTITY, identityKeyOf(subject));
    if (!first || first === subject) return;
    const message = `an earlier ${subject.identity.kind}${whereIs(first.document)} is also named ${quote(subject.identity.name)}, and this one overwrites it`;
    report(['metadata', 'name'], message, 'rename or remove one of them');
  },
};

const misspeltKind: Rule = {
  id: 'manifest/misspelt-kind',
  severity: Severity.WARNING,
  summary: 'A kind that is unknown, and so not checked, is no near miss of a known kind of its API group.',
  source: 'cdk8s-platform',
  kinds: EVERY_KIND,
  check({ kind: served, identity }, report, { registry }) {
    if (served) return;
    const { apiVersion, kind } = identity;
    const group = groupOf(apiVersion).trim().toLowerCase();
    const meant = closest(kind, registry.kinds.filter(known => known.group === group).map(known => known.kind));
    if (!meant || registry.families.some(family => family.uncheckedKinds?.some(other => isKind(identity, other)))) return;
    const [path, value, known] = meant === kind ? ['apiVersion', apiVersion, apiVersion.trim().toLowerCase()] : ['kind', kind, meant];
    report([path], `${quote(value)} is not known, so the object was not checked`, `did you mean ${quote(known)}?`);
  },
};

export const DOCUMENT_RULES = [repeatedKey, duplicate, misspeltKind];

/** It has no check of its own: `foldPlaceholders` reports it in place of other rules' faults. */
export const placeholders: RuleInfo = {
  id: 'manifest/placeholders',
  severity: Severity.WARNING,
  summary: 'An object whose ${...} or {{...}} placeholders break its rules is a template, and cannot be judged until they are filled in.',
  source: 'cdk8s-platform',
};

/** `${NAME}`, the `${{NAME}}` with which an OpenShift Template writes a number, or Helm's `{{ .Values.name }}`. */
const PLACEHOLDER = /\$\{[^{}$]+\}|\$?\{\{[^{}]+\}\}/;

/** If a placeholder causes any of an object's faults, the others cannot be trusted either. One fault that says so then replaces them all. */
export function foldPlaceholders({ written }: Subject, faults: readonly Fault[]): readonly Fault[] {
  for (const { rule, path, message } of faults) {
    if (rule.readsPlaceholders) continue;
    const [placeholder] = PLACEHOLDER.exec(`${path.at(-1)} ${stringAt(written, ...path) ?? message}`) ?? [];
    if (placeholder) {
      return [fault(placeholders, path, `the object holds placeholders such as ${quote(placeholder)}, so it was not checked`, 'fill them in, and check the result')];
    }
  }
  return faults;
}

function whereIs({ constructPath, file, lineOf }: Document): string {
  if (constructPath !== undefined) return ` (${constructPath})`;
  return file !== undefined && lineOf ? ` (${file}:${lineOf([])})` : '';
}
