// What a binding adds to a workload, whether the controller adds it or it is baked in.
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { Binding, OVERRIDES, isOverridden } from './binding';
import { ContainerView } from './pod-view';
import { Json, JsonMap, stringAt } from '../../manifest/json';
import { ObjectIdentity } from '../../manifest/manifest';
import { sortedEntries } from '../../manifest/maps';

export const ROOT_VARIABLE = 'SERVICE_BINDING_ROOT';
export const DEFAULT_ROOT = '/bindings';
export const VOLUME_PREFIX = 'servicebinding-';

const PROJECTOR = 'projector.servicebinding.io';
const SECRET_PREFIX = `${PROJECTOR}/secret-`;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;

/** A binding whose Secret is known. */
export interface Projection {
  readonly binding: Binding;
  readonly uid: string;
  readonly secret: string;
  /** The Secret's key for each file. Only baking can rename files. */
  readonly files?: Readonly<Record<string, string>>;
}

export function annotationKey(entry: 'secret' | 'type' | 'provider' | 'mapping', uid: string): string {
  return `${PROJECTOR}/${entry}-${uid}`;
}

export function volumeName(uid: string): string {
  return VOLUME_PREFIX + uid;
}

export function podAnnotations({ binding, uid, secret }: Projection): JsonMap {
  const overrides = OVERRIDES.filter(entry => binding[entry]).map(entry => [annotationKey(entry, uid), binding[entry]]);
  return { [annotationKey('secret', uid)]: secret, ...Object.fromEntries(overrides) };
}

export function volumeOf({ binding, uid, secret, files }: Projection): JsonMap {
  const items = sortedEntries(files).filter(([path]) => !isOverridden(binding, path)).map(([path, key]) => ({ key, path }));
  const overrides = OVERRIDES.filter(entry => binding[entry])
    .map(entry => ({ downwardAPI: { items: [{ path: entry, fieldRef: { fieldPath: annotationField(entry, uid) } }] } }));
  const sources = [{ secret: { name: secret, ...(items.length > 0 && { items }) } }, ...overrides];
  return { name: volumeName(uid), projected: { defaultMode: 0o644, sources } };
}

export function mountOf({ binding, uid }: Projection, root: string): JsonMap {
  return { name: volumeName(uid), readOnly: true, mountPath: cleanPath(root, binding.directory) };
}

export function envOf({ binding, uid, secret }: Projection): JsonMap[] {
  return binding.env.map(({ name, key }) => ({
    name,
    valueFrom: isOverridden(binding, key) ? { fieldRef: { fieldPath: annotationField(key, uid) } } : { secretKeyRef: { name: secret, key } },
  }));
}

export function isBound({ containers }: Binding, { name }: ContainerView): boolean {
  return containers.length === 0 || !name || containers.includes(name.value);
}

/** The root that a container states: empty if it comes from `valueFrom`, and undefined if there is none. */
export function statedRoot(env: readonly JsonMap[]): string | undefined {
  const variable = env.find(({ name }) => name === ROOT_VARIABLE);
  return variable && (stringAt(variable, 'value') ?? '');
}

/** Whether the app will look where the files are mounted. The kubelet expands `$(...)` in the variable, and not in the mount. */
export function isLiteralRoot(root: string): boolean {
  return root.startsWith('/') && !root.includes('$(');
}

/** Go's `path.Join`. */
export function cleanPath(...parts: string[]): string {
  return posix.join(...parts).replace(/(?<=.)\/$/, '');
}

/** The Secret that a variable reads. */
export function secretOfVariable(variable: Json): string | undefined {
  return stringAt(variable, 'valueFrom', 'secretKeyRef', 'key') === undefined ? undefined : stringAt(variable, 'valueFrom', 'secretKeyRef', 'name') ?? '';
}

/** The field that a variable reads, if that is the `type` or `provider` that some binding states. */
export function overrideOfVariable(variable: Json): string | undefined {
  const fieldPath = stringAt(variable, 'valueFrom', 'fieldRef', 'fieldPath');
  return fieldPath?.startsWith(`metadata.annotations['${PROJECTOR}`) ? fieldPath : undefined;
}

/** Whether a variable reads the `type` or `provider` that a binding states: this one, or any if no uid is given. */
export function readsOverride(variable: Json, uid?: string): boolean {
  const fieldPath = overrideOfVariable(variable);
  return fieldPath !== undefined && (uid === undefined || OVERRIDES.some(entry => fieldPath === annotationField(entry, uid)));
}

/** The Secret of each binding that a pod already has, by uid. */
export function projectedSecrets(annotations: JsonMap): Map<string, string> {
  const keys = Object.keys(annotations).filter(key => key.startsWith(SECRET_PREFIX));
  return new Map(keys.map(key => [key.slice(SECRET_PREFIX.length), stringAt(annotations, key) ?? '']));
}

/** A stable sort by name, in byte order. */
export function sortedByName(items: readonly JsonMap[]): JsonMap[] {
  return items.map(item => ({ item, name: Buffer.from(stringAt(item, 'name') ?? '') })).sort((a, b) => a.name.compare(b.name)).map(({ item }) => item);
}

/** Whether a uid is one that a server gave out, as opposed to a baked one. */
export function isServerUid(uid: string): boolean {
  return UUID.test(uid);
}

/** The uid of a baked binding: a DNS label of at most 48 characters. Changing what it returns would restart every baked workload. */
export function bakedUid(identity: ObjectIdentity): string {
  const words = identity.name.toLowerCase().slice(0, 37).split(/[^a-z0-9]+/).filter(Boolean);
  return [...words, digest(identity).slice(0, 10)].join('-');
}

/** Stands in for the uid that a server will give a binding. */
export function standInUid(identity: ObjectIdentity): string {
  return digest(identity).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}

function digest({ namespace = '', name }: ObjectIdentity): string {
  return createHash('sha256').update(`${namespace}/${name}`).digest('hex');
}

export function annotationField(entry: 'type' | 'provider', uid: string): string {
  return `metadata.annotations['${annotationKey(entry, uid)}']`;
}
