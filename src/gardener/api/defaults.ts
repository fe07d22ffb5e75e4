import { CONTROLLER_REGISTRATION, EXTENSION } from './kinds';
import { formatGoDuration, parseGoDuration } from '../../manifest/go-duration';
import { JsonMap, isMap, listAt, mapAt, stringAt } from '../../manifest/json';
import { isKind } from '../../manifest/kind';
import { Manifest } from '../../manifest/manifest';

export function applyDefaults(object: Manifest): void {
  const resources = listAt(object, 'spec', 'resources').filter(isMap);
  if (isKind(object, CONTROLLER_REGISTRATION)) defaultRegistration(object, resources);
  if (isKind(object, EXTENSION)) defaultExtension(object, resources);
}

/** pkg/apis/core/v1beta1/defaults_controllerregistration.go */
function defaultRegistration(registration: Manifest, resources: readonly JsonMap[]): void {
  for (const resource of resources) {
    normalize(resource);
    if (resource.kind === 'SelfHostedShootExposure') resource.continuousEndpointUpdate ??= true;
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
  const deployment = mapAt(registration, 'spec', 'deployment');
  if (deployment) deployment.policy ??= 'OnDemand';
}

/** pkg/operator/webhook/defaulting/extension/handler.go */
function defaultExtension(extension: Manifest, resources: readonly JsonMap[]): void {
  const controller = mapAt(extension, 'spec', 'deployment', 'extension');
  for (const resource of resources) {
    normalize(resource);
    if (resource.kind === 'Extension' && listAt(resource, 'autoEnable').includes('shoot')) resource.clusterCompatibility ??= ['shoot'];
    if (resource.kind === 'Worker' && controller) controller.injectGardenKubeconfig ??= true;
  }
}

/** The server stores a Go struct, so `5m` equals `5m0s` and an empty list equals none. */
function normalize(resource: JsonMap): void {
  resource.primary ??= true;
  for (const field of ['autoEnable', 'clusterCompatibility']) {
    const list = resource[field];
    if (Array.isArray(list) && list.length === 0) delete resource[field];
  }
  const millis = parseGoDuration(stringAt(resource, 'reconcileTimeout') ?? '');
  if (millis !== undefined && Number.isInteger(millis)) resource.reconcileTimeout = formatGoDuration(millis);
}
