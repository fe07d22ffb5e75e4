import * as api from '..';
import { ConvertContext, Converter, WrittenField } from '../../convert/converter';
import { enumMember, optional, symbolic } from '../../convert/expression';
import { tlsProfileFrom } from '../../convert/tls-profile';
import { listFrom, selectorFrom, sizeFromQuantity, stringsFrom } from '../../convert/values';
import { Json, at, booleanAt, isMap, jsonEqual, listAt, mapAt, numberAt, stringAt } from '../../manifest/json';
import { Manifest, annotationOf, labelsOf } from '../../manifest/manifest';
import { decodeDataUrl, encodeDataUrl, prefixOf, textOf } from '../api/ignition/data-url';
import { CONFIG, FILES, UNITS, USERS, withoutEmpty } from '../api/ignition/sections';
import { CONTAINER_RUNTIME_CONFIG, KUBELET_CONFIG, MACHINE_CONFIG, MACHINE_CONFIG_POOL } from '../api/kinds';
import { POOL_LABEL_PREFIX, POOL_SELECTOR, poolNamedBy } from '../api/pools';

const machineconfig = symbolic('machineconfig', api);

function poolFrom(name: string, context: ConvertContext): api.IMachineConfigPool {
  const { MachineConfigPool } = machineconfig;
  return context.resource<api.MachineConfigPool>(MACHINE_CONFIG_POOL, name)
    ?? (name === 'worker' ? MachineConfigPool.WORKER : name === 'master' ? MachineConfigPool.MASTER : MachineConfigPool.fromPoolName(name));
}

function selectionOf(manifest: Manifest, context: ConvertContext): api.PoolSelection {
  const [name, selector] = [poolNamedBy(manifest), at(manifest, ...POOL_SELECTOR)];
  const isUsual = name !== undefined && jsonEqual(selector, { matchLabels: { [POOL_LABEL_PREFIX + name]: '' } });
  return isUsual ? { pool: poolFrom(name, context) } : { poolSelector: selectorFrom(selector) };
}

/** Any change to a file's URL reboots the nodes. So the contents become text only if they encode to the very same URL. */
function contentsFrom(file: Json, source: string): Partial<api.NodeFile> {
  const [bytes, prefix] = [decodeDataUrl(source), prefixOf(source)];
  if (!bytes || at(file, 'contents', 'compression') || encodeDataUrl(bytes, prefix) !== source) return { source };
  const contents = textOf(bytes);
  return { ...contents === undefined ? { base64: bytes.toString('base64') } : { contents }, urlPrefix: optional(prefix) };
}

function fileFrom(file: Json): api.NodeFile | undefined {
  const [path, source] = [stringAt(file, 'path'), stringAt(file, 'contents', 'source')];
  return path === undefined || source === undefined ? undefined : {
    path,
    ...contentsFrom(file, source),
    compression: stringAt(file, 'contents', 'compression'),
    mode: numberAt(file, 'mode'),
    user: stringAt(file, 'user', 'name'),
    group: stringAt(file, 'group', 'name'),
    overwrite: booleanAt(file, 'overwrite'),
  };
}

function unitFrom(unit: Json): api.SystemdUnit | undefined {
  const name = stringAt(unit, 'name');
  const dropins = listFrom(at(unit, 'dropins'), dropin => {
    const [file, contents] = [stringAt(dropin, 'name'), stringAt(dropin, 'contents')];
    return file === undefined || contents === undefined ? undefined : { name: file, contents };
  });
  if (name === undefined) return undefined;
  return { name, enabled: booleanAt(unit, 'enabled'), mask: booleanAt(unit, 'mask'), contents: stringAt(unit, 'contents'), dropins };
}

/** Removes what Go's tools and Ignition 2 leave behind. The rendered config stays the same, so no node reboots. */
function tidyMachineConfig(manifest: Manifest): void {
  const spec = mapAt(manifest, 'spec') ?? {};
  for (const [field, value] of Object.entries(spec)) {
    if ([null, false, '', []].some(empty => jsonEqual(value, empty))) delete spec[field];
  }
  if (isMap(spec.config)) spec.config = withoutEmpty(spec.config);
  if (!stringAt(spec.config, 'ignition', 'version')?.startsWith('3.')) return;
  for (const file of listAt(manifest, ...FILES)) {
    if (isMap(file) && file.filesystem === 'root') delete file.filesystem;
  }
}

/** A size whose prop would write the same text. A change of spelling would reboot the nodes too. */
function exactSize(quantity: Json | undefined): ReturnType<typeof sizeFromQuantity> {
  const isCanonical = typeof quantity === 'string' && /^[1-9]\d*[KMGT]i$/.test(quantity) && parseInt(quantity) % 1024 !== 0;
  return isCanonical ? sizeFromQuantity(quantity) : undefined;
}

function kubeletProps(manifest: Manifest): api.KubeletConfigProps {
  const fields = mapAt(manifest, 'spec', 'kubeletConfig') ?? {};
  const reserved = {
    'cpu': stringAt(fields, 'systemReserved', 'cpu'),
    'memory': exactSize(at(fields, 'systemReserved', 'memory')),
    'ephemeral-storage': exactSize(at(fields, 'systemReserved', 'ephemeral-storage')),
  };
  const resources = Object.keys(mapAt(fields, 'systemReserved') ?? {});
  const isTyped = resources.length > 0 && resources.length === Object.values(reserved).filter(value => value !== undefined).length;
  const typed = {
    maxPods: numberAt(fields, 'maxPods'),
    podPidsLimit: numberAt(fields, 'podPidsLimit'),
    containerLogMaxSize: exactSize(fields.containerLogMaxSize),
    cpuManagerPolicy: enumMember(machineconfig.CpuManagerPolicy, fields.cpuManagerPolicy),
    topologyManagerPolicy: enumMember(machineconfig.TopologyManagerPolicy, fields.topologyManagerPolicy),
    systemReserved: isTyped ? { cpu: reserved.cpu, memory: reserved.memory, ephemeralStorage: reserved['ephemeral-storage'] } : undefined,
  };
  const taken = Object.entries(typed).flatMap(([field, value]) => value === undefined ? [] : field);
  return { ...typed, settings: optional(Object.fromEntries(Object.entries(fields).filter(([field]) => !taken.includes(field)))) };
}

/** The operator notes here which of the pool's generated MachineConfigs is this object's. */
function writtenOnGenerator(): WrittenField[] {
  return [{ path: ['metadata', 'annotations', 'machineconfiguration.openshift.io/mc-name-suffix'] }];
}

export const CONVERTERS: readonly Converter[] = [
  {
    kind: MACHINE_CONFIG_POOL,
    writtenInExport: () => [{ path: ['spec', 'configuration'], ifApplied: 'the operator computes spec.configuration, so the program leaves it out' }],
    convert(manifest, { scope, id }) {
      const spec = at(manifest, 'spec');
      const percent = /^(\d+)%$/.exec(stringAt(spec, 'maxUnavailable') ?? '')?.[1];
      return new machineconfig.MachineConfigPool(scope, id, optional({
        nodeSelector: optional(selectorFrom(at(spec, 'nodeSelector'))),
        roles: optional(stringsFrom(at(spec, 'machineConfigSelector', 'matchExpressions', 0, 'values'))),
        maxUnavailable: numberAt(spec, 'maxUnavailable'),
        maxUnavailablePercent: percent === undefined ? undefined : Number(percent),
        paused: booleanAt(spec, 'paused'),
        poolLabel: optional(Object.hasOwn(labelsOf(manifest), POOL_LABEL_PREFIX + stringAt(manifest, 'metadata', 'name'))),
        defaultSelectors: optional(['nodeSelector', 'machineConfigSelector'].some(field => at(spec, field) !== undefined)),
        pruneGuard: optional(annotationOf(manifest, 'kustomize.toolkit.fluxcd.io/prune') === 'disabled'),
      }));
    },
  },
  {
    kind: MACHINE_CONFIG,
    tidy: tidyMachineConfig,
    warningOn: manifest => annotationOf(manifest, 'machineconfiguration.openshift.io/generated-by-controller-version') === undefined
      ? undefined
      : 'the operator generates it, and a copy in Git would block the next upgrade; remove it from the program',
    convert(manifest, context) {
      const role = poolNamedBy(manifest);
      const core = listAt(manifest, ...USERS).find(user => at(user, 'name') === 'core');
      return role === undefined ? undefined : new machineconfig.MachineConfig(context.scope, context.id, {
        pool: poolFrom(role, context),
        ignitionVersion: optional(stringAt(manifest, ...CONFIG, 'ignition', 'version')),
        files: listFrom(at(manifest, ...FILES), fileFrom),
        units: listFrom(at(manifest, ...UNITS), unitFrom),
        sshAuthorizedKeys: stringsFrom(at(core, 'sshAuthorizedKeys')),
        passwordHash: stringAt(core, 'passwordHash'),
        kernelArguments: stringsFrom(at(manifest, 'spec', 'kernelArguments')),
        kernelType: enumMember(machineconfig.KernelType, at(manifest, 'spec', 'kernelType')),
        extensions: stringsFrom(at(manifest, 'spec', 'extensions')),
        osImageUrl: stringAt(manifest, 'spec', 'osImageURL'),
        fips: booleanAt(manifest, 'spec', 'fips'),
      });
    },
  },
  {
    kind: KUBELET_CONFIG,
    writtenInExport: writtenOnGenerator,
    convert: (manifest, context) => new machineconfig.KubeletConfig(context.scope, context.id, {
      ...selectionOf(manifest, context),
      ...kubeletProps(manifest),
      autoSizingReserved: booleanAt(manifest, 'spec', 'autoSizingReserved'),
      logLevel: numberAt(manifest, 'spec', 'logLevel'),
      tlsSecurityProfile: tlsProfileFrom(at(manifest, 'spec', 'tlsSecurityProfile')),
    }),
  },
  {
    kind: CONTAINER_RUNTIME_CONFIG,
    writtenInExport: writtenOnGenerator,
    convert(manifest, context) {
      const settings = at(manifest, 'spec', 'containerRuntimeConfig');
      return new machineconfig.ContainerRuntimeConfig(context.scope, context.id, {
        ...selectionOf(manifest, context),
        defaultRuntime: enumMember(machineconfig.ContainerRuntime, at(settings, 'defaultRuntime')),
        logLevel: enumMember(machineconfig.RuntimeLogLevel, at(settings, 'logLevel')),
        overlaySize: exactSize(at(settings, 'overlaySize')),
        pidsLimit: numberAt(settings, 'pidsLimit'),
        logSizeMax: stringAt(settings, 'logSizeMax'),
      });
    },
  },
];
