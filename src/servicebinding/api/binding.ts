import { Json, JsonMap, at, listAt, mapAt, stringAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';

export interface Reference {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
}

/** A ServiceBinding as the controller reads it. An unset string is empty. */
export interface Binding {
  /** The directory that the app sees: `spec.name`, or else the object's name. */
  readonly directory: string;
  readonly type: string;
  readonly provider: string;
  readonly service: Reference;
  readonly workload: Reference;
  readonly selector?: JsonMap;
  readonly containers: readonly string[];
  readonly env: readonly { readonly name: string; readonly key: string }[];
}

export function readBinding(manifest: Manifest): Binding {
  const spec = at(manifest, 'spec');
  return {
    directory: text(spec, 'name') || text(manifest.metadata, 'name'),
    type: text(spec, 'type'),
    provider: text(spec, 'provider'),
    service: readReference(at(spec, 'service')),
    workload: readReference(at(spec, 'workload')),
    selector: mapAt(spec, 'workload', 'selector'),
    containers: listAt(spec, 'workload', 'containers').map(name => stringAt(name) ?? ''),
    env: listAt(spec, 'env').map(item => ({ name: text(item, 'name'), key: text(item, 'key') })),
  };
}

/** Whether a name is legal for a binding's directory. A legal name cannot point outside the binding root. */
export function isBindingName(name: string): boolean {
  return /^(?!\.\.?$)[a-z0-9.-]{1,253}$/.test(name);
}

export const BINDING_NAME_HINT = 'use 1 to 253 lower-case letters, digits, "-" or ".", other than "." and ".."';

/** Whether a service is a Secret itself, and not an object whose status names one. */
export function isDirect({ apiVersion, kind }: Pick<Reference, 'apiVersion' | 'kind'>): boolean {
  return apiVersion === 'v1' && kind === 'Secret';
}

/** The entries that a binding can state itself, in the order of their sources in the volume. */
export const OVERRIDES = ['type', 'provider'] as const;

export type Override = typeof OVERRIDES[number];

export function isOverridden(binding: Binding, key: string): key is Override {
  return (key === 'type' || key === 'provider') && binding[key] !== '';
}

function readReference(reference: Json | undefined): Reference {
  return { apiVersion: text(reference, 'apiVersion'), kind: text(reference, 'kind'), name: text(reference, 'name') };
}

function text(parent: Json | undefined, key: string): string {
  return stringAt(parent, key) ?? '';
}
