/** A platform whose provider values the Machine API's webhook checks. */
export interface ProviderKind {
  /** The name that the `platform` option takes, and that of its file in `schemas/providers`. */
  readonly platform: string;
  /** The name in prose. */
  readonly title: string;
  readonly kind: string;
  readonly apiVersion: string;
  /** The API group of older installers, which the webhook still takes. */
  readonly legacyGroup?: string;
  /** A field that its values nearly always have, and those of no other platform do. */
  readonly telltale?: string;
  /** The Secret that the installer makes for the provider's controller. */
  readonly credentialsSecret: string;
}

export const AWS: ProviderKind = {
  platform: 'aws',
  title: 'AWS',
  kind: 'AWSMachineProviderConfig',
  apiVersion: 'machine.openshift.io/v1beta1',
  legacyGroup: 'awsproviderconfig.openshift.io',
  telltale: 'ami',
  credentialsSecret: 'aws-cloud-credentials',
};

export const AZURE: ProviderKind = {
  platform: 'azure',
  title: 'Azure',
  kind: 'AzureMachineProviderSpec',
  apiVersion: 'machine.openshift.io/v1beta1',
  legacyGroup: 'azureproviderconfig.openshift.io',
  telltale: 'vmSize',
  credentialsSecret: 'azure-cloud-credentials',
};

export const GCP: ProviderKind = {
  platform: 'gcp',
  title: 'GCP',
  kind: 'GCPMachineProviderSpec',
  apiVersion: 'machine.openshift.io/v1beta1',
  legacyGroup: 'gcpprovider.openshift.io',
  telltale: 'machineType',
  credentialsSecret: 'gcp-cloud-credentials',
};

export const VSPHERE: ProviderKind = {
  platform: 'vsphere',
  title: 'vSphere',
  kind: 'VSphereMachineProviderSpec',
  apiVersion: 'machine.openshift.io/v1beta1',
  legacyGroup: 'vsphereprovider.openshift.io',
  telltale: 'workspace',
  credentialsSecret: 'vsphere-cloud-credentials',
};

export const NUTANIX: ProviderKind = {
  platform: 'nutanix',
  title: 'Nutanix',
  kind: 'NutanixMachineProviderConfig',
  apiVersion: 'machine.openshift.io/v1',
  credentialsSecret: 'nutanix-credentials',
};

export const POWERVS: ProviderKind = {
  platform: 'powervs',
  title: 'PowerVS',
  kind: 'PowerVSMachineProviderConfig',
  apiVersion: 'machine.openshift.io/v1',
  credentialsSecret: 'powervs-credentials',
};

export const PROVIDER_KINDS: readonly ProviderKind[] = [AWS, AZURE, GCP, VSPHERE, NUTANIX, POWERVS];

/** Every platform type of OpenShift's Infrastructure object, in lower case. */
export const PLATFORMS: readonly string[] = [
  ...PROVIDER_KINDS.map(provider => provider.platform),
  'alibabacloud', 'baremetal', 'equinixmetal', 'external', 'ibmcloud', 'kubevirt', 'libvirt', 'none', 'openstack', 'ovirt',
];
