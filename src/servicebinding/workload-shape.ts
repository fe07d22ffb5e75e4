import { parseContainerPath } from './api/jsonpath-parser';
import { ContainerPaths, PodPaths, containerAt, podPathsAt } from './api/mapping';
import { defaultNamePath, walksMaps } from './container-paths';

/** Where some of a workload's containers are. Each path is a JSONPath as kubectl reads it, without the braces. */
export interface ContainerLocation {
  /** Selects the containers, such as `.spec.workers[*]`, or one, such as `.spec.driver`. */
  readonly path: string;

  /**
   * The path of the name inside a container. An empty string stands for none, and a binding's `containers` then cannot leave these out.
   *
   * @default - `.name` if `path` ends in an index, a slice or a filter, and otherwise none
   */
  readonly name?: string;

  /**
   * The path of the variables inside a container.
   *
   * @default '.env'
   */
  readonly env?: string;

  /**
   * The path of the mounts inside a container.
   *
   * @default '.volumeMounts'
   */
  readonly volumeMounts?: string;
}

/** Where the parts of a workload's pods are. */
export interface WorkloadPaths {
  /** The path of the annotations that reach the pods, such as `.spec.podAnnotations`. It may hold only fields. */
  readonly annotations: string;

  /** The containers. At least one entry is needed. */
  readonly containers: ContainerLocation[];

  /** The path of the list of volumes, such as `.spec.volumes`. It may hold only fields. */
  readonly volumes: string;
}

/** Where a kind of workload keeps its containers, volumes and pod annotations. */
export class WorkloadShape {
  /**
   * A workload that has a whole pod template.
   *
   * @param path the template's path, such as `.spec.jobTargetRef.template`
   */
  public static podTemplateAt(path: string): WorkloadShape {
    return new WorkloadShape(podPathsAt(path));
  }

  /** A workload that keeps the parts in places of its own. */
  public static fromPaths(paths: WorkloadPaths): WorkloadShape {
    if (paths.containers.length === 0) throw new Error('a shape needs at least one container path, or the controller would look in spec.template');
    return new WorkloadShape({ annotations: paths.annotations, containers: paths.containers.map(locate), volumes: paths.volumes });
  }

  /** @internal */
  public static _of(paths: PodPaths): WorkloadShape {
    return new WorkloadShape(paths);
  }

  /** @internal */
  public readonly _paths: PodPaths;

  private constructor(paths: PodPaths) {
    this._paths = paths;
  }
}

/** A path that does not parse is left to the rules, which name the field. */
function locate({ path, name, env, volumeMounts }: ContainerLocation): ContainerPaths {
  const steps = parseContainerPath(path).path ?? [];
  if (walksMaps(steps)) {
    throw new Error(`the container path ${JSON.stringify(path)} has ".*" or "..", which the controller walks in random order; list each path instead`);
  }
  const defaults = containerAt(path, (name ?? defaultNamePath(steps)) || undefined);
  return { ...defaults, env: env ?? defaults.env, volumeMounts: volumeMounts ?? defaults.volumeMounts };
}
