// What keeps an admitted ClusterAutoscaler from scaling the sets beside it.
import { BY_TARGET } from './autoscaler';
import { listAt, numberAt, stringAt } from '../../../manifest/json';
import { CONFIG_MAP } from '../../../manifest/kind';
import { Severity } from '../../../validation/finding';
import { Index, Inventory, identityKeyOf } from '../../../validation/inventory';
import { Rule, Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { MACHINE_API_NAMESPACE, PRIORITIES_CONFIG_MAP, PRIORITIES_KEY } from '../keys';
import { CLUSTER_AUTOSCALER, CONTROL_PLANE_MACHINE_SET, MACHINE_AUTOSCALER, MACHINE_SET } from '../kinds';
import { REPLICAS } from '../machine-spec';

const ARGUMENTS = 'openshift/cluster-autoscaler-operator pkg/controller/clusterautoscaler/clusterautoscaler.go';

const BY_KIND: Index = { kinds: [MACHINE_AUTOSCALER, MACHINE_SET, CONTROL_PLANE_MACHINE_SET], keys: ({ identity }) => [identity.kind] };
const CONFIG_MAPS: Index = { kinds: [CONFIG_MAP], keys: ({ identity }) => [identity.name] };

const maxNodes: Rule = {
  id: 'machineapi/ca-max-nodes',
  severity: Severity.WARNING,
  summary: 'maxNodesTotal is no less than the autoscalers\' minimums, the fixed sets and the control plane together.',
  source: ARGUMENTS,
  kinds: [CLUSTER_AUTOSCALER],
  check(subject, report, inventory) {
    const path = ['spec', 'resourceLimits', 'maxNodesTotal'];
    const most = numberAt(subject.object, ...path);
    // Zero stands for no limit.
    if (!most) return;
    const least = fewestNodesBeside(subject, inventory);
    if (least <= most) return;
    report(
      path,
      `is ${most}, but the sets and autoscalers of this cluster ask for ${least} nodes or more, so the autoscaler cannot grow the sets to that`,
      'raise it; it counts every node, the control plane too',
    );
  },
};

const priorities: Rule = {
  id: 'machineapi/ca-priorities',
  severity: Severity.WARNING,
  summary: `The Priority expander has its ConfigMap, ${PRIORITIES_CONFIG_MAP}. Its absence is reported only beside a MachineAutoscaler.`,
  source: ARGUMENTS,
  kinds: [CLUSTER_AUTOSCALER],
  check(subject, report, inventory) {
    const index = listAt(subject.object, 'spec', 'expanders').indexOf('Priority');
    if (index < 0) return;
    const candidates = inventory.everywhere(CONFIG_MAPS, PRIORITIES_CONFIG_MAP);
    const configMap = inventory.referent(subject, CONFIG_MAPS, PRIORITIES_CONFIG_MAP);
    // An input that holds the cluster's autoscalers is the place where their priorities would be.
    if (candidates.length === 0 && inventory.peers(subject, BY_KIND, MACHINE_AUTOSCALER.kind).length > 0) {
      report(
        ['spec', 'expanders', index],
        `Priority ranks no set without the ConfigMap ${PRIORITIES_CONFIG_MAP}, which is not in the input`,
        'add it, as the prop "priorities" of ClusterAutoscaler does, or suppress this rule if it is managed elsewhere',
      );
    }
    if (!configMap) return;
    const { namespace } = configMap.identity;
    if (namespace && candidates.every(({ identity }) => identity.namespace !== MACHINE_API_NAMESPACE)) {
      report(['metadata', 'namespace'], `the autoscaler reads no priorities from ${quote(namespace)}`, `use ${MACHINE_API_NAMESPACE}`, { on: configMap });
    } else if (!stringAt(configMap.object, 'data', PRIORITIES_KEY)) {
      report(['data'], `the autoscaler reads only the key "${PRIORITIES_KEY}", which is missing`, 'put the list of priorities there', { on: configMap });
    }
  },
};

export const CLUSTER_AUTOSCALER_RULES: readonly Rule[] = [maxNodes, priorities];

/** A lower bound, since the cluster may have sets that the input lacks. */
function fewestNodesBeside(subject: Subject, inventory: Inventory): number {
  const peersOf = ({ kind }: { kind: string }): readonly Subject[] => inventory.peers(subject, BY_KIND, kind);
  const sizes = new Map<string, number>();
  for (const set of [...peersOf(MACHINE_SET), ...peersOf(CONTROL_PLANE_MACHINE_SET)]) {
    sizes.set(identityKeyOf(set), numberAt(set.object, ...REPLICAS) ?? 0);
  }
  for (const autoscaler of peersOf(MACHINE_AUTOSCALER)) {
    for (const target of BY_TARGET.keys(autoscaler, inventory)) sizes.set(target, numberAt(autoscaler.object, 'spec', 'minReplicas') ?? 0);
  }
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}
