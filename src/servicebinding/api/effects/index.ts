import { Json, JsonMap, at, jsonEqual, stringAt } from '../../../manifest/json';
import { groupKindOf, isKind, versionOf } from '../../../manifest/kind';
import { formatIdentity } from '../../../manifest/manifest';
import { formatTerm, selectorTerms } from '../../../manifest/selector';
import { ChangeContext, Effect } from '../../../validation/effect';
import { BY_IDENTITY, identityKeyOf } from '../../../validation/inventory';
import { Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { CLUSTER_ROLE } from '../access';
import { Binding, OVERRIDES, readBinding } from '../binding';
import { SERVICE_BINDING, WORKLOAD_MAPPING } from '../kinds';
import { forAnyVersion, readMapping, recordedForm, pathsFor } from '../mapping';
import { annotationKey, isServerUid, projectedSecrets, readsOverride, secretOfVariable, volumeName } from '../projected-parts';
import { Resolver, mayShareCluster } from '../resolver';
import { setupOf } from '../setup';
import { targetOf } from '../targets';
import { KnownWorkload, WORKLOADS, knownWorkload } from '../workload-kinds';

/** The kinds that leave running pods alone when their template changes. */
const WITHOUT_RESTART = new Map<KnownWorkload | undefined, string>([
  [WORKLOADS.cronJob, 'from the next job on'],
  [WORKLOADS.kedaScaledJob, 'from the next job on'],
  [WORKLOADS.tektonTask, 'from the next run on'],
  [WORKLOADS.scheduledSparkApplication, 'from the next run on'],
  [WORKLOADS.replicaSet, 'which reaches only new pods'],
  [WORKLOADS.replicationController, 'which reaches only new pods'],
]);

const workloadRestarts: Effect = {
  id: 'servicebinding/workload-restarts',
  destructive: false,
  disruptive: true,
  summary: 'A binding that is created, changed or deleted edits the pod template of its workloads, which restarts their pods.',
  kinds: [SERVICE_BINDING],
  actions: ['create', 'update', 'delete'],
  describe({ before, after }) {
    const bindings = [before, after].flatMap(subject => subject ? [readBinding(subject.object)] : []);
    if (bindings.length === 2 && projectedForm(bindings[0]) === projectedForm(bindings[1])) return undefined;

    const workloads = [...new Set(bindings.map(describeWorkloads))].join(' and of ');
    const known = knownWorkload(groupKindOf(bindings[0].workload));
    if (known === WORKLOADS.job || known === WORKLOADS.pod) return `the pods of ${workloads} cannot change, so this reaches only those that are created later`;
    return `the pod template of ${workloads} changes, ${outcomeFor(known)}`;
  },
};

const bakedBindingChanged: Effect = {
  id: 'servicebinding/baked-binding-changed',
  destructive: false,
  disruptive: true,
  summary: 'A change to a binding that is baked into a workload restarts its pods, and is refused for a Job or a Pod.',
  kinds: Object.values(WORKLOADS),
  actions: ['update'],
  describe({ before, after }) {
    if (jsonEqual(bakedInto(before), bakedInto(after))) return undefined;
    const known = knownWorkload(groupKindOf(after!.identity));
    const isFrozen = known === WORKLOADS.job || known === WORKLOADS.pod;
    return `a baked binding changes, ${isFrozen ? 'which the cluster refuses for this kind; delete the object first, or rename it' : outcomeFor(known)}`;
  },
};

const credentialsRemoved: Effect = {
  id: 'servicebinding/credentials-removed',
  destructive: false,
  summary: 'A binding that is deleted or given another directory takes its files away from the app.',
  kinds: [SERVICE_BINDING],
  actions: ['update', 'delete'],
  describe({ before, after }, context) {
    const binding = readBinding(before!.object);
    if (!after && isNowBaked(before!, context)) return undefined;
    const directory = after && readBinding(after.object).directory;
    if (directory === binding.directory) return undefined;
    const fate = directory === undefined ? 'is removed, with the binding\'s variables' : `becomes ${quote(directory)}, and the app must look there`;
    return `in ${describeWorkloads(binding)}, the directory ${quote(binding.directory)} ${fate}`;
  },
};

const projectionLeftBehind: Effect = {
  id: 'servicebinding/projection-left-behind',
  destructive: false,
  summary: 'Where pod annotations are the workload\'s own, a binding that turns to other workloads leaves its credentials in the former ones.',
  kinds: [SERVICE_BINDING],
  actions: ['update'],
  describe({ before, after }, context) {
    const [was, is] = [readBinding(before!.object), readBinding(after!.object)];
    if (describeWorkloads(was) === describeWorkloads(is)) return undefined;
    const { mapping, source } = Resolver.of(context.before).mappingOf(before!);
    const paths = source ? pathsFor(mapping, versionOf(was.workload.apiVersion)) : knownWorkload(groupKindOf(was.workload))?.paths;
    if (paths?.annotations !== '.metadata.annotations') return undefined;
    return `the controller keeps no record on this kind, so the credentials stay in ${describeWorkloads(was)}; delete the binding first to remove them`;
  },
};

const mappingNotReapplied: Effect = {
  id: 'servicebinding/mapping-not-reapplied',
  destructive: false,
  summary: 'A change to a mapping does not run the bindings again: it reaches a workload when that or its binding next changes.',
  kinds: [WORKLOAD_MAPPING],
  actions: ['update', 'delete'],
  describe({ before, after }) {
    const formOf = (subject: Subject): string => recordedForm(readMapping(subject.object.spec));
    if (after && formOf(after) === formOf(before!)) return undefined;
    const outcome = after ? 'the new paths apply' : 'the controller looks for a pod template at spec.template';
    return `bound ${before!.identity.name} keep their projection until they or their bindings next change; then ${outcome}, and their pods may restart`;
  },
};

const setupLate: Effect = {
  id: 'servicebinding/setup-late',
  destructive: false,
  summary: 'A new mapping or role does not run the bindings that exist again.',
  kinds: [WORKLOAD_MAPPING, CLUSTER_ROLE],
  actions: ['create'],
  describe({ after }, context) {
    const needsIt = (binding: Subject): boolean => setupOf(binding.object)
      .some(({ kind, matches }) => isKind(after!.identity, kind) && matches(after!.object));
    const waiting = context.after.ofKind(SERVICE_BINDING)
      .filter(binding => binding.unchanged && mayShareCluster(binding, after!) && needsIt(binding));
    if (waiting.length === 0) return undefined;
    const others = waiting.length > 1 ? ` and ${waiting.length - 1} more` : '';
    return `the controller may take 10 hours to try ${formatIdentity(waiting[0].identity)}${others} again; change an annotation of a binding to have it tried now`;
  },
};

function outcomeFor(kind: KnownWorkload | undefined): string {
  return WITHOUT_RESTART.get(kind) ?? 'which restarts the pods';
}

/** What baking has put into a workload of a known kind. What the controller projects has a server's uid, and is left out. */
function bakedInto(workload: Subject | undefined): { annotations: Json[]; volumes: Json[]; mounts: Json[]; env: Json[] } | undefined {
  const known = workload && knownWorkload(groupKindOf(workload.identity));
  const view = known && targetOf(workload, { mapping: forAnyVersion(known.paths) }).view;
  const baked = view ? [...projectedSecrets(view.annotations.value)].filter(([uid]) => !isServerUid(uid)) : [];
  if (!view || baked.length === 0) return undefined;
  const isBaked = ({ name }: JsonMap): boolean => baked.some(([uid]) => name === volumeName(uid));
  const isRead = (variable: JsonMap): boolean => baked.some(([uid, secret]) => secretOfVariable(variable) === secret || readsOverride(variable, uid));
  return {
    annotations: baked.flatMap(([uid]) => OVERRIDES.map(entry => view.annotations.value[annotationKey(entry, uid)] ?? null)),
    // The server adds defaults to a fieldRef, so only the Secret's part of a volume or a variable compares with an export.
    volumes: view.volumes.value.filter(isBaked).map(volume => at(volume, 'projected', 'sources', 0) ?? null),
    mounts: view.containers.flatMap(({ mounts }) => mounts.value.filter(isBaked)),
    env: view.containers.flatMap(({ env }) => env.value.filter(isRead).map(variable => [variable.name ?? null, at(variable, 'valueFrom', 'secretKeyRef') ?? null])),
  };
}

/** Whether each workload of a deleted binding keeps its directory, because the binding has been baked into it. */
function isNowBaked(binding: Subject, { before, after }: ChangeContext): boolean {
  const workloads = Resolver.of(before).workloadsInScope(binding);
  const suffix = `/${readBinding(binding.object).directory}`;
  return workloads.length > 0 && workloads.every(workload =>
    bakedInto(after.referent(workload, BY_IDENTITY, identityKeyOf(workload)))?.mounts.some(mount => stringAt(mount, 'mountPath')?.endsWith(suffix)));
}

/** What of a binding shows in its workloads. The controller sorts the variables. */
function projectedForm(binding: Binding): string {
  const { directory, type, provider, service, containers, env } = binding;
  const variables = env.map(item => JSON.stringify(item)).sort();
  return JSON.stringify([directory, type, provider, service, describeWorkloads(binding), [...containers].sort(), variables]);
}

function describeWorkloads({ workload, selector }: Binding): string {
  if (workload.name) return `${workload.kind}/${workload.name}`;
  const terms = selectorTerms(selector).map(formatTerm).sort();
  return `every ${workload.kind}${terms.length > 0 ? ` with ${terms.join(',')}` : ''}`;
}

export const EFFECTS = [workloadRestarts, bakedBindingChanged, credentialsRemoved, projectionLeftBehind, mappingNotReapplied, setupLate];
