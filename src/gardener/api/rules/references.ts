import { SOURCES, refusal } from './verdict';
import { Json, mapAt, stringAt } from '../../../manifest/json';
import { CONFIG_MAP, GroupKind, SECRET } from '../../../manifest/kind';
import { labelsOf } from '../../../manifest/manifest';
import { append } from '../../../manifest/maps';
import { dataKeys } from '../../../manifest/secret';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { didYouMean, quote } from '../../../validation/wording';
import { referencesOf, valuesOf } from '../chart-fields';
import { CONTROLLER_DEPLOYMENT, EXTENSION } from '../kinds';
import { forEachPlaceholder } from '../placeholders';
import { GARDEN_NAMESPACE, ROLES, ROLE_LABEL } from '../vocabulary';

const kinds = [CONTROLLER_DEPLOYMENT, EXTENSION];

function targetKindOf(entry: Json): GroupKind | undefined {
  if (stringAt(entry, 'resourceRef', 'apiVersion') !== 'v1') return undefined;
  return [SECRET, CONFIG_MAP].find(({ kind }) => kind === stringAt(entry, 'resourceRef', 'kind'));
}

const name: Rule = {
  id: 'gardener/resref-name',
  severity: Severity.ERROR,
  summary: 'Each referenced Secret or ConfigMap has an alphanumeric alias of its own.',
  source: SOURCES.shared,
  kinds,
  check: refusal(({ object }, report) => {
    const seen = new Set<string>();
    for (const { path, value } of referencesOf(object)) {
      const alias = stringAt(value, 'name') ?? '';
      if (!/^[a-zA-Z0-9]+$/.test(alias)) {
        report([...path, 'name'], `${quote(alias)} is no alias`, 'use only letters and digits, starting with a letter');
      } else if (seen.has(alias)) {
        report([...path, 'name'], `an earlier entry has the alias ${quote(alias)}`, 'rename one of them');
      }
      seen.add(alias);
    }
  }),
};

const target: Rule = {
  id: 'gardener/resref-target',
  severity: Severity.ERROR,
  summary: 'Helm values can draw only on a v1 Secret or a v1 ConfigMap, given by name.',
  source: SOURCES.shared,
  kinds,
  check: refusal(({ object }, report) => {
    for (const { path, value } of referencesOf(object)) {
      const part = (field: string): string | undefined => stringAt(value, 'resourceRef', field);
      for (const field of ['apiVersion', 'kind', 'name']) {
        if (!part(field)) report([...path, 'resourceRef', field], `the reference has no ${field}`, 'give apiVersion "v1", kind Secret or ConfigMap, and a name');
      }
      if (part('apiVersion') && part('kind') && !targetKindOf(value)) {
        report([...path, 'resourceRef'], `${quote(`${part('apiVersion')} ${part('kind')}`)} cannot be referenced`, 'use a v1 Secret or a v1 ConfigMap');
      }
    }
  }),
};

const unusable: Rule = {
  id: 'gardener/resref-unusable',
  severity: Severity.WARNING,
  summary: 'A Secret or ConfigMap that Helm values draw on has the role label and every key that a placeholder uses.',
  source: SOURCES.values,
  kinds,
  check(subject, report, inventory) {
    const references = referencesOf(subject.object);
    const allValues = references.length > 0 ? valuesOf(subject.object) : [];
    const usedKeys = new Map<string, string[]>();
    for (const { value } of allValues) forEachPlaceholder(value, [], ({ alias, key }) => append(usedKeys, alias, key));
    // Whoever renders the values reads every listed object, used or not. For the seeds, the operator lists only the used ones.
    const resolvesAll = allValues.some(({ use }) => use !== 'seed' || subject.kind !== EXTENSION);

    for (const { path, value } of references) {
      const keys = usedKeys.get(stringAt(value, 'name') ?? '');
      const kind = targetKindOf(value);
      const found = kind && (keys || resolvesAll) && inventory.find(subject, kind, stringAt(value, 'resourceRef', 'name') ?? '', GARDEN_NAMESPACE);
      if (!found) continue;

      const namePath = [...path, 'resourceRef', 'name'];
      const described = `the ${kind.kind} ${quote(found.identity.name)}`;
      if (labelsOf(found.object)[ROLE_LABEL] !== ROLES.values) {
        report(namePath, `${described} lacks its role label, so the values cannot be rendered`, `label it ${ROLE_LABEL}=${ROLES.values}`);
      }
      const available = kind === SECRET ? dataKeys(found.object) : Object.keys(mapAt(found.object, 'data') ?? {});
      for (const key of new Set(keys)) {
        if (!available.includes(key)) report(namePath, `${described} has no key ${quote(key)}, which a placeholder uses`, didYouMean(key, available, 'add the key'));
      }
    }
  },
};

export const REFERENCE_RULES = [name, target, unusable];
