import { OPENSHIFT } from '../../../manifest/cluster';
import { isExport } from '../../../manifest/cluster-fields';
import { JsonMap, at, jsonEqual, listAt, mapAt, stringAt } from '../../../manifest/json';
import { GroupKind, isKind } from '../../../manifest/kind';
import { annotationOf, labelsOf } from '../../../manifest/manifest';
import { selectorTerms } from '../../../manifest/selector';
import { Severity } from '../../../validation/finding';
import { Index, Inventory } from '../../../validation/inventory';
import { checkSelector } from '../../../validation/label-checks';
import { Rule, Subject } from '../../../validation/rule';
import { closest, quote } from '../../../validation/wording';
import { CONFIGS, GENERATORS, INSTALLED_POOLS, MACHINE_CONFIG, MACHINE_CONFIG_POOL, inOperator } from '../kinds';
import {
  NODE_LABEL_PREFIX, POOL_LABEL_PREFIX, POOL_SELECTOR, Pool, ROLE_LABEL, WORKER,
  isMatch, labelsMeeting, poolNamedBy, poolNamesIn, poolOf, poolsAround, selects, takesRole,
} from '../pools';

const NODE_CONTROLLER = inOperator('pkg/controller/node/node_controller.go');
const RENDER_CONTROLLER = inOperator('pkg/controller/render/render_controller.go');
const CONFIG_SELECTOR = ['spec', 'machineConfigSelector'];
const NODE_SELECTOR = ['spec', 'nodeSelector'];

const MACHINE_SET: GroupKind = { group: 'machine.openshift.io', kind: 'MachineSet' };
const POOLS: Index = { kinds: [MACHINE_CONFIG_POOL], keys: () => [''] };

function isCustom({ identity }: Subject): boolean {
  return !INSTALLED_POOLS.includes(identity.name);
}

const inheritsWorker: Rule = {
  id: 'machineconfig/pool-inherits-worker',
  severity: Severity.ERROR,
  summary: 'A custom pool selects the workers\' MachineConfigs too. Before OpenShift 4.18 nothing refuses one that does not, so this is a warning.',
  source: inOperator('manifests/machineconfigcontroller/custom-machine-config-pool-selector-validatingadmissionpolicy.yaml'),
  kinds: [MACHINE_CONFIG_POOL],
  check(subject, report) {
    const { object, stored, identity: { name }, cluster } = subject;
    const selector = at(object, ...CONFIG_SELECTOR);
    if (!isCustom(subject)) {
      // The policy covers an installed pool too. That keeps the operator's selector, unless an apply removes or replaces it.
      const role = stringAt(selector, 'matchLabels', ROLE_LABEL);
      const isLost = selector === undefined ? mapAt(stored, ...CONFIG_SELECTOR) : jsonEqual(selector, { matchLabels: { [ROLE_LABEL]: role } });
      if (!isLost || INSTALLED_POOLS.includes(role ?? '') || !cluster.has(OPENSHIFT, '4.18')) return;
      return report(CONFIG_SELECTOR, `OpenShift refuses an apply that takes its role from the pool ${name}`, `use matchLabels: {${ROLE_LABEL}: ${name}}`);
    }
    const hint = `use matchExpressions: [{key: ${ROLE_LABEL}, operator: In, values: [worker, ${name}]}]`;
    // The policy looks at the selector's form, and not at what it selects.
    const admitted = INSTALLED_POOLS.includes(stringAt(selector, 'matchLabels', ROLE_LABEL) ?? '')
      || listAt(selector, 'matchExpressions').some(term =>
        at(term, 'key') === ROLE_LABEL && at(term, 'operator') === (listAt(term, 'values').includes(WORKER) ? 'In' : 'NotIn'));
    if (!admitted && cluster.has(OPENSHIFT, '4.18')) {
      report(CONFIG_SELECTOR, 'OpenShift refuses a custom pool that does not select the role worker', hint);
    } else if (!INSTALLED_POOLS.some(role => takesRole(poolOf(name, object), role))) {
      report(CONFIG_SELECTOR, 'the pool lacks the workers\' configs, which hold the kubelet and the container runtime', hint, { severity: Severity.WARNING });
    }
  },
};

const selectorInvalid: Rule = {
  id: 'machineconfig/selector-invalid',
  severity: Severity.WARNING,
  summary: 'Every selector is legal: the cluster stores one that is not, and the operator then stops for all pools.',
  source: inOperator('pkg/helpers/helpers.go'),
  kinds: [MACHINE_CONFIG_POOL, ...GENERATORS],
  check({ object }, report) {
    for (const path of [CONFIG_SELECTOR, NODE_SELECTOR, POOL_SELECTOR]) checkSelector(at(object, ...path), path, report);
  },
};

const selectsNoNodes: Rule = {
  id: 'machineconfig/pool-selects-no-nodes',
  severity: Severity.WARNING,
  summary: 'A custom pool has a node selector: an empty one selects no node.',
  source: NODE_CONTROLLER,
  kinds: [MACHINE_CONFIG_POOL],
  check(subject, report) {
    if (!isCustom(subject) || selectorTerms(at(subject.object, ...NODE_SELECTOR)).length > 0) return;
    report(NODE_SELECTOR, 'without a selector the pool has no nodes', `select the label ${NODE_LABEL_PREFIX}${subject.identity.name}`);
  },
};

const operatorsField: Rule = {
  id: 'machineconfig/pool-field-overwritten',
  severity: Severity.WARNING,
  summary: 'A manifest leaves a pool\'s rendered configuration, and the selectors of an installed pool, to the operator.',
  source: inOperator('lib/resourcemerge/machineconfig.go'),
  kinds: [MACHINE_CONFIG_POOL],
  check(subject, report) {
    const { written, identity: { name } } = subject;
    if (isExport(written)) return;
    if (stringAt(written, 'spec', 'configuration', 'name')) {
      report(['spec', 'configuration'], 'the operator computes this field, and every apply points the nodes back at this rendering', 'remove the field');
    }
    if (isCustom(subject)) return;
    for (const [path, matchLabels] of [[CONFIG_SELECTOR, { [ROLE_LABEL]: name }], [NODE_SELECTOR, { [NODE_LABEL_PREFIX + name]: '' }]] as const) {
      if (jsonEqual(at(written, ...path) ?? { matchLabels }, { matchLabels })) continue;
      report(path, `the operator sets this selector of the pool ${name} back to its own`, 'remove the field, or make a custom pool');
    }
  },
};

const maxUnavailable: Rule = {
  id: 'machineconfig/max-unavailable',
  severity: Severity.WARNING,
  summary: 'A pool\'s maxUnavailable is a positive number or a percentage.',
  source: NODE_CONTROLLER,
  kinds: [MACHINE_CONFIG_POOL],
  check({ object }, report) {
    const path = ['spec', 'maxUnavailable'];
    const value = at(object, ...path);
    if (value === 0 || value === '0%') {
      report(path, 'the operator takes 0 for 1, so nodes still update', 'use paused: true to stop the updates');
    } else if (typeof value === 'string' ? !/^\+?\d+%$/.test(value) : typeof value === 'number' && value < 0) {
      report(path, `with ${quote(value)} the operator updates no node`, 'use a positive number without quotes, or a percentage such as "10%"');
    }
  },
};

const nodeInTwoPools: Rule = {
  id: 'machineconfig/node-in-two-pools',
  severity: Severity.WARNING,
  summary: 'No node is in two custom pools: the operator would update it in neither.',
  source: inOperator('pkg/helpers/helpers.go'),
  kinds: [MACHINE_CONFIG_POOL],
  check(pool, report, inventory) {
    if (!isCustom(pool)) return;
    const selectorOf = ({ object }: Subject): JsonMap | undefined => mapAt(object, ...NODE_SELECTOR);
    const holds = (one: Subject, labels: JsonMap | undefined): boolean => selects(selectorOf(one), { [NODE_LABEL_PREFIX + WORKER]: '', ...labels });
    const labelsOfNodes = ({ object }: Subject): JsonMap | undefined => mapAt(object, 'spec', 'template', 'spec', 'metadata', 'labels');
    // A pool in another scope counts only if no other scope has one of its name, since the scopes may be different clusters.
    const others = inventory.once(poolNamesIn).flatMap(name => inventory.find(pool, MACHINE_CONFIG_POOL, name) ?? [])
      .filter(other => other.position < pool.position && other.identity.name !== pool.identity.name && isCustom(other));
    const sets = others.length > 0 ? inventory.ofKind(MACHINE_SET).filter(set => holds(pool, labelsOfNodes(set))) : [];

    for (const other of others) {
      const inBoth = (labels: JsonMap): boolean => holds(pool, labels) && holds(other, labels);
      const set = sets.find(candidate => holds(other, labelsOfNodes(candidate)));
      const nested = other.document.scope === pool.document.scope && [pool, other].some(one => inBoth(labelsMeeting(selectorOf(one))));
      if (!set && !nested) continue;
      const nodes = set ? `the nodes of the MachineSet ${quote(set.identity.name)}` : 'nodes';
      report(NODE_SELECTOR, `the pool ${quote(other.identity.name)} selects ${nodes} too, and the operator updates no node that is in two custom pools`,
        'give each node the label of one custom pool only');
    }
  },
};

function everyPool(inventory: Inventory): Pool[] {
  const stated = inventory.ofKind(MACHINE_CONFIG_POOL).map(({ identity, object }) => poolOf(identity.name, object));
  return [...INSTALLED_POOLS.map(name => poolOf(name)), ...stated];
}

const selectsNoPool: Rule = {
  id: 'machineconfig/no-pool',
  severity: Severity.WARNING,
  summary: 'A config belongs to a pool. Unless its scope states pools, only a missing or misspelt role or selector is reported.',
  source: RENDER_CONTROLLER,
  kinds: CONFIGS,
  check(config, report, inventory) {
    const { object } = config;
    // A rendered config belongs to its pool by ownership.
    if (annotationOf(object, 'machineconfiguration.openshift.io/generated-by-controller-version') !== undefined) return;
    if (inventory.once(everyPool).some(pool => isMatch(object, pool))) return;

    const byRole = isKind(object, MACHINE_CONFIG);
    const path = byRole ? ['metadata', 'labels'] : POOL_SELECTOR;
    const labelFor = (pool: string): string => byRole ? `${ROLE_LABEL}: ${pool}` : `${POOL_LABEL_PREFIX}${pool}: ""`;
    if (byRole ? !Object.hasOwn(labelsOf(object), ROLE_LABEL) : selectorTerms(at(object, ...path)).length === 0) {
      return report(path, 'the config names no pool, so it reaches no node', `${byRole ? 'add' : 'select'} a label such as ${labelFor(WORKER)}`);
    }
    const named = poolNamedBy(object);
    const known = inventory.once(poolNamesIn);
    const statesPools = inventory.peers(config, POOLS, '').length > 0;
    // Sibling pools often have names that are much alike, so without any in the scope only the installed ones are offered.
    const meant = named === undefined || known.includes(named) ? undefined : closest(named, statesPools ? known : INSTALLED_POOLS);
    const isSlip = meant !== undefined && named!.length <= meant.length + 1 && !/\d$/.test(named!);
    const lacksLabel = named !== undefined && inventory.find(config, MACHINE_CONFIG_POOL, named) !== undefined;
    if (!statesPools && !isSlip && !lacksLabel) return;
    const fix = lacksLabel
      ? `make the pool ${quote(named)} ${byRole ? 'select' : 'carry'} the label ${labelFor(named)}`
      : 'correct the label, or suppress this rule if the cluster has such a pool';
    report(path, 'no pool of the input and no installed pool matches, so the config reaches no node', meant ? `did you mean ${quote(meant)}?` : fix);
  },
};

const generatedUnselected: Rule = {
  id: 'machineconfig/generated-config-unselected',
  severity: Severity.WARNING,
  summary: 'A pool that a KubeletConfig or ContainerRuntimeConfig selects takes the MachineConfigs whose role is its own name.',
  source: inOperator('pkg/controller/kubelet-config/kubelet_config_controller.go'),
  kinds: GENERATORS,
  check(config, report, inventory) {
    for (const pool of poolsAround(config, inventory)) {
      // A pool without a selector is only a part of its manifest, or has an error of its own.
      if (!pool.configSelector || !isMatch(config.object, pool) || takesRole(pool, pool.name)) continue;
      report(POOL_SELECTOR, `the operator generates a MachineConfig with the role ${quote(pool.name)}, which that pool does not select`,
        'add the pool\'s name to the roles in its machineConfigSelector');
    }
  },
};

export const POOL_RULES = [
  inheritsWorker, selectorInvalid, selectsNoNodes, operatorsField, maxUnavailable, nodeInTwoPools, selectsNoPool, generatedUnselected,
];
