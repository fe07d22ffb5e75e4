import { complete, machineapi, stringsNamed } from './reading';
import { providerKindOf, tidyValue } from './tidy';
import { ConvertContext } from '../../convert/converter';
import { enumMember, optional } from '../../convert/expression';
import { listFrom, stringMapFrom } from '../../convert/values';
import { Json, at, cloneJson, jsonEqual, listAt, mapAt, stringAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';
import { CLUSTER_LABEL, MACHINE_API_NAMESPACE, ROLE_LABEL } from '../api/keys';
import { layoutOf } from '../api/machine-spec';
import { LifecycleHook, MachineOptions, Taint } from '../machine-options';
import { INFRA_LABEL, MachineDescription } from '../machine-template';
import { Provider } from '../provider';
import { ReadValue, readValue } from '../providers/platform';

/** A provider, and what its value says about the machine that the provider's props do not. */
interface ReadProvider extends Omit<ReadValue, 'props'> {
  readonly provider: Provider;
}

export function infrastructureIdOf(manifest: Manifest): string | undefined {
  return stringAt(manifest, ...layoutOf(manifest).labels, CLUSTER_LABEL) ?? stringAt(manifest, 'metadata', 'labels', CLUSTER_LABEL);
}

/** Undefined for an object without a provider value. */
export function providerFrom(manifest: Manifest, context: ConvertContext): ReadProvider | undefined {
  const written = mapAt(manifest, ...layoutOf(manifest).value);
  const kind = providerKindOf(written);
  if (!written || !kind) return written && { provider: machineapi.Provider.raw(written) };

  // An installer's leftovers belong in the escape hatch, where they are easy to see and to delete.
  const value = cloneJson(written);
  tidyValue(value, kind);
  const platform = Provider._platformOf(kind);
  const { props, ...site } = readValue(platform, value, infrastructureIdOf(manifest), name => context.secretRef(name, MACHINE_API_NAMESPACE));
  return { ...site, provider: Reflect.get(machineapi.Provider, platform.factory)(props) };
}

/** The labels and annotations of a set's template. */
export function templateMetadataFrom(manifest: Manifest): Partial<MachineOptions> {
  const metadata = at(manifest, ...layoutOf(manifest).template, 'metadata');
  const labels = stringMapFrom(at(metadata, 'labels'));
  return {
    machineLabels: optional(labels && Object.fromEntries(Object.entries(labels).map(([key, value]) => [key, optional(value)!]))),
    machineAnnotations: stringMapFrom(at(metadata, 'annotations')),
  };
}

/** @param spec a machine's spec */
export function nodeOptionsFrom(spec: Json | undefined): Partial<MachineOptions> {
  const hooks = (list: string): LifecycleHook[] | undefined => listFrom(at(spec, 'lifecycleHooks', list), hook => stringsNamed(hook, 'name', 'owner'));
  return {
    standardLabels: optional(false),
    nodeLabels: stringMapFrom(at(spec, 'metadata', 'labels')),
    nodeAnnotations: stringMapFrom(at(spec, 'metadata', 'annotations')),
    taints: listFrom(at(spec, 'taints'), taintFrom),
    preDrainHooks: hooks('preDrain'),
    preTerminateHooks: hooks('preTerminate'),
  };
}

/** The props that a Machine and a MachineSet share. */
export function computeFrom(manifest: Manifest, context: ConvertContext): MachineDescription | undefined {
  const read = providerFrom(manifest, context);
  if (!read) return undefined;
  const layout = layoutOf(manifest);
  const spec = at(manifest, ...layout.spec);
  const role = stringAt(manifest, ...layout.labels, ROLE_LABEL);
  return {
    infrastructureId: infrastructureIdOf(manifest),
    zone: read.zone,
    role: role === 'worker' ? undefined : role,
    spot: read.spot || undefined,
    provider: read.provider,
    ...nodeOptionsFrom(spec),
    ...role === 'infra' && infraFrom(spec),
  };
}

/** `infra: true` in place of the label and the taint that it stands for. */
function infraFrom(spec: Json | undefined): Partial<MachineDescription> | undefined {
  const { [INFRA_LABEL]: label, ...nodeLabels } = stringMapFrom(at(spec, 'metadata', 'labels')) ?? {};
  const [first, ...taints] = listAt(spec, 'taints');
  if (label !== '' || !jsonEqual(first, { key: INFRA_LABEL, effect: 'NoSchedule' })) return undefined;
  return { role: undefined, infra: true, nodeLabels: optional(nodeLabels), taints: optional(listFrom(taints, taintFrom)) };
}

function taintFrom(taint: Json): Taint | undefined {
  const effect = enumMember(machineapi.TaintEffect, at(taint, 'effect'));
  return complete({ key: stringAt(taint, 'key'), value: stringAt(taint, 'value'), effect }, 'key', 'effect');
}
