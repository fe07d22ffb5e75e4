// What the kinds of workload that have a preset need, beyond a pod template.
import { at, stringAt } from '../../../manifest/json';
import { groupKindOf } from '../../../manifest/kind';
import { formatIdentity } from '../../../manifest/manifest';
import { Severity } from '../../../validation/finding';
import { Inventory } from '../../../validation/inventory';
import { Rule, Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { CLUSTER_ROLE, opensKind } from '../access';
import { isOverridden } from '../binding';
import { SERVICE_BINDING, WORKLOAD_MAPPING } from '../kinds';
import { DEFAULT_POD_PATHS } from '../mapping';
import { Resolver, mayShareCluster } from '../resolver';
import { reachesController } from '../targets';
import { KnownWorkload, WORKLOADS, knownWorkload, mappingName } from '../workload-kinds';

const KIND = ['spec', 'workload', 'kind'];
const KNATIVE_VARIABLES = ['PORT', 'K_SERVICE', 'K_CONFIGURATION', 'K_REVISION'];

function kindOf(binding: Subject, inventory: Inventory): KnownWorkload | undefined {
  return knownWorkload(groupKindOf(Resolver.of(inventory).bindingOf(binding).workload));
}

/** The kind of a binding's workload, if the controller is installed without what it needs for that kind. No setup helps with a Pod. */
function kindToSetUp(binding: Subject, inventory: Inventory): KnownWorkload | undefined {
  const kind = kindOf(binding, inventory);
  return reachesController(binding) && !kind?.shipped && kind !== WORKLOADS.pod ? kind : undefined;
}

const mappingMissing: Rule = {
  id: 'servicebinding/mapping-missing',
  severity: Severity.WARNING,
  summary: 'A known kind of workload without a pod template at spec.template has its mapping. Judged for a stated cluster, or beside other mappings.',
  source: 'servicebinding/runtime resolver/cluster.go',
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    const kind = kindToSetUp(subject, inventory);
    if (!kind || kind.paths === DEFAULT_POD_PATHS || Resolver.of(inventory).mappingOf(subject, true).source) return;
    // Otherwise someone else may well manage the cluster's mappings.
    if (subject.cluster.name === undefined && !inventory.ofKind(WORKLOAD_MAPPING).some(mapping => mayShareCluster(subject, mapping))) return;
    const message = `there is no ClusterWorkloadResourceMapping ${quote(mappingName(kind))}, so the controller finds no container in a ${kind.kind}`;
    report(KIND, message, 'add that mapping, or suppress this rule if the cluster gets it elsewhere');
  },
};

const roleMissing: Rule = {
  id: 'servicebinding/role-missing',
  severity: Severity.WARNING,
  summary: 'A ClusterRole opens each known kind of workload to the controller. Judged for a stated cluster.',
  source: 'servicebinding/runtime config/rbac/aggregated_role.yaml',
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    const kind = kindToSetUp(subject, inventory);
    if (!kind || subject.cluster.name === undefined) return;
    if (inventory.ofKind(CLUSTER_ROLE).some(role => mayShareCluster(subject, role) && opensKind(role.object, kind))) return;
    const message = `no ClusterRole of this cluster opens ${quote(mappingName(kind))} to the controller, so it cannot bind them`;
    report(KIND, message, 'add a ControllerRole for them, or suppress this rule if the cluster gets it elsewhere');
  },
};

const rolloutWorkloadRef: Rule = {
  id: 'servicebinding/rollout-workload-ref',
  severity: Severity.WARNING,
  summary: 'A bound Argo Rollout has a pod template of its own, and no workloadRef.',
  source: 'argoproj/argo-rollouts pkg/apis/rollouts/validation/validation.go',
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    if (kindOf(subject, inventory) !== WORKLOADS.argoRollout) return;
    for (const { object, identity } of Resolver.of(inventory).workloadsInScope(subject)) {
      const reference = at(object, 'spec', 'workloadRef');
      if (!reference) continue;
      const message = `${formatIdentity(identity)} takes its pods from a workloadRef, and becomes invalid with the template that a binding writes`;
      report(['spec', 'workload'], message, `bind the ${stringAt(reference, 'kind') ?? 'Deployment'} ${quote(stringAt(reference, 'name'))} instead`);
    }
  },
};

const knativeEnv: Rule = {
  id: 'servicebinding/knative-env',
  severity: Severity.WARNING,
  summary: 'A binding adds no variable that Knative refuses: a reserved name, or one that reads the binding\'s own type or provider.',
  source: 'knative/serving pkg/apis/serving/k8s_validation.go',
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    const kind = kindOf(subject, inventory);
    if (kind !== WORKLOADS.knativeService && kind !== WORKLOADS.knativeConfiguration) return;
    const binding = Resolver.of(inventory).bindingOf(subject);
    binding.env.forEach(({ name, key }, index) => {
      if (KNATIVE_VARIABLES.includes(name)) report(['spec', 'env', index, 'name'], `Knative reserves ${quote(name)}, and refuses the bound workload`, 'use another name');
      if (!isOverridden(binding, key)) return;
      const message = `the binding's own ${key} becomes a fieldRef, which Knative refuses by default`;
      report(['spec', 'env', index, 'key'], message, 'read the file instead, or suppress this rule if the feature kubernetes.podspec-fieldref is on');
    });
  },
};

export const KNOWN_WORKLOAD_RULES = [mappingMissing, roleMissing, rolloutWorkloadRef, knativeEnv];
