import { Decoder } from './decoder';
import { findDuplicates } from './keyed-lists';
import { validatorOf } from './load';
import { checkMetadata } from './object-metadata';
import { Ratchet } from './ratchet';
import { unservedVersion } from './rules';
import { Validator } from './shape';
import { faultOf, siteOf } from './violations';
import { ClusterContext, OPENSHIFT } from '../../manifest/cluster';
import { FieldPath } from '../../manifest/field-path';
import { isMap } from '../../manifest/json';
import { Kind, apiVersionOf, versionOf } from '../../manifest/kind';
import { Manifest } from '../../manifest/manifest';
import { Fault, Subject, fault } from '../rule';
import { anyOf, quote } from '../wording';

export { SCHEMA_RULES } from './rules';

/**
 * Reads a manifest as the server does: unknown fields, nulls and the status go, and the schema's defaults come in.
 *
 * @returns a private deep copy, or undefined if the version is not served
 */
export function decode(kind: Kind, manifest: Manifest, faults: Fault[], cluster: ClusterContext): Manifest | undefined {
  const validator = validatorOf(kind, manifest.apiVersion, cluster);
  if (!validator) {
    const served = anyOf(kind.versions.map(version => apiVersionOf(kind, version)));
    faults.push(fault(unservedVersion, ['apiVersion'], `${kind.kind} has no version ${quote(versionOf(manifest.apiVersion))}`, `use ${served}`));
    return undefined;
  }
  const object = new Decoder(validator.shape, faults).decode(manifest) as Manifest;
  if (!kind.namespaced && isMap(object.metadata) && typeof object.metadata.namespace === 'string') delete object.metadata.namespace;
  return object;
}

/** A stored object as the server hands it to a client that uses the version of `manifest`, where the versions differ only in name. */
export function inVersionOf(kind: Kind, stored: Manifest, { apiVersion }: Manifest): Manifest {
  return stored.apiVersion !== apiVersion && validatorOf(kind, apiVersion)?.aggregated === false ? { ...stored, apiVersion } : stored;
}

/** Checks a decoded object against its schema and the rules for object metadata. On update, faults that `stored` already has may pass. */
export function checkSchema(kind: Kind, object: Manifest, stored: Manifest | undefined, faults: Fault[], cluster: ClusterContext): void {
  const validator = validatorOf(kind, object.apiVersion, cluster)!;
  const tolerated = validator.aggregated ? undefined : stored;
  checkMetadata(object.metadata, { ownNameRule: validator.aggregated, exists: stored !== undefined }, faults);
  checkValues(validator, object, ratchets(cluster) ? tolerated : undefined, faults);

  const duplicates = duplicatesIn(validator, object);
  // The server does not look at which list it is: one duplicate in the stored object excuses all.
  if (duplicates.length > 0 && !(tolerated && duplicatesIn(validator, tolerated).length > 0)) duplicates.forEach(found => faults.push(found));
}

/** Whether the server would let a fault at this path pass, because the update leaves the value as it is. For rules that stand for CEL. */
export function isRatcheted({ kind, object, stored, cluster }: Subject, path: FieldPath): boolean {
  if (stored === undefined || !ratchets(cluster)) return false;
  return new Ratchet(object, stored, validatorOf(kind!, object.apiVersion, cluster)!.shape).isUnchanged(path);
}

/** Kubernetes turned ratcheting on in 1.30, which came with OpenShift 4.17. */
function ratchets(cluster: ClusterContext): boolean {
  return cluster.has(OPENSHIFT, '4.17');
}

function checkValues({ validate, shape }: Validator, object: Manifest, tolerated: Manifest | undefined, faults: Fault[]): void {
  if (validate(object)) return;
  const ratchet = tolerated && new Ratchet(object, tolerated, shape);
  const reported = new Set<string>();
  for (const violation of validate.errors!) {
    // A value that breaks several constraints gets one finding, for the first.
    if (violation.keyword !== 'required' && reported.has(violation.instancePath)) continue;
    reported.add(violation.instancePath);
    const site = siteOf(violation, object, shape);
    // Metadata is decoded into Go types before ratcheting has a say.
    if (site.path[0] === 'metadata' || !ratchet?.isUnchanged(site.path)) faults.push(faultOf(violation, site));
  }
}

function duplicatesIn({ shape }: Validator, object: Manifest): Fault[] {
  const duplicates: Fault[] = [];
  findDuplicates(object, shape, [], duplicates);
  return duplicates;
}
