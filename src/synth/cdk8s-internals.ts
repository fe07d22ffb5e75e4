// Every use of cdk8s's private members is in this file. Each one checks what it finds, so that a change in cdk8s stops the synth.
import { ApiObject, ApiObjectMetadataDefinition, App, Chart, Duration, JsonPatch } from 'cdk8s';

/** The fields of an object's metadata, before any of them is resolved. */
export interface MetadataFields {
  readonly labels: object;
  readonly annotations: object;
  readonly finalizers: unknown[];
  readonly ownerReferences: unknown[];
  readonly others: object;
}

/** One operation of a JSON patch, before its value is resolved. */
export interface PatchOperation {
  readonly op: string;
  readonly path: string;
  readonly value?: unknown;
}

/** The public `toJson` of the metadata is slow, and throws on a label named `constructor`. */
export function fieldsOf(metadata: ApiObjectMetadataDefinition): MetadataFields {
  const read = <T>(member: string): T => memberOf<T>(metadata, member, 'object');
  return {
    labels: read('labels'),
    annotations: read('annotations'),
    finalizers: read('finalizers'),
    ownerReferences: read('ownerReferences'),
    others: read('_additionalAttributes'),
  };
}

/** cdk8s would serialize a Lazy in the operation's value instead of resolving it. */
export function operationOf(patch: JsonPatch): PatchOperation {
  const operation = memberOf<() => PatchOperation>(patch, '_toJson', 'function').call(patch);
  for (const member of ['op', 'path']) memberOf(operation, member, 'string');
  return operation;
}

/** Whether the app writes `construct-metadata.json`. */
export function recordsConstructMetadata(app: App): boolean {
  return memberOf(app, 'recordConstructMetadata', 'boolean');
}

/** A duration's number, in the unit that it was made with. */
export function amountOf(duration: Duration): number {
  return memberOf(duration, 'amount', 'number');
}

/**
 * Gives one chart or object a `toJson` of its own. Its class and all other instances stay as they are.
 *
 * @returns false if another language overrides the method, which jsii then does not let anyone replace
 */
export function replaceToJson(target: Chart | ApiObject, toJson: () => unknown): boolean {
  return Reflect.defineProperty(target, 'toJson', { value: toJson, configurable: true, writable: true });
}

function memberOf<T>(owner: object, member: string, type: string): T {
  const value: unknown = Reflect.get(owner, member);
  if (typeof value === type && value !== null) return value as T;
  throw new Error(`this release of cdk8s has changed ${owner.constructor.name}.${member}, which cdk8s-platform reads; upgrade cdk8s-platform, or use an earlier cdk8s`);
}
