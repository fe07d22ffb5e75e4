import { DEFAULT_SHAPE, NAME_PATH, Shape, containerAt, podShapeAt } from './mapping';
import { GroupKind, kindKey } from '../../manifest/kind';

/** A kind of workload whose shape is known. */
export interface KnownWorkload extends GroupKind {
  readonly plural: string;
  readonly version: string;
  readonly shape: Shape;
  /** The reference controller is installed with the role that the kind needs, and with its mapping if it needs one. */
  readonly shipped?: boolean;
}

function sparkAt(root: string): Shape {
  return {
    annotations: `${root}.driver.annotations`,
    containers: [containerAt(`${root}.driver`), containerAt(`${root}.executor`)],
    volumes: `${root}.volumes`,
  };
}

function known(group: string, version: string, kind: string, shape: Shape = DEFAULT_SHAPE): KnownWorkload {
  return { group, version, kind, plural: guessPlural(kind), shape };
}

function shipped(group: string, kind: string, shape?: Shape): KnownWorkload {
  return { ...known(group, 'v1', kind, shape), shipped: true };
}

const CRON_JOB_POD = podShapeAt('.spec.jobTemplate.spec.template');

export const WORKLOADS = {
  deployment: shipped('apps', 'Deployment'),
  statefulSet: shipped('apps', 'StatefulSet'),
  daemonSet: shipped('apps', 'DaemonSet'),
  replicaSet: shipped('apps', 'ReplicaSet'),
  replicationController: shipped('', 'ReplicationController'),
  job: shipped('batch', 'Job'),
  // The shipped mapping lists the init containers last.
  cronJob: shipped('batch', 'CronJob', { ...CRON_JOB_POD, containers: [...CRON_JOB_POD.containers].reverse() }),
  pod: known('', 'v1', 'Pod', podShapeAt('')),
  knativeService: known('serving.knative.dev', 'v1', 'Service'),
  knativeConfiguration: known('serving.knative.dev', 'v1', 'Configuration'),
  argoRollout: known('argoproj.io', 'v1alpha1', 'Rollout'),
  deploymentConfig: known('apps.openshift.io', 'v1', 'DeploymentConfig'),
  kedaScaledJob: known('keda.sh', 'v1alpha1', 'ScaledJob', podShapeAt('.spec.jobTargetRef.template')),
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

export function guessPlural(kind: string): string {
  const word = kind.toLowerCase();
  if (/(?:[sxz]|[cs]h)$/.test(word)) return `${word}es`;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : `${word}s`;
}

/** The name under which the controller looks for a resource's mapping. */
export function mappingName({ group, plural }: { readonly group: string; readonly plural: string }): string {
  return `${plural}.${group}`;
}
