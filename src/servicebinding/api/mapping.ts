import { Json, listAt, stringAt } from '../../manifest/json';

export interface ContainerPaths {
  readonly path: string;
  /** The path of the container's name. A container without a name path is bound whatever the binding's `containers` says. */
  readonly name?: string;
  readonly env: string;
  readonly volumeMounts: string;
}

/** Where a workload keeps the parts of its pods, with every default filled in. */
export interface PodPaths {
  readonly annotations: string;
  readonly containers: readonly ContainerPaths[];
  readonly volumes: string;
}

export interface Template extends PodPaths {
  readonly version: string;
}

/** The templates of a ClusterWorkloadResourceMapping. */
export type Mapping = readonly Template[];

export const ANY_VERSION = '*';
export const NAME_PATH = '.name';

export function containerAt(path: string, name?: string): ContainerPaths {
  return { path, name, env: '.env', volumeMounts: '.volumeMounts' };
}

/** The paths of a workload that has a whole pod template at one place. */
export function podPathsAt(root: string): PodPaths {
  return {
    annotations: `${root}.metadata.annotations`,
    containers: [containerAt(`${root}.spec.initContainers[*]`, NAME_PATH), containerAt(`${root}.spec.containers[*]`, NAME_PATH)],
    volumes: `${root}.spec.volumes`,
  };
}

export const DEFAULT_POD_PATHS = podPathsAt('.spec.template');

export function forAnyVersion(paths: PodPaths): Mapping {
  return [{ version: ANY_VERSION, ...paths }];
}

/** Reads a mapping's spec as the controller does: each template is defaulted alone, and an empty string is unset. */
export function readMapping(spec: Json | undefined): Mapping {
  return listAt(spec, 'versions').map(template => {
    const containers = listAt(template, 'containers').map(readContainer);
    return {
      version: stringAt(template, 'version') ?? '',
      annotations: stringAt(template, 'annotations') || DEFAULT_POD_PATHS.annotations,
      containers: containers.length > 0 ? containers : DEFAULT_POD_PATHS.containers,
      volumes: stringAt(template, 'volumes') || DEFAULT_POD_PATHS.volumes,
    };
  });
}

/** The index of the template for a version of the workload, or -1. */
export function templateIndex(mapping: Mapping, version: string): number {
  const versions = mapping.map(template => template.version);
  return versions.lastIndexOf(versions.includes(version) ? version : ANY_VERSION);
}

export function pathsFor(mapping: Mapping, version: string): PodPaths {
  return mapping[templateIndex(mapping, version)] ?? DEFAULT_POD_PATHS;
}

/** The mapping as the controller records it on a workload: Go's JSON, which escapes what HTML would misread. */
export function recordedForm(mapping: Mapping): string {
  const json = JSON.stringify(mapping.length > 0 ? { versions: mapping } : {});
  return json.replace(/[<>&\u2028\u2029]/g, character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function readContainer(entry: Json): ContainerPaths {
  const defaults = containerAt(stringAt(entry, 'path') ?? '', stringAt(entry, 'name') || undefined);
  return { ...defaults, env: stringAt(entry, 'env') || defaults.env, volumeMounts: stringAt(entry, 'volumeMounts') || defaults.volumeMounts };
}
