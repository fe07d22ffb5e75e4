import * as api from '..';
import { ConvertContext, Converter } from '../../convert/converter';
import { enumMember, optional, symbolic } from '../../convert/expression';
import { durationFrom, listFrom, selectorFrom } from '../../convert/values';
import { SecretRef } from '../../core/references';
import { Json, at, booleanAt, isMap, listAt, mapAt, stringAt } from '../../manifest/json';
import { Manifest, annotationOf, labelsOf } from '../../manifest/manifest';
import { isLegacyDeployment, layoutOf, referencesOf, repositoriesOf } from '../api/chart-fields';
import { CONTROLLER_DEPLOYMENT, CONTROLLER_INSTALLATION, CONTROLLER_REGISTRATION, EXTENSION } from '../api/kinds';
import { nameOf } from '../api/registration';
import { GARDEN_NAMESPACE, POD_SECURITY_ANNOTATION, RESOURCE_KINDS, ROLE_LABEL } from '../api/vocabulary';

const gardener = symbolic('gardener', api);

function ociChartFrom(oci: Json | undefined, { secretRef }: ConvertContext): api.HelmChart | undefined {
  const secretAt = (field: string): SecretRef | undefined => {
    const name = stringAt(oci, field, 'name');
    return name === undefined ? undefined : secretRef(name, GARDEN_NAMESPACE);
  };
  const access = { pullSecret: secretAt('pullSecretRef'), caBundleSecret: secretAt('caBundleSecretRef') };
  const ref = stringAt(oci, 'ref');
  if (ref !== undefined) return gardener.HelmChart.fromOci(ref, access.pullSecret ?? access.caBundleSecret ? access : undefined);

  const repository = stringAt(oci, 'repository');
  if (repository === undefined) return undefined;
  return gardener.HelmChart.fromRepository(repository, { tag: stringAt(oci, 'tag'), digest: stringAt(oci, 'digest'), ...access });
}

/** The props for the Secrets and ConfigMaps that a manifest's charts use. Aliases stay as written, since a `ChartValue` would invent its own. */
function referenceProps(manifest: Manifest, context: ConvertContext): Pick<api.ChartOptions, 'referencedResources' | 'labelReferences'> {
  const { references } = layoutOf(manifest);
  const referencedResources = listFrom(references && at(manifest, ...references), entry => {
    const alias = stringAt(entry, 'name');
    const [apiVersion, kind, name] = ['apiVersion', 'kind', 'name'].map(field => stringAt(entry, 'resourceRef', field));
    if (alias === undefined || !apiVersion || !kind || !name) return undefined;
    return { name: alias, resourceRef: context.objectRef({ apiVersion, kind, name, namespace: GARDEN_NAMESPACE }) };
  });
  return { referencedResources, labelReferences: hasUnlabelledReference(manifest, context) ? false : undefined };
}

/** The constructs put a role label on each Secret or ConfigMap that they use. A trial render covers one object only, so it would miss that label. */
function hasUnlabelledReference(manifest: Manifest, context: ConvertContext): boolean {
  const secrets = repositoriesOf(manifest)
    .flatMap(({ value }) => ['pullSecretRef', 'caBundleSecretRef'].map(field => ({ kind: 'Secret', name: at(value, field, 'name') })));
  return [...secrets, ...referencesOf(manifest).map(({ value }) => at(value, 'resourceRef'))].some(reference => {
    const target = context.manifest({ group: '', kind: stringAt(reference, 'kind') ?? '' }, stringAt(reference, 'name') ?? '', GARDEN_NAMESPACE);
    return target !== undefined && labelsOf(target)[ROLE_LABEL] === undefined;
  });
}

type PlainFactory = Exclude<keyof typeof api.ExtensionResource, 'prototype' | 'provider'>;

function resourceFrom(entry: Json): api.ExtensionResource | undefined {
  const [kind = '', type] = [stringAt(entry, 'kind'), stringAt(entry, 'type')];
  if (type === undefined || !RESOURCE_KINDS.includes(kind)) return undefined;
  const primary = booleanAt(entry, 'primary');

  if (kind === 'Extension') {
    const clusterTypes = (field: string): api.ClusterType[] | undefined => listFrom(at(entry, field), item => enumMember(gardener.ClusterType, item));
    const step = (name: string): api.LifecycleStrategy | undefined => enumMember(gardener.LifecycleStrategy, at(entry, 'lifecycle', name));
    return gardener.ExtensionResource.extension(type, optional({
      primary,
      autoEnable: clusterTypes('autoEnable'),
      clusterCompatibility: optional(clusterTypes('clusterCompatibility') ?? []),
      reconcileTimeout: durationFrom(at(entry, 'reconcileTimeout')),
      lifecycle: isMap(at(entry, 'lifecycle')) ? { reconcile: step('reconcile'), delete: step('delete'), migrate: step('migrate') } : undefined,
      workerlessSupported: booleanAt(entry, 'workerlessSupported'),
    }));
  }
  if (kind === 'SelfHostedShootExposure') {
    return gardener.ExtensionResource.selfHostedShootExposure(type, optional({ primary, continuousEndpointUpdate: booleanAt(entry, 'continuousEndpointUpdate') }));
  }
  const factory = kind.replace(/^(DNS|.)/, initial => initial.toLowerCase()) as PlainFactory;
  return gardener.ExtensionResource[factory](type, primary === undefined ? undefined : { primary });
}

/** @param deployment the map that holds the policy and the selector */
function registrationProps(manifest: Manifest, deployment: Json | undefined): api.RegistrationOptions & Pick<api.ExtensionProps, 'seedSelector'> {
  const level = enumMember(gardener.PodSecurityLevel, annotationOf(manifest, POD_SECURITY_ANNOTATION));
  return {
    resources: listFrom(at(manifest, 'spec', 'resources'), resourceFrom),
    policy: optional(enumMember(gardener.DeploymentPolicy, at(deployment, 'policy'))),
    seedSelector: selectorFrom(at(deployment, 'seedSelector')),
    podSecurity: optional(level ?? gardener.PodSecurityLevel.UNSET),
  };
}

const deployment: Converter = {
  kind: CONTROLLER_DEPLOYMENT,
  // The registration usually has the same name, and keeps the plain id.
  preferredId: manifest => `${nameOf(manifest)}-chart`,
  convert(manifest, context) {
    const { helm, archive } = layoutOf(manifest);
    if (!helm || !archive) return undefined;
    const rawChart = stringAt(manifest, ...archive);
    const chart = ociChartFrom(at(manifest, ...helm, 'ociRepository'), context) ?? (rawChart === undefined ? undefined : gardener.HelmChart.fromBase64(rawChart));
    return chart && new gardener.ControllerDeployment(context.scope, context.id, {
      apiVersion: isLegacyDeployment(manifest) ? gardener.ApiVersion.V1BETA1 : undefined,
      chart,
      values: mapAt(manifest, ...helm, 'values'),
      injectGardenKubeconfig: booleanAt(manifest, 'injectGardenKubeconfig'),
      ...referenceProps(manifest, context),
    });
  },
};

const registration: Converter = {
  kind: CONTROLLER_REGISTRATION,
  convert(manifest, context) {
    const settings = at(manifest, 'spec', 'deployment');
    const name = stringAt(settings, 'deploymentRefs', 0, 'name');
    const variable = name === undefined ? undefined : context.resource<api.ControllerDeployment>(CONTROLLER_DEPLOYMENT, name);
    // A Worker resource changes the deployment, which a trial render of the registration would miss.
    const wouldInject = variable !== undefined && listAt(manifest, 'spec', 'resources').some(entry => at(entry, 'kind') === 'Worker')
      && booleanAt(context.manifest(CONTROLLER_DEPLOYMENT, name!), 'injectGardenKubeconfig') === undefined;
    return new gardener.ControllerRegistration(context.scope, context.id, {
      deployment: name === undefined ? undefined : variable ?? gardener.ControllerDeployment.fromDeploymentName(name),
      ...registrationProps(manifest, settings),
      inferGardenKubeconfig: wouldInject ? false : undefined,
    });
  },
};

const installation: Converter = {
  kind: CONTROLLER_INSTALLATION,
  convert(manifest, context) {
    const [name, deploymentName, seed, shoot] = ['registrationRef', 'deploymentRef', 'seedRef', 'shootRef'].map(field => stringAt(manifest, 'spec', field, 'name'));
    const shootNamespace = stringAt(manifest, 'spec', 'shootRef', 'namespace');
    if (name === undefined) return undefined;
    const variable = context.resource<api.ControllerRegistration>(CONTROLLER_REGISTRATION, name) ?? context.resource<api.Extension>(EXTENSION, name);
    return new gardener.ControllerInstallation(context.scope, context.id, {
      registration: variable ?? gardener.ControllerRegistration.fromRegistrationName(name, optional(deploymentName)),
      seed: seed === undefined ? undefined : gardener.Seed.fromSeedName(seed),
      shoot: shoot === undefined || shootNamespace === undefined ? undefined : gardener.Shoot.fromShootName(shoot, shootNamespace),
      includeDeploymentRef: optional(false),
    });
  },
};

const extension: Converter = {
  kind: EXTENSION,
  convert(manifest, context) {
    const controller = at(manifest, 'spec', 'deployment', 'extension');
    const admission = mapAt(manifest, 'spec', 'deployment', 'admission');
    const chartOf = (part: Json | undefined): api.HelmChart | undefined => ociChartFrom(at(part, 'helm', 'ociRepository'), context);
    return new gardener.Extension(context.scope, context.id, {
      chart: chartOf(controller),
      values: mapAt(controller, 'values'),
      runtimeClusterValues: mapAt(controller, 'runtimeClusterValues'),
      injectGardenKubeconfig: booleanAt(controller, 'injectGardenKubeconfig'),
      admission: admission && {
        runtimeCluster: chartOf(admission.runtimeCluster),
        virtualCluster: chartOf(admission.virtualCluster),
        values: mapAt(admission, 'values'),
      },
      ...referenceProps(manifest, context),
      ...registrationProps(manifest, controller),
    });
  },
};

export const CONVERTERS = [deployment, registration, installation, extension];
