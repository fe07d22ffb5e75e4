import * as api from '..';
import { convertApiServer } from './api-server';
import { Converter, WrittenField } from '../../convert/converter';
import { enumMember, optional, symbolic } from '../../convert/expression';
import { Duration, stringsFrom } from '../../convert/values';
import { at, booleanAt, mapAt, numberAt, stringAt } from '../../manifest/json';
import { Kind } from '../../manifest/kind';
import { Manifest } from '../../manifest/manifest';
import { suppressionReason } from '../../validation/suppression';
import { API_SERVER, ETCD, KUBE_API_SERVER, KUBE_CONTROLLER_MANAGER, KUBE_SCHEDULER } from '../api/kinds';
import { SERVICE_CA } from '../api/operator';

const openshift = symbolic('openshift', api);

/** The values that upstream documents as the same as an absent field. */
const UNSET = { failedRevisionLimit: 0, succeededRevisionLimit: 0, controlPlaneHardwareSpeed: '' };

function tidy(manifest: Manifest): void {
  const spec = mapAt(manifest, 'spec') ?? {};
  for (const [field, unset] of Object.entries(UNSET)) {
    if (spec[field] === unset) delete spec[field];
  }
}

/** The cluster version operator creates these objects from the release's manifests, with the annotations that select those. */
function writtenInExport(manifest: Manifest): WrittenField[] {
  return Object.keys(mapAt(manifest, 'metadata', 'annotations') ?? {})
    .filter(key => /^((include|exclude)\.)?release\.openshift\.io\//.test(key))
    .map(key => ({ path: ['metadata', 'annotations', key] }));
}

function converter(kind: Kind, convert: Converter['convert']): Converter {
  return { kind, convert, tidy, writtenInExport, clusterFields: [['spec', 'observedConfig']] };
}

function revisionLimit(limit: number | undefined): api.RevisionLimit | undefined {
  if (limit === -1) return openshift.RevisionLimit.UNLIMITED;
  return limit !== undefined && Number.isInteger(limit) && limit > 0 ? openshift.RevisionLimit.of(limit) : undefined;
}

/** The prop writes its reason to the object. Overrides that nobody has acknowledged go through the escape hatch, and keep their warning. */
function acknowledgedOverrides(manifest: Manifest): api.UnsupportedConfigOverrides | undefined {
  const config = mapAt(manifest, 'spec', 'unsupportedConfigOverrides');
  const reason = suppressionReason(manifest, 'openshift/overrides-set');
  return config && reason?.trim() ? { reason, config } : undefined;
}

/** The overrides of a KubeControllerManager, with well-formed flags in their typed prop. */
function overridesWithFlags(manifest: Manifest): api.KubeControllerManagerProps {
  const overrides = acknowledgedOverrides(manifest);
  const { extendedArguments, ...config } = overrides?.config ?? {};
  const flags = Object.values(mapAt(extendedArguments) ?? {});
  if (!overrides || flags.length === 0 || !flags.every(stringsFrom)) return {};
  return { unsupportedConfigOverrides: { reason: overrides.reason, config: optional(config) }, extendedArguments };
}

function operatorProps(manifest: Manifest): api.StaticPodOperatorProps {
  const spec = at(manifest, 'spec');
  return {
    managementState: enumMember(openshift.ManagementState, at(spec, 'managementState')),
    logLevel: enumMember(openshift.LogLevel, at(spec, 'logLevel')),
    operatorLogLevel: enumMember(openshift.LogLevel, at(spec, 'operatorLogLevel')),
    forceRedeploymentReason: stringAt(spec, 'forceRedeploymentReason'),
    failedRevisionLimit: revisionLimit(numberAt(spec, 'failedRevisionLimit')),
    succeededRevisionLimit: revisionLimit(numberAt(spec, 'succeededRevisionLimit')),
    unsupportedConfigOverrides: acknowledgedOverrides(manifest),
    pruneGuard: optional(false),
  };
}

export const CONVERTERS: readonly Converter[] = [
  converter(KUBE_CONTROLLER_MANAGER, (manifest, { scope, id }) => new openshift.KubeControllerManager(scope, id, optional({
    ...operatorProps(manifest),
    ...overridesWithFlags(manifest),
    serviceCa: booleanAt(manifest, ...SERVICE_CA) ? undefined : openshift.ServiceCa.LEAVE_UNCHANGED,
  }))),

  converter(KUBE_API_SERVER, (manifest, { scope, id }) => {
    const minutes = numberAt(manifest, 'spec', 'eventTTLMinutes') ?? -1;
    const eventTtl = minutes >= 0 ? Duration.minutes(minutes) : undefined;
    return new openshift.KubeApiServer(scope, id, optional({ ...operatorProps(manifest), eventTtl }));
  }),

  converter(KUBE_SCHEDULER, (manifest, { scope, id }) => new openshift.KubeScheduler(scope, id, optional(operatorProps(manifest)))),

  converter(ETCD, (manifest, { scope, id }) => new openshift.Etcd(scope, id, optional({
    ...operatorProps(manifest),
    controlPlaneHardwareSpeed: enumMember(openshift.HardwareSpeed, at(manifest, 'spec', 'controlPlaneHardwareSpeed')),
  }))),

  { kind: API_SERVER, convert: convertApiServer, writtenInExport },
];
