import { FieldPath } from '../../../manifest/field-path';
import { Json, at, jsonEqual, listAt, mapAt, stringAt } from '../../../manifest/json';
import { SELECTOR_OPERATORS, formatTerm, unmetTerms } from '../../../manifest/selector';
import { isLabelKey, isLabelValue } from '../../../manifest/syntax';
import { Severity } from '../../../validation/finding';
import { checkAnnotationKeys, checkLabels, checkSelector } from '../../../validation/label-checks';
import { Report, Rule } from '../../../validation/rule';
import { anyOf, didYouMean, quote } from '../../../validation/wording';
import { MACHINE_API_NAMESPACE, NODE_ROLE_PREFIX } from '../keys';
import { CONTROL_PLANE_MACHINE_SET, KINDS, MACHINE, MACHINE_SET } from '../kinds';
import { CONTROL_PLANE_LAYOUT, HOOK_LISTS, MACHINE_KINDS, MACHINE_LAYOUT, MACHINE_SET_LAYOUT, SELECTOR, isEmptySelector, layoutOf } from '../machine-spec';
import { MACHINE_SET_CONTROLLER, MACHINE_SET_WEBHOOK, MACHINE_WEBHOOK, NODE_LINK_CONTROLLER } from '../sources';

const TAINT_EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];

const selectorMatch: Rule = {
  id: 'machineapi/selector-match',
  severity: Severity.ERROR,
  summary: 'A set selects the machines that its template makes.',
  source: MACHINE_SET_WEBHOOK,
  kinds: [MACHINE_SET, CONTROL_PLANE_MACHINE_SET],
  check({ object }, report) {
    const layout = layoutOf(object);
    const path = layout.labels;
    const labels = mapAt(object, ...path);
    // The CRD itself refuses a control plane without labels.
    if (!labels && layout === CONTROL_PLANE_LAYOUT) return;
    for (const term of unmetTerms(at(object, ...SELECTOR), labels)) {
      // No labels could meet such a term, so `selector-valid` reports it.
      if (!SELECTOR_OPERATORS.includes(term.operator) || (term.operator === 'In' && term.values.length === 0)) continue;
      const label = at(labels, term.key);
      report(
        path,
        `the selector needs ${quote(formatTerm(term))}, and the label is ${label === undefined ? 'missing' : quote(label)}`,
        'give the template the labels that the selector asks for',
      );
    }
  },
};

const selectorValid: Rule = {
  id: 'machineapi/selector-valid',
  severity: Severity.ERROR,
  summary: 'The selector of a set has legal keys, values and operators.',
  source: MACHINE_SET_WEBHOOK,
  kinds: [MACHINE_SET, CONTROL_PLANE_MACHINE_SET],
  check: ({ object }, report) => checkSelector(at(object, ...SELECTOR), SELECTOR, report),
};

const selectorImmutable: Rule = {
  id: 'machineapi/selector-immutable',
  severity: Severity.ERROR,
  summary: 'The selector of a MachineSet never changes.',
  source: MACHINE_SET_WEBHOOK,
  kinds: [MACHINE_SET],
  operations: ['update'],
  check({ object, stored }, report) {
    if (!jsonEqual(at(object, ...SELECTOR) ?? {}, at(stored, ...SELECTOR) ?? {})) {
      report(
        SELECTOR,
        'differs from the selector that the set was created with',
        'restore it, or make a set with a new name, which gets new machines',
      );
    }
  },
};

const selectorEmpty: Rule = {
  id: 'machineapi/selector-empty',
  severity: Severity.WARNING,
  summary: 'The selector of a MachineSet has at least one term.',
  source: MACHINE_SET_CONTROLLER,
  kinds: [MACHINE_SET],
  check({ object }, report) {
    if (isEmptySelector(object)) {
      report(SELECTOR, 'is empty, so the controller never makes a machine for this set', 'select on the cluster and machineset labels');
    }
  },
};

const taintRequired: Rule = {
  id: 'machineapi/taint-required',
  severity: Severity.WARNING,
  summary: 'A taint has a key and an effect. On create the webhook writes an empty one, which the schema lets through.',
  source: NODE_LINK_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onEachTaint((taint, path, report) => {
    if (at(taint, 'key') === '') report([...path, 'key'], 'is missing or empty, so the Node refuses the taint', 'give the taint a key');
    if (at(taint, 'effect') === '') report([...path, 'effect'], 'is missing or empty, so the Node refuses the taint', `use ${anyOf(TAINT_EFFECTS)}`);
  }),
};

const taintEffect: Rule = {
  id: 'machineapi/taint-effect',
  severity: Severity.WARNING,
  summary: 'The effect of a taint is one that a Node can have.',
  source: NODE_LINK_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onEachTaint((taint, path, report) => {
    const effect = stringAt(taint, 'effect');
    if (effect && !TAINT_EFFECTS.includes(effect)) {
      report([...path, 'effect'], `${quote(effect)} is not an effect, so the Node refuses the taint`, didYouMean(effect, TAINT_EFFECTS));
    }
  }),
};

const taintSyntax: Rule = {
  id: 'machineapi/taint-syntax',
  severity: Severity.WARNING,
  summary: 'The key and the value of a taint are legal as those of a label.',
  source: NODE_LINK_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onEachTaint((taint, path, report) => {
    for (const [field, isLegal] of [['key', isLabelKey], ['value', isLabelValue]] as const) {
      const text = stringAt(taint, field);
      if (text && !isLegal(text)) {
        report([...path, field], `${quote(text)} is not a legal ${field}, so the Node refuses the taint`, `write it as the ${field} of a label`);
      }
    }
  }),
};

const labelSyntax: Rule = {
  id: 'machineapi/label-syntax',
  severity: Severity.WARNING,
  summary: 'The labels for Machines and Nodes are legal. Only a control plane, whose webhook tries a Machine, is refused for them.',
  source: MACHINE_SET_CONTROLLER,
  kinds: MACHINE_KINDS,
  check({ object }, report) {
    const layout = layoutOf(object);
    checkLabels(at(object, ...layout.nodeLabels), layout.nodeLabels, report);
    if (layout === MACHINE_LAYOUT) return;
    const severity = layout === CONTROL_PLANE_LAYOUT ? Severity.ERROR : Severity.WARNING;
    checkLabels(at(object, ...layout.labels), layout.labels, (path, message, hint) => report(path, message, hint, { severity }));
  },
};

const annotationSyntax: Rule = {
  id: 'machineapi/annotation-syntax',
  severity: Severity.WARNING,
  summary: 'The annotations for Machines and Nodes have legal keys. Only a control plane, whose webhook tries a Machine, is refused for them.',
  source: MACHINE_SET_CONTROLLER,
  kinds: MACHINE_KINDS,
  check({ object }, report) {
    const layout = layoutOf(object);
    for (const parent of layout === MACHINE_LAYOUT ? [layout.spec] : [layout.template, layout.spec]) {
      const path = [...parent, 'metadata', 'annotations'];
      const severity = parent === CONTROL_PLANE_LAYOUT.template ? Severity.ERROR : Severity.WARNING;
      checkAnnotationKeys(at(object, ...path), path, (where, message, hint) => report(where, message, hint, { severity }));
    }
  },
};

const nodeLabelMisplaced: Rule = {
  id: 'machineapi/node-label-misplaced',
  severity: Severity.WARNING,
  summary: 'A node role is among the labels for the Node, not only among those for the Machine.',
  source: NODE_LINK_CONTROLLER,
  kinds: [MACHINE_SET],
  check({ object }, report) {
    const { labels, nodeLabels } = MACHINE_SET_LAYOUT;
    for (const key in mapAt(object, ...labels)) {
      if (key.startsWith(NODE_ROLE_PREFIX) && at(object, ...nodeLabels, key) === undefined) {
        report([...labels, key], 'this label goes to the Machine, and never reaches the Node', 'move it to spec.template.spec.metadata.labels');
      }
    }
  },
};

const namespace: Rule = {
  id: 'machineapi/namespace',
  severity: Severity.WARNING,
  summary: `The objects of the Machine API are in the namespace ${MACHINE_API_NAMESPACE}.`,
  source: 'openshift/machine-api-operator pkg/operator/sync.go',
  kinds: KINDS.filter(kind => kind.namespaced),
  operations: ['create'],
  check({ identity }, report) {
    if (identity.namespace && identity.namespace !== MACHINE_API_NAMESPACE) {
      report(['metadata', 'namespace'], `no controller watches ${quote(identity.namespace)} for a ${identity.kind}`, `use ${MACHINE_API_NAMESPACE}`);
    }
  },
};

const nullTimestamp: Rule = {
  id: 'machineapi/null-timestamp',
  severity: Severity.WARNING,
  summary: 'The metadata for Machines and Nodes has no "creationTimestamp: null", which exported YAML often has.',
  source: 'openshift/api machine/v1beta1/types_provider.go',
  kinds: MACHINE_KINDS,
  check({ written }, report) {
    const layout = layoutOf(written);
    for (const parent of layout === MACHINE_LAYOUT ? [layout.spec] : [layout.template, layout.spec]) {
      if (mapAt(at(written, ...parent), 'metadata')?.creationTimestamp === null) {
        report([...parent, 'metadata', 'creationTimestamp'], 'is not a field here: only a client-side apply lets it through', 'remove it');
      }
    }
  },
};

const hookFrozen: Rule = {
  id: 'machineapi/hook-frozen',
  severity: Severity.ERROR,
  summary: 'Once a Machine is being deleted, its lifecycle hooks can only be removed.',
  source: MACHINE_WEBHOOK,
  kinds: [MACHINE],
  operations: ['update'],
  check({ object, stored }, report) {
    if (!at(stored, 'metadata', 'deletionTimestamp')) return;
    for (const list of HOOK_LISTS) {
      const path = ['spec', 'lifecycleHooks', list];
      const owners = new Map(listAt(stored, ...path).map(hook => [at(hook, 'name'), at(hook, 'owner')]));
      listAt(object, ...path).forEach((hook, index) => {
        if (owners.get(at(hook, 'name')) !== at(hook, 'owner')) {
          report(
            [...path, index],
            `the hook ${quote(at(hook, 'name'))} is new or changed, and the Machine is being deleted`,
            'leave the hooks as they are, or remove them',
          );
        }
      });
    }
  },
};

/** The rules about Machines and their templates, outside the provider value. */
export const MACHINE_RULES: readonly Rule[] = [
  selectorMatch, selectorValid, selectorImmutable, selectorEmpty, taintRequired, taintEffect, taintSyntax, labelSyntax, annotationSyntax,
  nodeLabelMisplaced, namespace, nullTimestamp, hookFrozen,
];

function onEachTaint(check: (taint: Json, path: FieldPath, report: Report) => void): Rule['check'] {
  return ({ object }, report) => {
    const { taints } = layoutOf(object);
    listAt(object, ...taints).forEach((taint, index) => check(taint, [...taints, index], report));
  };
}
