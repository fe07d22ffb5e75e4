import { FieldPath } from '../../manifest/field-path';
import { Json, JsonMap, at, isMap, mapAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';
import { SchemaNode } from '../../validation/schema/node';
import { MASTER_ROLE, ROLE_LABEL } from '../api/keys';
import { CONTROL_PLANE_MACHINE_SET } from '../api/kinds';
import { HOOK_LISTS, layoutOf } from '../api/machine-spec';
import { PROVIDER_KINDS, ProviderKind } from '../api/provider-kinds';
import { schemaOf } from '../api/value/schema';

/** Fields whose empty string, zero or empty list says something: upstream tests for their presence, or zero is a value like any other. */
const SIGNIFICANT_WHEN_EMPTY = new Set([
  'id', 'arn', 'filters', 'name', 'uuid', 'regex', 'value', 'deviceName', 'noDevice', 'throughputMib', 'placementGroupPartition', 'affinity',
  'allocationStrategy', 'confidentialCompute', 'provisioningModel', 'natRule', 'lun', 'maxPrice', 'deviceID', 'deviceProperties.deviceIndex',
]);

/** The installer writes these empty, and the AWS provider tests them for text. */
const UNSET_WHEN_EMPTY = new Set(['kmsKey.id', 'kmsKey.arn']);

/** The structs for which empty means absent. For any other, such as `spotMarketOptions`, being there may be the switch. */
const NEEDLESS_STRUCTS = new Set([
  'metadata', 'metadataServiceOptions', 'ebs.kmsKey', 'placement', 'subnet', 'diagnostics', 'diskSettings', 'securityProfile', 'settings',
  'securityProfile.diskEncryptionSet', 'managedDisk', 'shieldedInstanceConfig', 'network', 'project',
]);

export function providerKindOf(value: Json | undefined): ProviderKind | undefined {
  return PROVIDER_KINDS.find(provider => provider.kind === at(value, 'kind'));
}

/** Removes what the cluster reads as unset from an object that describes a machine. */
export function tidyMachine(manifest: Manifest): void {
  const { template, labels, spec, value: valuePath } = layoutOf(manifest);
  const emptiable: FieldPath[] = [
    ...[[], template, spec].flatMap(parent => ['labels', 'annotations'].map(map => [...parent, 'metadata', map])),
    ...HOOK_LISTS.map(list => [...spec, 'lifecycleHooks', list]),
    ...['metadata', 'lifecycleHooks', 'taints'].map(field => [...spec, field]),
  ];
  for (const path of emptiable) {
    if (isEmptyContainer(at(manifest, ...path))) delete mapAt(manifest, ...path.slice(0, -1))![path[path.length - 1]];
  }

  // The control plane's operator compares its set with each of its Machines, and replaces one that differs by as little as an empty pointer field.
  if (manifest.kind === CONTROL_PLANE_MACHINE_SET.kind || at(manifest, ...labels, ROLE_LABEL) === MASTER_ROLE) return;
  const value = mapAt(manifest, ...valuePath);
  const kind = providerKindOf(value);
  if (value && kind) tidyValue(value, kind);
}

/** Removes what a provider reads as unset. Unknown keys stay, as do `false`, the items of lists and the entries of maps. */
export function tidyValue(value: JsonMap, kind: ProviderKind): void {
  tidyStruct(value, schemaOf(kind).properties!, '');
}

function tidyStruct(struct: JsonMap, fields: Record<string, SchemaNode>, ownName: string): void {
  const keys = Object.keys(struct);
  for (const key of keys.filter(name => Object.hasOwn(fields, name))) {
    // Keys match without regard to case, so removing one could wake another.
    if (keys.some(other => other !== key && other.toLowerCase() === key.toLowerCase())) continue;
    if (isUnset(struct[key], fields[key], key, `${ownName}.${key}`)) delete struct[key];
  }
}

/** Tidies below a field first, since that may leave it empty. */
function isUnset(found: Json | undefined, node: SchemaNode, name: string, qualifiedName: string): boolean {
  if (found === null) return true;
  const isIn = (names: Set<string>): boolean => names.has(name) || names.has(qualifiedName);
  if (node.properties) {
    if (!isMap(found)) return false;
    tidyStruct(found, node.properties, name);
    return isEmptyContainer(found) && isIn(NEEDLESS_STRUCTS);
  }
  if (node.items?.properties && Array.isArray(found)) {
    for (const item of found.filter(isMap)) tidyStruct(item, node.items.properties, name);
  }
  return isZero(found, node) && (isIn(UNSET_WHEN_EMPTY) || !isIn(SIGNIFICANT_WHEN_EMPTY));
}

/** A zero of the wrong type is not unset: the webhook refuses it, or reads it as the text "0". */
function isZero(found: Json | undefined, { type }: SchemaNode): boolean {
  switch (type) {
    case 'string': return found === '';
    case 'integer': return found === 0;
    case 'array': return Array.isArray(found) && found.length === 0;
    case 'object': return isMap(found) && isEmptyContainer(found);
    default: return false;
  }
}

function isEmptyContainer(value: Json | undefined): boolean {
  return typeof value === 'object' && Object.keys(value ?? {}).length === 0;
}
