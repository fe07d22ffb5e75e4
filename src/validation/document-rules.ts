import { Severity } from './finding';
import { BY_IDENTITY, Inventory, identityKeyOf } from './inventory';
import { Fault, RuleInfo, Subject, fault } from './rule';
import { closest, quote } from './wording';
import { stringAt } from '../manifest/json';
import { groupOf } from '../manifest/kind';
import { Document } from '../manifest/manifest';
import { showablePath } from '../manifest/secret';

const duplicate: RuleInfo = {
  id: 'manifest/duplicate-object',
  severity: Severity.WARNING,
  summary: 'No two objects in one scope have the same kind, namespace and name: the later one would overwrite the earlier.',
  source: 'kubernetes/kubectl pkg/cmd/apply/apply.go',
};

const repeatedKey: RuleInfo = {
  id: 'manifest/repeated-key',
  severity: Severity.WARNING,
  summary: 'A map states each key once: kubectl keeps the last value and says nothing.',
  source: 'kubernetes-sigs/yaml yaml.go',
};

const placeholders: RuleInfo = {
  id: 'manifest/placeholders',
  severity: Severity.WARNING,
  summary: 'An object whose ${...} or {{...}} placeholders break its rules is a template, and cannot be judged until they are filled in.',
  source: 'cdk8s-platform',
};

const misspeltKind: RuleInfo = {
  id: 'manifest/misspelt-kind',
  severity: Severity.WARNING,
  summary: 'A kind that is unknown, and so not checked, is no near miss of a known kind of its API group.',
  source: 'cdk8s-platform',
};

/** The rules that hold for objects of every kind. */
export const DOCUMENT_RULES = [duplicate, repeatedKey, placeholders, misspeltKind];

/** `${NAME}`, the `${{NAME}}` with which an OpenShift Template writes a number, or Helm's `{{ .Values.name }}`. */
const PLACEHOLDER = /\$\{[^{}$]+\}|\$?\{\{[^{}]+\}\}/;

/** @param kindsByGroup the known kinds */
export function documentFaults(subject: Subject, inventory: Inventory, kindsByGroup: ReadonlyMap<string, readonly string[]>): Fault[] {
  const faults: Fault[] = (subject.document.repeatedKeys ?? []).map(({ path, line }) => ({
    ...fault(repeatedKey, showablePath(subject.written, path), 'this key is stated more than once, and only its last value counts', 'keep one of them'),
    line,
  }));
  const [first] = inventory.peers(subject, BY_IDENTITY, identityKeyOf(subject));
  if (first && first !== subject) {
    const message = `an earlier ${subject.identity.kind}${whereIs(first.document)} is also named ${quote(subject.identity.name)}, and this one overwrites it`;
    faults.push(fault(duplicate, ['metadata', 'name'], message, 'rename or remove one of them'));
  }

  const { apiVersion, kind } = subject.identity;
  const meant = subject.kind ? undefined : closest(kind, kindsByGroup.get(groupOf(apiVersion).trim().toLowerCase()) ?? []);
  // Crossplane names the composite behind a claim with an X in front.
  if (meant && kind !== `X${meant}`) {
    const [path, value, known] = meant === kind ? ['apiVersion', apiVersion, apiVersion.trim().toLowerCase()] : ['kind', kind, meant];
    faults.push(fault(misspeltKind, [path], `${quote(value)} is not known, so the object was not checked`, `did you mean ${quote(known)}?`));
  }
  return faults;
}

/** Once a placeholder is to blame for one fault, no other can be trusted, so they all give way to one that says so. */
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
