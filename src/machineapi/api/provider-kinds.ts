import { FieldPath } from '../../manifest/field-path';

/** What is known of one platform's provider values, apart from their schema and their rules. */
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
  /** The field that names that Secret, if it is not `credentialsSecret`. */
  readonly credentialsField?: string;
  /** Its references to Secrets can name a namespace. */
  readonly secretsHaveNamespace?: boolean;
  /** Where a value names its zone. Undefined if a zone does not place a machine. */
  readonly zone?: FieldPath;
  /** Undefined if a control plane cannot have failure domains on this platform. */
  readonly failureDomains?: FailureDomains;
  /** The Machine webhook neither defaults nor checks its values. */
  readonly unchecked?: boolean;
}

/** The failure domains of a ControlPlaneMachineSet, whose list is named as the provider's `platform` is. */
interface FailureDomains {
  /** The value of `failureDomains.platform`. */
  readonly platform: string;
  /** Where an entry of the list names its zone. */
  readonly zone: FieldPath;
}

export const AWS: ProviderKind = {
  platform: 'aws',
  title: 'AWS',
  kind: 'AWSMachineProviderConfig',
  apiVersion: 'machine.openshift.io/v1beta1',
  legacyGroup: 'awsproviderconfig.openshift.io',
  telltale: 'ami',
  credentialsSecret: 'aws-cloud-credentials',
  zone: ['placement', 'availabilityZone'],
  failureDomains: { platform: 'AWS', zone: ['placement', 'availabilityZone'] },
};

export const AZURE: ProviderKind = {
  platform: 'azure',
  title: 'Azure',
  kind: 'AzureMachineProviderSpec',
  apiVersion: 'machine.openshift.io/v1beta1',
  legacyGroup: 'azureproviderconfig.openshift.io',
  telltale: 'vmSize',
  credentialsSecret: 'azure-cloud-credentials',
  secretsHaveNamespace: true,
  zone: ['zone'],
  failureDomains: { platform: 'Azure', zone: ['zone'] },
};

export const GCP: ProviderKind = {
  platform: 'gcp',
  title: 'GCP',
  kind: 'GCPMachineProviderSpec',
  apiVersion: 'machine.openshift.io/v1beta1',
  legacyGroup: 'gcpprovider.openshift.io',
  telltale: 'machineType',
  credentialsSecret: 'gcp-cloud-credentials',
  zone: ['zone'],
  failureDomains: { platform: 'GCP', zone: ['zone'] },
};

export const VSPHERE: ProviderKind = {
  platform: 'vsphere',
  title: 'vSphere',
  kind: 'VSphereMachineProviderSpec',
  apiVersion: 'machine.openshift.io/v1beta1',
  legacyGroup: 'vsphereprovider.openshift.io',
  telltale: 'workspace',
  credentialsSecret: 'vsphere-cloud-credentials',
  failureDomains: { platform: 'VSphere', zone: ['name'] },
};

export const NUTANIX: ProviderKind = {
  platform: 'nutanix',
  title: 'Nutanix',
  kind: 'NutanixMachineProviderConfig',
  apiVersion: 'machine.openshift.io/v1',
  credentialsSecret: 'nutanix-credentials',
  zone: ['failureDomain', 'name'],
  failureDomains: { platform: 'Nutanix', zone: ['name'] },
};

export const POWERVS: ProviderKind = {
  platform: 'powervs',
  title: 'PowerVS',
  kind: 'PowerVSMachineProviderConfig',
  apiVersion: 'machine.openshift.io/v1',
  credentialsSecret: 'powervs-credentials',
};

export const OPENSTACK: ProviderKind = {
  platform: 'openstack',
  title: 'OpenStack',
  kind: 'OpenstackProviderSpec',
  apiVersion: 'machine.openshift.io/v1alpha1',
  credentialsSecret: 'openstack-cloud-credentials',
  credentialsField: 'cloudsSecret',
  secretsHaveNamespace: true,
  zone: ['availabilityZone'],
  failureDomains: { platform: 'OpenStack', zone: ['availabilityZone'] },
  unchecked: true,
};

export const PROVIDER_KINDS: readonly ProviderKind[] = [AWS, AZURE, GCP, VSPHERE, NUTANIX, POWERVS, OPENSTACK];

/** Every platform type of OpenShift's Infrastructure object, in lower case. */
export const PLATFORMS: readonly string[] = [
  ...PROVIDER_KINDS.map(provider => provider.platform),
  'alibabacloud', 'baremetal', 'equinixmetal', 'external', 'ibmcloud', 'kubevirt', 'libvirt', 'none', 'ovirt',
];
