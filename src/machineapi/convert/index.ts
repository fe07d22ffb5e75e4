import { MACHINE_SET_LABEL, PAUSED_ANNOTATION, ROLE_LABEL } from '../api/keys';
import { CLUSTER_AUTOSCALER, CONTROL_PLANE_MACHINE_SET, MACHINE, MACHINE_AUTOSCALER, MACHINE_HEALTH_CHECK, MACHINE_SET } from '../api/kinds';
import { CONTROL_PLANE_LAYOUT, FAILURE_DOMAINS } from '../api/machine-spec';
import { ScaleDown } from '../cluster-autoscaler';
import { warningOnControlPlane, writtenOnMachine, writtenOnSet } from './adoption';
import { spreadFrom } from './failure-domains';
import { computeFrom, infrastructureIdOf, nodeOptionsFrom, providerFrom, templateMetadataFrom } from './machine';
import { complete, durationAt, machineapi, secondsAt, stringsNamed, switchAt } from './reading';
import { providerKindOf, tidyMachine } from './tidy';
import { ConvertContext, Converter } from '../../convert/converter';
import { enumMember, optional, symbolic } from '../../convert/expression';
import { Size, listFrom, selectorFrom, sizeFromCount, stringsFrom } from '../../convert/values';
import * as references from '../../core/references';
import { Json, JsonMap, at, booleanAt, jsonEqual, mapAt, numberAt, stringAt } from '../../manifest/json';
import { Manifest, annotationOf, identify } from '../../manifest/manifest';
import { parseQuantity } from '../../manifest/quantity';
import { selectorTerms } from '../../manifest/selector';
import { MachineHealthCheckProps, MaxUnhealthy } from '../machine-health-check';
import { IMachineSet, MachineSet } from '../machine-set';
import { selectorOfSets } from '../machine-template';

const ObjectRef = symbolic('ObjectRef', references.ObjectRef);

const machine: Converter = {
  kind: MACHINE,
  writtenInExport: writtenOnMachine,
  preferredId: withoutInfrastructureId,
  tidy: tidyMachine,
  convert(manifest, context) {
    const props = computeFrom(manifest, context);
    return props && new machineapi.Machine(context.scope, context.id, { ...props, providerId: stringAt(manifest, 'spec', 'providerID') });
  },
};

const machineSet: Converter = {
  kind: MACHINE_SET,
  writtenInExport: writtenOnSet,
  preferredId: withoutInfrastructureId,
  tidy: tidyMachine,
  convert(manifest, context) {
    const props = computeFrom(manifest, context);
    const { spec } = manifest;
    return props && new machineapi.MachineSet(context.scope, context.id, {
      ...props,
      ...templateMetadataFrom(manifest),
      replicas: numberAt(spec, 'replicas'),
      deletePolicy: enumMember(machineapi.DeletePolicy, at(spec, 'deletePolicy')),
      minReady: secondsAt(spec, 'minReadySeconds'),
      selector: optional(selectorFrom(at(spec, 'selector'))),
      clusterLabel: optional(false),
    });
  },
};

const controlPlane: Converter = {
  kind: CONTROL_PLANE_MACHINE_SET,
  warningOn: warningOnControlPlane,
  preferredId: () => 'ControlPlane',
  tidy: tidyMachine,
  convert(manifest, context) {
    const read = providerFrom(manifest, context);
    const infrastructureId = infrastructureIdOf(manifest);
    if (!read || infrastructureId === undefined) return undefined;
    const { spec } = manifest;
    return new machineapi.ControlPlaneMachineSet(context.scope, context.id, {
      infrastructureId,
      provider: read.provider,
      ...spreadFrom(at(manifest, ...FAILURE_DOMAINS), providerKindOf(at(manifest, ...CONTROL_PLANE_LAYOUT.value))),
      state: enumMember(machineapi.ControlPlaneState, at(spec, 'state')),
      strategy: enumMember(machineapi.ControlPlaneStrategy, at(spec, 'strategy', 'type')),
      replicas: numberAt(spec, 'replicas'),
      machineNamePrefix: stringAt(spec, 'machineNamePrefix'),
      ...nodeOptionsFrom(at(manifest, ...CONTROL_PLANE_LAYOUT.spec)),
      ...templateMetadataFrom(manifest),
      selector: optional(selectorFrom(at(spec, 'selector'))),
      clusterLabel: optional(false),
      pruneGuard: optional(false),
    });
  },
};

const healthCheck: Converter = {
  kind: MACHINE_HEALTH_CHECK,
  convert(manifest, context) {
    const { spec } = manifest;
    const template = stringsNamed(at(spec, 'remediationTemplate'), 'apiVersion', 'kind', 'name');
    return new machineapi.MachineHealthCheck(context.scope, context.id, {
      ...coverageFrom(manifest, context),
      unhealthyConditions: optional(listFrom(at(spec, 'unhealthyConditions'), condition => complete({
        type: stringAt(condition, 'type'),
        status: enumMember(machineapi.NodeConditionStatus, at(condition, 'status')),
        timeout: durationAt(condition, 'timeout'),
      }, 'type', 'status', 'timeout')) ?? []),
      // Always stated, because the default follows the size of the sets.
      maxUnhealthy: maxUnhealthyFrom(at(spec, 'maxUnhealthy')),
      nodeStartupTimeout: durationAt(spec, 'nodeStartupTimeout'),
      remediationTemplate: template && ObjectRef.fromAttributes({ ...template, namespace: stringAt(spec, 'remediationTemplate', 'namespace') }),
      paused: annotationOf(manifest, PAUSED_ANNOTATION) === '' || undefined,
    });
  },
};

const machineAutoscaler: Converter = {
  kind: MACHINE_AUTOSCALER,
  preferredId: manifest => `${identify(manifest).name}-autoscaler`,
  convert(manifest, context) {
    const { spec } = manifest;
    const target = stringAt(spec, 'scaleTargetRef', 'name');
    const range = complete({ minReplicas: numberAt(spec, 'minReplicas'), maxReplicas: numberAt(spec, 'maxReplicas') }, 'minReplicas', 'maxReplicas');
    if (target === undefined || !range) return undefined;
    return new machineapi.MachineAutoscaler(context.scope, context.id, { machineSet: setNamed(target, manifest, context), ...range });
  },
};

const clusterAutoscaler: Converter = {
  kind: CLUSTER_AUTOSCALER,
  convert({ spec }, context) {
    const limits = at(spec, 'resourceLimits');
    const range = (of: Json | undefined): { min?: number; max?: number } => ({ min: numberAt(of, 'min'), max: numberAt(of, 'max') });
    const scaleDown = mapAt(spec, 'scaleDown');
    return new machineapi.ClusterAutoscaler(context.scope, context.id, optional({
      maxNodesTotal: numberAt(limits, 'maxNodesTotal'),
      cores: complete(range(at(limits, 'cores')), 'min', 'max'),
      memory: complete({ min: gibibytes(at(limits, 'memory', 'min')), max: gibibytes(at(limits, 'memory', 'max')) }, 'min', 'max'),
      gpus: listFrom(at(limits, 'gpus'), gpu => complete({ type: stringAt(gpu, 'type'), ...range(gpu) }, 'type', 'min', 'max')),
      scaleDown: scaleDown && scaleDownFrom(scaleDown),
      newPodScaleUpDelay: durationAt(spec, 'scaleUp', 'newPodScaleUpDelay'),
      balanceSimilarNodeGroups: booleanAt(spec, 'balanceSimilarNodeGroups'),
      balancingIgnoredLabels: stringsFrom(at(spec, 'balancingIgnoredLabels')),
      expanders: listFrom(at(spec, 'expanders'), expander => enumMember(machineapi.Expander, expander)),
      ignoreDaemonsetsUtilization: booleanAt(spec, 'ignoreDaemonsetsUtilization'),
      skipNodesWithLocalStorage: booleanAt(spec, 'skipNodesWithLocalStorage'),
      maxNodeProvisionTime: durationAt(spec, 'maxNodeProvisionTime'),
      maxPodGracePeriod: secondsAt(spec, 'maxPodGracePeriod'),
      podPriorityThreshold: numberAt(spec, 'podPriorityThreshold'),
      logVerbosity: numberAt(spec, 'logVerbosity'),
    }));
  },
};

export const CONVERTERS: readonly Converter[] = [machine, machineSet, controlPlane, healthCheck, machineAutoscaler, clusterAutoscaler];

function withoutInfrastructureId(manifest: Manifest): string {
  const { name } = identify(manifest);
  const prefix = `${infrastructureIdOf(manifest)}-`;
  return name.startsWith(prefix) ? name.slice(prefix.length) : name;
}

function setNamed(name: string, referrer: Manifest, context: ConvertContext): IMachineSet {
  return context.resource<MachineSet>(MACHINE_SET, name, identify(referrer).namespace) ?? machineapi.MachineSet.fromMachineSetName(name);
}

/** Sets or a role, if that gives the very selector of the check. */
function coverageFrom(check: Manifest, context: ConvertContext): MachineHealthCheckProps {
  const selector = at(check, 'spec', 'selector');
  const names = stringsFrom([...selectorTerms(selector).find(term => term.key === MACHINE_SET_LABEL)?.values ?? []]);
  if (names && jsonEqual(selector, selectorOfSets(names) as JsonMap)) return { machineSets: names.map(name => setNamed(name, check, context)) };
  const role = stringAt(selector, 'matchLabels', ROLE_LABEL);
  return role !== undefined && jsonEqual(selector, { matchLabels: { [ROLE_LABEL]: role } }) ? { role } : { selector: selectorFrom(selector) ?? {} };
}

function maxUnhealthyFrom(limit: Json | undefined): MaxUnhealthy {
  if (typeof limit === 'number') return machineapi.MaxUnhealthy.count(limit);
  const [, amount, percent] = /^(\d{1,9})(%?)$/.exec(stringAt(limit) ?? '') ?? [];
  return amount === undefined ? machineapi.MaxUnhealthy.unlimited() : machineapi.MaxUnhealthy[percent ? 'percent' : 'count'](Number(amount));
}

function scaleDownFrom(scaleDown: JsonMap): ScaleDown {
  const threshold = parseQuantity(scaleDown.utilizationThreshold);
  return {
    enabled: booleanAt(scaleDown, 'enabled'),
    delayAfterAdd: durationAt(scaleDown, 'delayAfterAdd'),
    delayAfterDelete: durationAt(scaleDown, 'delayAfterDelete'),
    delayAfterFailure: durationAt(scaleDown, 'delayAfterFailure'),
    unneededTime: durationAt(scaleDown, 'unneededTime'),
    utilizationThreshold: Number.isFinite(threshold) ? threshold : undefined,
    cordonNodeBeforeTerminating: switchAt(scaleDown, 'cordonNodeBeforeTerminating'),
  };
}

/** A lower limit is often zero, which other sizes never are. */
function gibibytes(count: Json | undefined): ReturnType<typeof sizeFromCount> {
  return count === 0 ? Size.gibibytes(0) : sizeFromCount(count, 'GiB');
}
