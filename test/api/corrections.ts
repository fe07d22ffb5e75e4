import { JsonPatch } from 'cdk8s';

/** A released result that was wrong, and what the unchanged program writes now. A default that is merely better needs an edition instead. */
export interface Correction {
  /** Why the released result could not work. */
  readonly reason: string;
  /** The objects that change, each as `PROGRAM/FILE KIND/NAME`, such as `appcat/shop.k8s.yaml VSHNRedis/sessions`. */
  readonly objects: string[];
  /** What changes in each of them. The path `''` adds or removes the whole object. */
  readonly patch: JsonPatch[];
}

/** The only way to change what the programs in released/ must write. They are applied in order. */
export const CORRECTIONS: Correction[] = [
  {
    reason: 'An active ControlPlaneMachineSet owns the control plane\'s Machines, so pruning an unguarded one deleted them.',
    objects: ['machineapi/machines.k8s.yaml ControlPlaneMachineSet/cluster'],
    patch: [JsonPatch.add('/metadata/annotations', {
      'argocd.argoproj.io/sync-options': 'Prune=false,Delete=false',
      'kustomize.toolkit.fluxcd.io/prune': 'disabled',
    })],
  },
  {
    reason: 'The chart of provider-aws has a DaemonSet on the host network, whose pods the Pod Security level baseline refuses.',
    objects: ['gardener/runtime.k8s.yaml Extension/provider-aws'],
    patch: [JsonPatch.replace('/metadata/annotations/security.gardener.cloud~1pod-security-enforce', 'privileged')],
  },
];
