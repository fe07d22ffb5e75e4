import { FieldPath } from '../../../manifest/field-path';
import { Json, JsonMap, at, isMap, jsonEqual, leaves, listAt } from '../../../manifest/json';

export const CONFIG = ['spec', 'config'];
export const FILES = [...CONFIG, 'storage', 'files'];
export const UNITS = [...CONFIG, 'systemd', 'units'];
export const USERS = [...CONFIG, 'passwd', 'users'];

const LINKS = [...CONFIG, 'storage', 'links'];
const INSTALL_ONLY = [
  ...['disks', 'filesystems', 'raid', 'directories'].map(name => [...CONFIG, 'storage', name]),
  LINKS,
  [...CONFIG, 'passwd', 'groups'],
  [...CONFIG, 'kernelArguments'],
  ['spec', 'fips'],
];

/** A value, or undefined if it holds nothing but Go's empty values. */
export function filled(value: Json | undefined): Json | undefined {
  return [...leaves(value)].some(([, leaf]) => typeof leaf !== 'object' && leaf !== '' && leaf !== false) ? value : undefined;
}

/** A part of an Ignition config without its nulls, empty maps and empty lists, which the operator reads as unset. */
export function withoutEmpty(part: JsonMap): JsonMap {
  const pruned = (value: Json): Json => Array.isArray(value) ? value.map(pruned) : isMap(value) ? withoutEmpty(value) : value;
  return Object.fromEntries(Object.entries(part)
    .map(([key, value]) => [key, pruned(value ?? null)] as const)
    .filter(([, value]) => typeof value !== 'object' || Object.keys(value ?? {}).length > 0));
}

/** The sections that differ between two versions of a MachineConfig, and that only an installation can apply. Removing all links is allowed. */
export function irreconcilableChanges(before: Json | undefined, after: Json | undefined): FieldPath[] {
  return INSTALL_ONLY.filter(path => !jsonEqual(filled(at(before, ...path)), filled(at(after, ...path))))
    .filter(path => path !== LINKS || listAt(after, ...LINKS).length > 0);
}
