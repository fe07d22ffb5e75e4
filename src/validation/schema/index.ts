import { Checker } from './checker';
import { Decoder } from './decoder';
import { findDuplicates } from './keyed-lists';
import { checkEmbedded, checkMetadata } from './object-metadata';
import { Ratchet } from './ratchet';
import * as rules from './rules';
import { Schema, Violation, childOf } from './shape';
import { faultOf } from './violations';
import { ClusterContext, OPENSHIFT } from '../../manifest/cluster';
import { FieldPath } from '../../manifest/field-path';
import { Json, isMap, numberAt, withoutKey } from '../../manifest/json';
import { Kind, apiVersionOf, versionOf } from '../../manifest/kind';
import { Manifest } from '../../manifest/manifest';
import type { Doubt } from '../doubts';
import { Severity } from '../finding';
import { Fault, Subject, fault } from '../rule';
import { anyOf, quote } from '../wording';

export { SCHEMA_RULES } from './rules';

const MOST_REPLICAS = 2 ** 31 - 1;

/** The server evaluates no CEL rule on an object that breaks one of these. */
const BLOCKING_RULES = [rules.wrongType, rules.required, rules.notInEnum, rules.format];

export function unservedVersionFault(kind: Kind, { apiVersion }: Manifest): Fault {
  const hint = kind.versions.length > 0 ? `use ${anyOf(kind.versions.map(version => apiVersionOf(kind, version)))}` : 'its CRD serves no version';
  return fault(rules.unservedVersion, ['apiVersion'], `${kind.kind} has no version ${quote(versionOf(apiVersion))}`, hint);
}

/** Reads a manifest as the server does: unknown fields, nulls and the status go, and the schema's defaults come in. It shares all it can. */
export function decode(kind: Kind, schema: Schema, manifest: Manifest, faults: Fault[]): Manifest {
  let object = new Decoder(schema.shape, faults).decode(manifest) as Manifest;
  if (schema.dropsStatus && object.status !== undefined) {
    if (!schema.isCustom) faults.push(...undecodableStatusOf(object.status, schema));
    object = withoutKey(object, 'status');
  }
  const { metadata } = object;
  return !kind.namespaced && isMap(metadata) && typeof metadata.namespace === 'string' ? { ...object, metadata: withoutKey(metadata, 'namespace') } : object;
}

/** Go types decode a status before the server drops it. */
function undecodableStatusOf(status: Json, { shape }: Schema): Fault[] {
  return new Checker(() => {}, ['status']).check(status, childOf(shape, 'status') ?? {}).violations.filter(isUndecodable).map(faultOf);
}

function isUndecodable({ keyword }: Violation): boolean {
  return keyword === 'type' || keyword === 'format';
}

/** Checks a decoded object against its schema and the rules for object metadata. On update, faults that `stored` already has may pass. */
export function checkSchema(schema: Schema, { object, stored, cluster }: Subject, faults: Fault[], doubt: Doubt): void {
  const tolerated = schema.isCustom ? stored : undefined;
  const ratchet = tolerated && ratchets(cluster) ? new Ratchet(object, tolerated, schema.shape) : undefined;
  checkMetadata(object.metadata, { ownNameRule: schema.ownNameRule, anyPrefix: stored !== undefined || schema.hasFreeNames === true }, faults);

  const { violations, embedded } = new Checker(doubt).check(object, schema.shape);
  for (const violation of violations) {
    const { path, decidedAt = path } = violation;
    if (schema.dropsStatus && path[0] === 'status') continue;
    // Metadata is decoded into Go types before ratcheting has a say.
    if ((path[0] === 'metadata' && isUndecodable(violation)) || !ratchet?.isUnchanged(decidedAt)) faults.push(faultOf(violation));
  }
  for (const inner of embedded) checkEmbedded(inner.object, inner.path, faults);
  checkScale(schema, object, faults);

  const duplicates = duplicatesIn(schema, object);
  // The server does not look at which list it is: one duplicate in the stored object excuses all.
  if (duplicates.length > 0 && !(tolerated && duplicatesIn(schema, tolerated).length > 0)) duplicates.forEach(found => faults.push(found));

  const isBlocked = faults.some(({ rule, severity }) => severity === Severity.ERROR && BLOCKING_RULES.includes(rule));
  if (schema.shape.hasRules && !isBlocked) {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- it loads the CEL library
    const { checkRules }: typeof import('../cel/schema-rules') = require('../cel/schema-rules');
    checkRules(schema, { object, stored, ratchet }, faults, doubt);
  }
}

/** Whether the server would let a fault at this path pass, because the update leaves the value as it is. For rules that stand for CEL. */
export function isRatcheted({ schema, object, stored, cluster }: Subject, path: FieldPath): boolean {
  return stored !== undefined && ratchets(cluster) && new Ratchet(object, stored, schema!.shape).isUnchanged(path);
}

/** Kubernetes turned ratcheting on in 1.30, which came with OpenShift 4.17. */
function ratchets(cluster: ClusterContext): boolean {
  return cluster.has(OPENSHIFT, '4.17');
}

function checkScale({ replicasPath }: Schema, object: Manifest, faults: Fault[]): void {
  const replicas = (replicasPath && numberAt(object, ...replicasPath)) ?? 0;
  if (replicas >= 0 && replicas <= MOST_REPLICAS) return;
  const hint = `the nearest legal value is ${replicas < 0 ? 0 : MOST_REPLICAS}`;
  faults.push(fault(rules.bounds, replicasPath!, `must be from 0 to ${MOST_REPLICAS}, got ${replicas}`, hint));
}

function duplicatesIn({ shape }: Schema, object: Manifest): Fault[] {
  const duplicates: Fault[] = [];
  findDuplicates(object, shape, [], duplicates);
  return duplicates;
}
