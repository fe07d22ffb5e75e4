import { Construct } from 'constructs';
import { ObjectRef, SecretRef } from '../core/references';
import { Resource } from '../core/resource';
import { FieldPath } from '../manifest/field-path';
import { GroupKind, Kind } from '../manifest/kind';
import { Manifest, ObjectIdentity } from '../manifest/manifest';

/**
 * Writes the construct for manifests of one kind. A family's `convert.ts` exports a list of these as `CONVERTERS`.
 *
 * ```
 * const openshift = symbolic('openshift', api);
 *
 * convert: (manifest, { scope, id }) => new openshift.Etcd(scope, id, {
 *   logLevel: enumMember(openshift.LogLevel, at(manifest, 'spec', 'logLevel')),
 *   pruneGuard: optional(false),
 * })
 * ```
 *
 * A converter need not be exact, because what it returns is rendered and compared with the input:
 * - `metadata` is added to the props, which must be the last argument. Mark them `optional` as a whole if the construct can do without;
 * - props that are marked `optional`, and that make no difference, are left out, so a converter need not know the defaults;
 * - what still differs goes into `overrides`, or into patches if it lies in a list;
 * - if the construct throws, or makes more than one object, the manifest becomes a plain `ApiObject`.
 */
export interface Converter {
  readonly kind: Kind;
  /** Fields that only the cluster writes, beyond those of every kind. */
  readonly clusterFields?: readonly FieldPath[];
  /** The fields of an export that controllers wrote. It may name fields that are absent. */
  writtenInExport?(exported: Manifest, input: readonly Manifest[]): readonly WrittenField[];
  /** A danger that the program takes over from the manifest, with what to do about it. */
  warningOn?(manifest: Manifest): string | undefined;
  /** A better construct id than one made from the object's name. It is made unique afterwards. */
  preferredId?(manifest: Manifest): string | undefined;
  /** For `--tidy`: removes, in place, what the cluster reads as unset. */
  tidy?(manifest: Manifest): void;
  /** Any field may hold any JSON. Undefined means that the construct cannot stand for this manifest. */
  convert(manifest: Manifest, context: ConvertContext): Resource | undefined;
}

/** A field that a controller writes. The program leaves it out, unless kubectl last applied it. */
export interface WrittenField {
  readonly path: FieldPath;
  /** With this warning, the field is left out even if it was last applied. */
  readonly ifApplied?: string;
}

/** Everything here but `id` is a stand-in: pass it on, but do not look into it. */
export interface ConvertContext {
  readonly scope: Construct;
  readonly id: string;
  /** The variable of another object of the input, if that became an L2. */
  resource<T extends Resource>(kind: GroupKind, name: string, namespace?: string): T | undefined;
  /** The manifest of another object of the input. */
  manifest(kind: GroupKind, name: string, namespace?: string): Manifest | undefined;
  /** `ObjectRef.of` the object's variable if it is in the input, and otherwise a reference by name. */
  objectRef(object: ObjectIdentity): ObjectRef;
  /** Likewise for a Secret. The namespace serves only to find it. */
  secretRef(name: string, namespace?: string): SecretRef;
  /** Adds a statement after the construct's own, such as `afterwards(database.addUser('orders'))`. */
  afterwards(statement: unknown): void;
}
