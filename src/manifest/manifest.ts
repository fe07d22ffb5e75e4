import type { ClusterContext } from './cluster';
import { FieldPath } from './field-path';
import { JsonMap, isMap, mapAt, stringAt } from './json';

/** A Kubernetes object as plain data. Only `apiVersion` and `kind` can be relied on: any other field may hold any JSON. */
export interface Manifest extends JsonMap {
  apiVersion: string;
  kind: string;
}

/** What all manifests of one file or one chart have in common. */
export interface Origin {
  /** Objects with the same scope go to one cluster: a stated cluster, a chart's path, a file or a folder. */
  readonly scope: string;
  /** What the user stated about that cluster. */
  readonly cluster?: ClusterContext;
  /** Its file's path below the PATH that was read. For a chart: its path, and then the name of the file that synth writes. */
  readonly place?: string;
  /** Under the scope `folder`: its folder's path below the PATH, which names its cluster. */
  readonly folder?: string;
}

/** A manifest, and where it came from. */
export interface Document extends Origin {
  readonly manifest: Manifest;
  readonly constructPath?: string;
  /** A program has just written it, so it is no template. */
  readonly synthesized?: boolean;
  /** It is checked but never applied, because a construct does its work at synth. */
  readonly unwritten?: boolean;
  /** It states only some of an object's fields, so what it leaves out is no fault. */
  readonly partial?: boolean;
  /** Set if it lies inside another document. */
  readonly wrapping?: Wrapping;
  readonly file?: string;
  /** Its file was found in a folder, and not named by the user. */
  readonly found?: boolean;
  /** The ids of the rules that the config file ignores in its file. */
  readonly ignoredRules?: readonly string[];
  /** The folder of the kustomization that built it. `file` is then that kustomization. */
  readonly overlay?: string;
  /** For a built object: the source that states a field, if that is known. */
  readonly sourceOf?: (path: FieldPath) => { readonly file: string; readonly line: number } | undefined;
  /** The 1-based line of a field, or of its nearest ancestor that is present. Slow, so it is asked only for findings. */
  readonly lineOf?: (path: FieldPath) => number;
  /** Keys that the file states more than once, with the line of each repetition. */
  readonly repeatedKeys?: readonly { readonly path: FieldPath; readonly line: number }[];
}

/** What a wrapper, such as an ACM policy, does with an object that it holds. */
export interface Wrapping {
  /** The outermost wrapper. */
  readonly wrapper: Document;
  /** The object's fields are added to those that the cluster holds, and none is removed. */
  readonly merged?: boolean;
  /** The wrapper deletes the object. */
  readonly deleted?: boolean;
  /** The wrapper only reports on the object, and changes nothing. */
  readonly idle?: boolean;
  /** The object stays in the cluster once the wrapper no longer holds it. */
  readonly outlives?: boolean;
}

/** Names one Kubernetes object. */
export interface ObjectIdentity {
  /** The API group and version, such as `machine.openshift.io/v1beta1`. */
  readonly apiVersion: string;

  /** The kind, such as `MachineSet`. */
  readonly kind: string;

  /**
   * The object's namespace.
   *
   * @default - the manifest states none, or the kind is cluster-scoped
   */
  readonly namespace?: string;

  /** The object's name. Empty if the manifest has none. */
  readonly name: string;
}

/** The name of the cluster that a document goes to, if it is stated or follows from the document's folder. */
export function clusterNameOf({ cluster, folder }: Origin): string | undefined {
  return cluster?.name ?? folder;
}

/** The scope of a stated cluster. No file or chart has it. */
export function scopeOf(clusterName: string): string {
  return `\0${clusterName}`;
}

export function isManifest(value: unknown): value is Manifest {
  return isMap(value) && typeof value.apiVersion === 'string' && typeof value.kind === 'string' && value.apiVersion !== '' && value.kind !== '';
}

/** @param namespaced false to ignore a namespace, as the server does on a cluster-scoped kind */
export function identify(manifest: Manifest, namespaced: boolean = true): ObjectIdentity {
  const { apiVersion, kind } = manifest;
  const name = stringAt(manifest, 'metadata', 'name') ?? '';
  const namespace = namespaced ? stringAt(manifest, 'metadata', 'namespace') : undefined;
  return namespace ? { apiVersion, kind, namespace, name } : { apiVersion, kind, name };
}

/** Renders an identity as `Kind/name` or `Kind/namespace/name`. */
export function formatIdentity({ kind, namespace, name }: ObjectIdentity): string {
  return [kind, namespace, name].filter(Boolean).join('/');
}

export function labelsOf(manifest: Manifest): JsonMap {
  return mapAt(manifest, 'metadata', 'labels') ?? {};
}

export function annotationOf(manifest: Manifest, key: string): string | undefined {
  return stringAt(manifest, 'metadata', 'annotations', key);
}

/** A copy of the manifest with one annotation set. */
export function withAnnotation(manifest: Manifest, key: string, value: string): Manifest {
  const annotations = { ...mapAt(manifest, 'metadata', 'annotations'), [key]: value };
  return { ...manifest, metadata: { ...mapAt(manifest, 'metadata'), annotations } };
}
