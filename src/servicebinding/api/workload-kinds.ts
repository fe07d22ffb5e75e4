import { DEFAULT_POD_PATHS, NAME_PATH, PodPaths, containerAt, podPathsAt } from './mapping';
import { GroupKind, kindKey, guessPlural } from '../../manifest/kind';

/** A resource as mappings and roles name it. */
export interface ResourceName {
  readonly group: string;
  readonly plural: string;
}

/** A kind of workload whose paths are known. */
export interface KnownWorkload extends GroupKind {
  readonly plural: string;
  readonly version: string;
  readonly paths: PodPaths;
  /** The reference controller is installed with the role that the kind needs, and with its mapping if it needs one. */
  readonly shipped?: boolean;
}

function sparkAt(root: string): PodPaths {
  return {
    annotations: `${root}.driver.annotations`,
    containers: [containerAt(`${root}.driver`), containerAt(`${root}.executor`)],
    volumes: `${root}.volumes`,
  };
}

function known(group: string, version: string, kind: string, paths: PodPaths = DEFAULT_POD_PATHS): KnownWorkload {
  return { group, version, kind, plural: guessPlural(kind), paths };
}

function shipped(group: string, kind: string, paths?: PodPaths): KnownWorkload {
  return { ...known(group, 'v1', kind, paths), shipped: true };
}

const CRON_JOB_POD = podPathsAt('.spec.jobTemplate.spec.template');

export const WORKLOADS = {
  deployment: shipped('apps', 'Deployment'),
  statefulSet: shipped('apps', 'StatefulSet'),
  daemonSet: shipped('apps', 'DaemonSet'),
  replicaSet: shipped('apps', 'ReplicaSet'),
  replicationController: shipped('', 'ReplicationController'),
  job: shipped('batch', 'Job'),
  // The shipped mapping lists the init containers last.
  cronJob: shipped('batch', 'CronJob', { ...CRON_JOB_POD, containers: [...CRON_JOB_POD.containers].reverse() }),
  pod: known('', 'v1', 'Pod', podPathsAt('')),
  knativeService: known('serving.knative.dev', 'v1', 'Service'),
  knativeConfiguration: known('serving.knative.dev', 'v1', 'Configuration'),
  argoRollout: known('argoproj.io', 'v1alpha1', 'Rollout'),
  deploymentConfig: known('apps.openshift.io', 'v1', 'DeploymentConfig'),
  kedaScaledJob: known('keda.sh', 'v1alpha1', 'ScaledJob', podPathsAt('.spec.jobTargetRef.template')),
  tektonTask: known('tekton.dev', 'v1', 'Task', {
    annotations: '.metadata.annotations',
    // A step with a `ref` has no image, and may have neither env nor mounts.
    containers: [containerAt('.spec.steps[?(@.image)]', NAME_PATH), containerAt('.spec.sidecars[*]', NAME_PATH)],
    volumes: '.spec.volumes',
  }),
  sparkApplication: known('sparkoperator.k8s.io', 'v1beta2', 'SparkApplication', sparkAt('.spec')),
  scheduledSparkApplication: known('sparkoperator.k8s.io', 'v1beta2', 'ScheduledSparkApplication', sparkAt('.spec.template')),
  kserveInferenceService: known('serving.kserve.io', 'v1beta1', 'InferenceService', {
    annotations: '.spec.predictor.annotations',
    containers: [
      containerAt('.spec.predictor.model'),
      containerAt('.spec.predictor.initContainers[*]', NAME_PATH),
      containerAt('.spec.predictor.containers[*]', NAME_PATH),
    ],
    volumes: '.spec.predictor.volumes',
  }),
};

const BY_KIND = new Map(Object.values(WORKLOADS).map(workload => [kindKey(workload), workload]));

export function knownWorkload(kind: GroupKind): KnownWorkload | undefined {
  return BY_KIND.get(kindKey(kind));
}

/** Whether the reference controller is installed with all that the resource of this mapping needs. */
export function isShipped(name: string): boolean {
  return Object.values(WORKLOADS).some(workload => workload.shipped && mappingName(workload) === name);
}

/** The name under which the controller looks for a resource's mapping. */
export function mappingName({ group, plural }: ResourceName): string {
  return `${plural}.${group}`;
}

/** Whether a mapping or a role for a resource may be for a kind. Any resource of its group may be, if the kind's plural is not known. A role may say `*`. */
export function mayServe({ group, plural }: ResourceName, kind: GroupKind): boolean {
  return [kind.group, '*'].includes(group) && [knownWorkload(kind)?.plural ?? plural, '*'].includes(plural);
}

/** The resource that a mapping of this name is for. */
export function mappedResource(name: string): ResourceName {
  const [plural, ...group] = name.split('.');
  return { plural, group: group.join('.') };
}
