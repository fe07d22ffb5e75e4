// What a ServiceBinding must satisfy on its own.
import { FieldPath } from '../../../manifest/field-path';
import { at, listAt, mapAt, stringAt } from '../../../manifest/json';
import { apiVersionOf, groupOf, versionOf } from '../../../manifest/kind';
import { Severity } from '../../../validation/finding';
import { checkSelector } from '../../../validation/label-checks';
import { Rule } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { BINDING_NAME_HINT, isBindingName, readBinding } from '../binding';
import { KINDS, SERVICE_BINDING } from '../kinds';
import { WORKLOADS } from '../workload-kinds';

const WEBHOOK = 'servicebinding/runtime apis/v1/servicebinding_webhook.go';
const REFERENCE_FIELDS: readonly FieldPath[] = [
  ...['apiVersion', 'kind', 'name'].map(field => ['spec', 'service', field]),
  ...['apiVersion', 'kind'].map(field => ['spec', 'workload', field]),
];
const BUILT_IN_WORKLOADS = Object.values(WORKLOADS).filter(({ shipped, group }) => shipped && group !== '');

const specRequired: Rule = {
  id: 'servicebinding/spec-required',
  severity: Severity.ERROR,
  summary: 'A ServiceBinding has a spec.',
  source: WEBHOOK,
  kinds: [SERVICE_BINDING],
  check({ object }, report) {
    if ((object.spec ?? undefined) === undefined) report(['spec'], 'the binding has no spec', 'add spec.service and spec.workload');
  },
};

const notEmpty: Rule = {
  id: 'servicebinding/not-empty',
  severity: Severity.ERROR,
  summary: 'The references and env items of a binding, and the versions of a mapping, hold no empty string.',
  source: WEBHOOK,
  kinds: KINDS,
  check({ object, kind }, report) {
    const itemFields = (list: string, ...fields: string[]): FieldPath[] =>
      listAt(object, 'spec', list).flatMap((_, index) => fields.map(field => ['spec', list, index, field]));
    for (const path of kind === SERVICE_BINDING ? [...REFERENCE_FIELDS, ...itemFields('env', 'name', 'key')] : itemFields('versions', 'version')) {
      if (at(object, ...path) === '') report(path, 'must not be empty', path.at(-1) === 'version' ? 'name a version, or use "*" for all' : `give the ${path.at(-1)}`);
    }
  },
};

const nameXorSelector: Rule = {
  id: 'servicebinding/name-xor-selector',
  severity: Severity.ERROR,
  summary: 'A binding picks its workloads by name or by selector, and not by both.',
  source: WEBHOOK,
  kinds: [SERVICE_BINDING],
  check({ object }, report) {
    const workload = mapAt(object, 'spec', 'workload');
    if (!workload || Boolean(workload.name) !== Boolean(workload.selector)) return;
    if (workload.name) {
      report(['spec', 'workload'], `has both the name ${quote(workload.name)} and a selector`, 'remove one of them; an empty selector counts too');
    } else {
      report(['spec', 'workload'], 'has neither a name nor a selector', 'add one of them');
    }
  },
};

const selectorValid: Rule = {
  id: 'servicebinding/selector-valid',
  severity: Severity.ERROR,
  summary: 'The workload selector is a valid label selector.',
  source: WEBHOOK,
  kinds: [SERVICE_BINDING],
  check({ object }, report) {
    const selector = at(object, 'spec', 'workload', 'selector');
    if (selector) checkSelector(selector, ['spec', 'workload', 'selector'], report);
  },
};

const bindingName: Rule = {
  id: 'servicebinding/binding-name',
  severity: Severity.ERROR,
  summary: 'The name of a binding\'s directory has 1 to 253 lower-case letters, digits, "-" or ".", and is not "." or "..".',
  source: WEBHOOK,
  kinds: [SERVICE_BINDING],
  check({ object, stored }, report) {
    // The default, metadata.name, has a stricter rule of its own.
    const name = stringAt(object, 'spec', 'name');
    if (!name || isBindingName(name) || (stored && readBinding(stored).directory === name)) return;
    report(['spec', 'name'], `${quote(name)} cannot name a binding's directory`, BINDING_NAME_HINT);
  },
};

const workloadImmutable: Rule = {
  id: 'servicebinding/workload-immutable',
  severity: Severity.ERROR,
  summary: 'The apiVersion and kind of a binding\'s workload never change.',
  source: WEBHOOK,
  kinds: [SERVICE_BINDING],
  operations: ['update'],
  check({ object, stored }, report) {
    for (const field of ['apiVersion', 'kind']) {
      const path = ['spec', 'workload', field];
      const [before, after] = [at(stored, ...path), at(object, ...path)];
      if (before !== after) report(path, `cannot change from ${quote(before)} to ${quote(after)}`, 'delete the binding and create it again, or give the new one another name');
    }
  },
};

const deprecatedVersion: Rule = {
  id: 'servicebinding/deprecated-version',
  severity: Severity.WARNING,
  summary: 'The version v1alpha3 is deprecated.',
  source: 'servicebinding/runtime config/crd/bases',
  kinds: KINDS,
  check({ identity }, report) {
    if (versionOf(identity.apiVersion) !== 'v1alpha3') return;
    report(['apiVersion'], `${identity.apiVersion} is deprecated`, `use ${apiVersionOf(SERVICE_BINDING)}, which has the same fields`);
  },
};

const workloadApi: Rule = {
  id: 'servicebinding/workload-api',
  severity: Severity.WARNING,
  summary: 'A built-in kind of workload is named under the apiVersion that serves it.',
  source: 'servicebinding/runtime resolver/cluster.go',
  kinds: [SERVICE_BINDING],
  check({ object }, report) {
    const [apiVersion, kind] = ['apiVersion', 'kind'].map(field => stringAt(object, 'spec', 'workload', field));
    const builtIn = BUILT_IN_WORKLOADS.find(workload => workload.kind === kind);
    // Only a custom group has a dot, and it may well have a Job or a StatefulSet of its own.
    if (!builtIn || !apiVersion || groupOf(apiVersion).includes('.')) return;
    const served = `${builtIn.group}/${builtIn.version}`;
    if (apiVersion !== served) report(['spec', 'workload', 'apiVersion'], `${quote(apiVersion)} has no kind ${kind}, so the binding finds no workload`, `use ${served}`);
  },
};

export const BINDING_RULES = [specRequired, notEmpty, nameXorSelector, selectorValid, bindingName, workloadImmutable, deprecatedVersion, workloadApi];
