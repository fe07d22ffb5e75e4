// The API reference gives a prop's first release from its `@since` tag. This holds those tags to the ranges in schemas/.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { nodesOf, readCrds } from '../../projenrc/schemas/crd';
import { PROVIDER_KINDS } from '../../src/machineapi/api/provider-kinds';
import { schemaOf } from '../../src/machineapi/api/value/schema';
import { productOf } from '../../src/validation/schema/releases';
import { ROOT } from '../support/examples';

const CHART_VALUES = ['gardener.ChartValue.fromSecret', 'gardener.ChartValue.fromConfigMap', 'gardener.ChartOptions.referencedResources'];
const CA_BUNDLE = ['gardener.OciAccessOptions.caBundleSecret'];
const ENDPOINT_UPDATE = ['gardener.SelfHostedShootExposureOptions.continuousEndpointUpdate'];

/** For each field or value that has a first release, the members of the API that write it. */
const WRITERS: Record<string, string[]> = {
  'AWS allocationStrategy': ['machineapi.AwsHostPlacement.allocationStrategy'],
  'AWS capacityReservationId': ['machineapi.AwsProviderProps.capacityReservationId'],
  'AWS cpuOptions': ['machineapi.AwsProviderProps.confidentialCompute'],
  'AWS dynamicHostAllocation': ['machineapi.AwsHostPlacement.hostTags'],
  'AWS host': ['machineapi.AwsProviderProps.host'],
  'AWS marketType': ['machineapi.AwsProviderProps.marketType'],
  'AWS placementGroupPartition': ['machineapi.AwsProviderProps.placementGroupPartition'],
  'AWS throughputMib': ['machineapi.AwsEbsVolume.throughputMib'],
  // `spot` writes another field on earlier releases.
  'GCP provisioningModel': [],
  'Nutanix dataDisks': ['machineapi.NutanixProviderProps.dataDisks'],
  'Nutanix gpus': ['machineapi.NutanixProviderProps.gpus'],
  'vSphere dataDisks': ['machineapi.VsphereProviderProps.dataDisks'],
  'vSphere vmGroup': ['machineapi.VsphereProviderProps.vmGroup'],
  'ClusterAutoscaler cordonNodeBeforeTerminating': ['machineapi.ScaleDown.cordonNodeBeforeTerminating'],
  'ClusterAutoscaler scaleUp': ['machineapi.ClusterAutoscalerProps.newPodScaleUpDelay'],
  'ControlPlaneMachineSet machineNamePrefix': ['machineapi.ControlPlaneMachineSetProps.machineNamePrefix'],
  'KubeAPIServer eventTTLMinutes': ['openshift.KubeApiServerProps.eventTtl'],
  'MachineConfigPool pinnedImageSets': [],
  'ControllerDeployment caBundleSecretRef': CA_BUNDLE,
  'ControllerDeployment resources': CHART_VALUES,
  // Only Gardener's controller writes these.
  'ControllerInstallation resourceRefs': [],
  'ControllerInstallation shootRef': ['gardener.ControllerInstallationProps.shoot'],
  'ControllerRegistration continuousEndpointUpdate': ENDPOINT_UPDATE,
  'ControllerRegistration SelfHostedShootExposure': ['gardener.ExtensionResource.selfHostedShootExposure'],
  'Extension caBundleSecretRef': CA_BUNDLE,
  'Extension continuousEndpointUpdate': ENDPOINT_UPDATE,
  'Extension resources': CHART_VALUES,
};

/** Only the webhook knows these values, so the tests of the rule machineapi/gcp-confidential hold their release. */
const BY_RULE = ['AMD_SEV', 'AMD_SEV_SNP', 'INTEL_TDX'].map(member => `machineapi.GcpConfidentialCompute.${member}: OpenShift 4.19`);

const ranged = [
  ...readCrds().flatMap(({ spec }) => spec.versions.map(({ schema }) => ({ where: spec.names.kind, schema: schema.openAPIV3Schema }))),
  ...PROVIDER_KINDS.map(provider => ({ where: provider.title, schema: schemaOf(provider) })),
].flatMap(({ where, schema }) => [...nodesOf(schema)].flatMap(([path, node]) => (
  Object.entries({ ...node['x-values-since'], ...node['x-since'] && { [path.at(-1)!]: node['x-since'] } })
    .map(([name, release]) => ({ field: `${where} ${name}`, since: `${productOf(schema)!.title} ${release}` }))
)));

test('every field with a first release is listed with the props that write it', () => {
  expect(new Set(ranged.map(({ field }) => field))).toEqual(new Set(Object.keys(WRITERS)));
});

test('those props, and no others, have that release in their tag', () => {
  const { types } = JSON.parse(readFileSync(join(ROOT, '.jsii'), 'utf8'));
  const tagged = Object.values<any>(types).flatMap(type => [...type.properties ?? [], ...type.methods ?? [], ...type.members ?? []]
    .filter(({ docs }) => docs?.custom?.since)
    .map(({ name, docs }) => `${type.fqn.replace('cdk8s-platform.', '')}.${name}: ${docs.custom.since}`));
  const expected = ranged.flatMap(({ field, since }) => WRITERS[field].map(member => `${member}: ${since}`));
  expect(new Set(tagged)).toEqual(new Set([...expected, ...BY_RULE]));
});
