import { isLegacyDeployment } from './chart-fields';
import { CONTROLLER_DEPLOYMENT, CONTROLLER_REGISTRATION, EXTENSION } from './kinds';
import { SINCE } from './releases';
import { ClusterContext, GARDENER } from '../../manifest/cluster';
import { formatGoDuration, parseGoDuration } from '../../manifest/go-duration';
import { Json, JsonMap, at, changedAt, isMap, listAt, mapAt, stringAt } from '../../manifest/json';
import { isKind } from '../../manifest/kind';
import { Manifest } from '../../manifest/manifest';
import { Admission } from '../../validation/family';

export function withDefaults(object: Manifest, { cluster }: Pick<Admission, 'cluster'>): Manifest {
  if (isKind(object, CONTROLLER_REGISTRATION)) return changedAt(object, ['spec'], spec => defaultRegistration(spec, cluster));
  if (isKind(object, EXTENSION)) return changedAt(object, ['spec'], spec => defaultExtension(spec, cluster));
  const isHelm = isKind(object, CONTROLLER_DEPLOYMENT) && isLegacyDeployment(object) && object.type === 'helm';
  return isHelm ? changedAt(object, ['providerConfig'], config => respell(config, HELM_FIELDS)) : object;
}

/** pkg/apis/core/v1beta1/defaults_controllerregistration.go */
function defaultRegistration(spec: Json, cluster: ClusterContext): void {
  for (const resource of listAt(spec, 'resources').filter(isMap)) {
    normalize(resource, cluster);
    if (resource.kind === 'SelfHostedShootExposure' && cluster.has(GARDENER, SINCE.endpointUpdate)) resource.continuousEndpointUpdate ??= true;
    if (resource.kind !== 'Extension') continue;
    resource.clusterCompatibility ??= ['shoot'];
    resource.reconcileTimeout ??= '3m';
    const lifecycle = resource.lifecycle ??= {};
    if (isMap(lifecycle)) {
      lifecycle.reconcile ??= 'AfterKubeAPIServer';
      lifecycle.delete ??= 'BeforeKubeAPIServer';
      lifecycle.migrate ??= 'BeforeKubeAPIServer';
    }
  }
  const deployment = mapAt(spec, 'deployment');
  if (deployment) deployment.policy ??= 'OnDemand';
}

/** pkg/operator/webhook/defaulting/extension/handler.go */
function defaultExtension(spec: Json, cluster: ClusterContext): void {
  const controller = mapAt(spec, 'deployment', 'extension');
  for (const resource of fillItems(at(spec, 'resources'), { kind: '', type: '' })) {
    normalize(resource, cluster);
    fillStrings(resource.autoEnable);
    fillStrings(resource.clusterCompatibility);
    if (resource.kind === 'Extension' && listAt(resource, 'autoEnable').includes('shoot')) resource.clusterCompatibility ??= ['shoot'];
    if (resource.kind === 'Worker' && controller) controller.injectGardenKubeconfig ??= true;
  }
  for (const term of fillItems(at(controller, 'seedSelector', 'matchExpressions'), { key: '', operator: '' })) fillStrings(term.values);
  for (const entry of fillItems(at(spec, 'deployment', 'resources'), { name: '' })) fillItems([entry.resourceRef ??= {}], { kind: '', name: '' });
}

/** The webhook returns its Go struct before the schema is checked, so every null item and absent required field has its zero value by then. */
function fillItems(list: Json | undefined, zero: JsonMap): JsonMap[] {
  if (!Array.isArray(list)) return [];
  const items = list.map((_, index) => list[index] ??= {}).filter(isMap);
  for (const item of items) {
    for (const field in zero) item[field] ??= zero[field];
  }
  return items;
}

function fillStrings(list: Json | undefined): void {
  if (Array.isArray(list)) list.forEach((_, index) => list[index] ??= '');
}

/** The server stores a Go struct, so `5m` equals `5m0s` and an empty list equals none. */
function normalize(resource: JsonMap, cluster: ClusterContext): void {
  resource.primary ??= true;
  if (resource.kind === 'Extension' && resource.globallyEnabled === true && !cluster.has(GARDENER, SINCE.autoEnableOnly)) {
    const clusters = resource.autoEnable ??= [];
    if (Array.isArray(clusters) && !clusters.includes('shoot')) clusters.push('shoot');
  }
  for (const field of ['autoEnable', 'clusterCompatibility']) {
    const list = resource[field];
    if (Array.isArray(list) && list.length === 0) delete resource[field];
  }
  const millis = parseGoDuration(stringAt(resource, 'reconcileTimeout') ?? '');
  if (millis !== undefined && Number.isInteger(millis)) resource.reconcileTimeout = formatGoDuration(millis);
}

interface Fields {
  readonly [field: string]: Fields;
}

const HELM_FIELDS: Fields = {
  chart: {},
  values: {},
  ociRepository: { ref: {}, repository: {}, tag: {}, digest: {}, pullSecretRef: { name: {} }, caBundleSecretRef: { name: {} } },
};

/** The server reads the `providerConfig` of v1beta1 with Go's own decoder, which ignores the case of keys (pkg/apis/core/v1beta1/conversions.go). */
function respell(map: Json | undefined, fields: Fields): void {
  if (!isMap(map)) return;
  for (const field in fields) {
    for (const key of Object.keys(map).filter(written => written !== field && written.toLowerCase() === field.toLowerCase())) {
      map[field] ??= map[key];
      delete map[key];
    }
    respell(map[field], fields[field]);
  }
}
