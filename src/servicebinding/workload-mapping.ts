import { Construct } from 'constructs';
import { WORKLOAD_MAPPING } from './api/kinds';
import { ANY_VERSION, DEFAULT_POD_PATHS, PodPaths, containerAt } from './api/mapping';
import { KnownWorkload, WORKLOADS, isShipped, mappingName } from './api/workload-kinds';
import { ApiVersion } from './api-version';
import { ControllerRole } from './controller-role';
import { SetupOrder } from './setup-order';
import { WorkloadShape } from './workload-shape';
import { ClusterWorkloadResourceMappingSpecVersions, toJson_ClusterWorkloadResourceMappingProps } from '../../imports/servicebinding.io';
import { Resource, ResourceProps } from '../core/resource';
import { sortedEntries } from '../manifest/maps';

/** What every mapping takes, the presets included. */
export interface MappingOptions extends ResourceProps {
  /**
   * The version of the Service Binding API to write.
   *
   * @default ApiVersion.V1
   */
  readonly apiVersion?: ApiVersion;

  /**
   * Whether to create the ClusterRole that lets the controller change these workloads, if the cluster has none yet.
   *
   * @default - true, unless the controller is installed with that role
   */
  readonly createRole?: boolean;

  /**
   * Whether to write the paths that the controller would assume anyway.
   *
   * @default true
   */
  readonly writeDefaultPaths?: boolean;
}

/** The props of a `ClusterWorkloadResourceMapping`. It needs `shape`, `versions` or both. */
export interface ClusterWorkloadResourceMappingProps extends MappingOptions {
  /** The workload's API group, such as `keda.sh`. The core group cannot be mapped. */
  readonly group: string;

  /** The workload's plural name, such as `scaledjobs`. */
  readonly plural: string;

  /**
   * The shape of every version that `versions` does not name.
   *
   * @default - the controller looks for a pod template at `.spec.template` in those
   */
  readonly shape?: WorkloadShape;

  /**
   * The shapes of single versions of the workload's API, such as `v1alpha1`.
   *
   * @default - every version has `shape`
   */
  readonly versions?: { [version: string]: WorkloadShape };
}

/**
 * Tells the controller where a kind of workload keeps its containers. It is named `<plural>.<group>`, and comes with its ClusterRole.
 *
 * @example
 * new servicebinding.ClusterWorkloadResourceMapping(chart, 'Looms', {
 *   group: 'mill.example.org',
 *   plural: 'looms',
 *   shape: servicebinding.WorkloadShape.podTemplateAt('.spec.worker.template'),
 * });
 */
export class ClusterWorkloadResourceMapping extends Resource {
  /** The mapping for KEDA's ScaledJob. */
  public static kedaScaledJob(scope: Construct, id: string, options?: MappingOptions): ClusterWorkloadResourceMapping {
    return preset(scope, id, WORKLOADS.kedaScaledJob, options);
  }

  /** The mapping for Tekton's Task. It binds the sidecars, and the steps that state their own image. */
  public static tektonTask(scope: Construct, id: string, options?: MappingOptions): ClusterWorkloadResourceMapping {
    return preset(scope, id, WORKLOADS.tektonTask, options);
  }

  /** The mapping for a SparkApplication. A binding's `type` and `provider` reach only the driver, so put them in the Secret. */
  public static sparkApplication(scope: Construct, id: string, options?: MappingOptions): ClusterWorkloadResourceMapping {
    return preset(scope, id, WORKLOADS.sparkApplication, options);
  }

  /** The mapping for a ScheduledSparkApplication. A binding's `type` and `provider` reach only the driver, so put them in the Secret. */
  public static scheduledSparkApplication(scope: Construct, id: string, options?: MappingOptions): ClusterWorkloadResourceMapping {
    return preset(scope, id, WORKLOADS.scheduledSparkApplication, options);
  }

  /** The mapping for the predictor of KServe's InferenceService. */
  public static kserveInferenceService(scope: Construct, id: string, options?: MappingOptions): ClusterWorkloadResourceMapping {
    return preset(scope, id, WORKLOADS.kserveInferenceService, options);
  }

  /** The mapping for CronJobs. The reference controller is installed with this object, so use it only with a controller that is not. */
  public static cronJob(scope: Construct, id: string, options?: MappingOptions): ClusterWorkloadResourceMapping {
    return preset(scope, id, WORKLOADS.cronJob, options);
  }

  /** The role that lets the controller change these workloads, unless `createRole` is off. */
  public readonly role?: ControllerRole;

  constructor(scope: Construct, id: string, props: ClusterWorkloadResourceMappingProps) {
    super(scope, id);
    const { group, plural, shape, writeDefaultPaths = true } = props;
    const name = mappingName(props);
    const problem = misuseOf(props);
    if (problem) throw new Error(`${this.node.path}: ${problem}`);

    const shapes = sortedEntries({ ...props.versions, ...(shape && { [ANY_VERSION]: shape }) });
    const versions = shapes.map(([version, { _paths }]) => ({ version, ...writeDefaultPaths ? allPaths(_paths) : ownPaths(_paths) }));
    this._define({
      kind: WORKLOAD_MAPPING,
      version: props.apiVersion,
      props,
      name,
      body: () => toJson_ClusterWorkloadResourceMappingProps({ spec: { versions } }),
    });
    SetupOrder.of(this).addSetup(this.apiObject, props);

    if (props.createRole ?? !isShipped(name)) this.role = ControllerRole._forMapping(this, group, plural);
  }
}

type Paths = Omit<ClusterWorkloadResourceMappingSpecVersions, 'version'>;

function preset(scope: Construct, id: string, { group, plural, paths }: KnownWorkload, options?: MappingOptions): ClusterWorkloadResourceMapping {
  return new ClusterWorkloadResourceMapping(scope, id, { ...options, group, plural, shape: WorkloadShape._of(paths) });
}

function misuseOf(props: ClusterWorkloadResourceMappingProps): string | undefined {
  const { group, shape, versions = {}, metadata } = props;
  if (group === '') return 'the controller cannot look up a mapping for the core group; bake the bindings of such workloads instead';
  if (!shape && Object.keys(versions).length === 0) return 'a mapping needs a shape or versions; for a pod template at spec.template, ControllerRole.forWorkload is enough';
  if (shape && Object.hasOwn(versions, ANY_VERSION)) return 'shape and versions["*"] both stand for every version; keep one of them';
  const name = mappingName(props);
  return (metadata?.name ?? name) === name ? undefined : `the controller finds this mapping only under the name ${JSON.stringify(name)}; remove metadata.name`;
}

function allPaths({ annotations, containers, volumes }: PodPaths): Paths {
  return { annotations, containers: [...containers], volumes };
}

function ownPaths({ annotations, containers, volumes }: PodPaths): Paths {
  const unless = (path: string, assumed: string): string | undefined => path === assumed ? undefined : path;
  const assumed = containerAt('');
  return {
    annotations: unless(annotations, DEFAULT_POD_PATHS.annotations),
    containers: JSON.stringify(containers) === JSON.stringify(DEFAULT_POD_PATHS.containers) ? undefined : containers.map(container => ({
      ...container,
      env: unless(container.env, assumed.env),
      volumeMounts: unless(container.volumeMounts, assumed.volumeMounts),
    })),
    volumes: unless(volumes, DEFAULT_POD_PATHS.volumes),
  };
}
