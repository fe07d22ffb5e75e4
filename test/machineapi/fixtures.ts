import { Chart, Size, Testing } from 'cdk8s';
import { SecretRef, machineapi as m } from '../../src';

export const ID = 'lark-4fz9q';
export const AMI = 'ami-0123456789abcdef0';
export const GCP_IMAGE = 'projects/lark-lab/global/images/rhcos';
export const LABEL = 'machine.openshift.io/cluster-api-';

export const AWS = { ami: AMI };
export const AZURE = { location: 'westeurope', image: m.AzureImage.fromClusterGallery() };
export const GCP = { projectId: 'lark-lab', image: GCP_IMAGE };
export const VSPHERE = { server: 'vc.example.org', datacenter: 'west', datastore: 'shared', networkDevices: [{ networkName: 'vlan-7' }] };
export const NUTANIX = { cluster: m.NutanixReference.fromName('pe-west'), subnets: [m.NutanixReference.fromName('vlan-7')] };
export const OPENSTACK = { flavor: 'm1.xlarge' };

/** Each platform with no more than it needs. */
export const PLATFORMS: Record<string, { provider: m.Provider; zones?: string[] }> = {
  aws: { provider: m.Provider.aws(AWS), zones: ['eu-west-1a', 'eu-west-1b', 'eu-west-1c'] },
  azure: { provider: m.Provider.azure(AZURE), zones: ['1', '2', '3'] },
  gcp: { provider: m.Provider.gcp(GCP), zones: ['europe-west4-a', 'europe-west4-b', 'europe-west4-c'] },
  vsphere: { provider: m.Provider.vsphere(VSPHERE), zones: ['west-a', 'west-b'] },
  nutanix: { provider: m.Provider.nutanix(NUTANIX), zones: ['west-a', 'west-b'] },
  powervs: { provider: m.Provider.powerVs() },
  openstack: { provider: m.Provider.openStack(OPENSTACK), zones: ['az0', 'az1', 'az2'] },
};

/** The manifests of some constructs, unchecked. */
export function render(build: (chart: Chart) => unknown): any[] {
  const chart = Testing.chart();
  build(chart);
  return chart.node.findAll().filter(node => node.node.id === 'Resource').map((object: any) => object.toJson());
}

export function machineSet(props: Partial<m.MachineSetProps> = {}): any {
  return render(chart => new m.MachineSet(chart, 'Workers', { infrastructureId: ID, zone: 'eu-west-1a', provider: m.Provider.aws(AWS), ...props }))[0];
}

/** The provider value in a set. */
export function valueOf(provider: m.Provider, zone?: string, props: Partial<m.MachineSetProps> = {}): any {
  return machineSet({ provider, zone, ...props }).spec.template.spec.providerSpec.value;
}

/** Every construct with its defaults, on one platform. */
export function everything(platform: string): any[] {
  const { provider, zones } = PLATFORMS[platform];
  const machine = { infrastructureId: ID, provider, zone: zones?.[0] };
  const cloud = ['aws', 'azure', 'gcp'].includes(platform);
  return render(chart => {
    new m.Machine(chart, 'Solo', machine);
    new m.MachineSet(chart, 'Fixed', machine).addHealthCheck('Unready');
    new m.MachinePool(chart, 'Infra', { infrastructureId: ID, provider, zones, infra: true });
    new m.MachinePool(chart, 'Burst', { infrastructureId: ID, provider, zones, spot: cloud, autoscaling: { minPerZone: 0, maxPerZone: 3 } });
    new m.ClusterAutoscaler(chart, 'Scaler');
    new m.ControlPlaneMachineSet(chart, 'ControlPlane', { infrastructureId: ID, zones, provider: platform === 'vsphere' ? m.Provider.vsphere() : provider });
  });
}

const gib = (amount: number) => Size.gibibytes(amount);
const secrets = { userDataSecret: SecretRef.fromName('boot'), credentialsSecret: SecretRef.fromName('login') };
const awsForms = [m.AwsReference.fromId('an-id'), m.AwsReference.fromArn('an-arn'), m.AwsReference.fromFilters({ name: 'tag:Tier', values: ['a'] })];
const nutanixForms = [m.NutanixReference.fromName('a-name'), m.NutanixReference.fromUuid('a-uuid')];
const powerVsForms = [m.PowerVsReference.fromId('an-id'), m.PowerVsReference.fromName('a-name'), m.PowerVsReference.fromRegex('^a')];
const openStackFilter = { id: 'i', name: 'n', description: 'd', projectId: 'p', tags: 'a', tagsAny: 'b', notTags: 'c', notTagsAny: 'd' };
const openStackPort = { vnicType: 'direct', profile: { trusted: 'true' }, portSecurity: false };

/** Sets whose props, between them, state everything that a provider can. They need not make sense together. */
export function exhaustiveSets(common: m.CommonProviderProps = {}): Record<string, Partial<m.MachineSetProps>[]> {
  return {
    aws: awsForms.map((form, index) => ({
      provider: m.Provider.aws({
        ...common,
        ...secrets,
        ami: AMI,
        amiLookup: index > 0 ? form : undefined,
        instanceType: 'c7g.large',
        subnet: form,
        securityGroups: [form],
        iamInstanceProfile: form,
        tags: [{ name: 'team', value: 'a' }],
        blockDevices: [
          { ebs: { volumeSize: gib(9), volumeType: 'io2', encrypted: false, kmsKey: form, iops: 9, throughputMib: 200, deleteOnTermination: false } },
          { deviceName: '/dev/sdb', virtualName: 'ephemeral0', noDevice: '' },
        ],
        loadBalancers: [{ name: 'old', type: m.AwsLoadBalancerType.CLASSIC }],
        spotMaxPrice: '0.1',
        marketType: m.AwsMarketType.SPOT,
        capacityReservationId: 'cr-1',
        tenancy: m.AwsTenancy.HOST,
        host: { affinity: m.AwsHostAffinity.DEDICATED_HOST, allocationStrategy: m.AwsHostAllocation.DYNAMIC, hostId: 'h-1', hostTags: [{ name: 'a', value: 'b' }] },
        placementGroupName: 'ring',
        placementGroupPartition: 2,
        publicIp: true,
        networkInterfaceType: m.AwsNetworkInterfaceType.EFA,
        deviceIndex: 1,
        keyName: 'ops',
        metadataServiceAuthentication: m.AwsMetadataAuthentication.REQUIRED,
        confidentialCompute: m.AwsConfidentialCompute.AMD_SEV_SNP,
      }),
    })),
    azure: [m.AzureSecurityType.TRUSTED_LAUNCH, m.AzureSecurityType.CONFIDENTIAL_VM].map((securityType, index) => ({
      zone: '2',
      provider: m.Provider.azure({
        ...common,
        userDataSecret: SecretRef.fromName('boot', 'elsewhere'),
        credentialsSecret: SecretRef.fromName('login', 'elsewhere'),
        location: 'westeurope',
        image: index > 0 ? m.AzureImage.fromResourceId('/own') : m.AzureImage.fromMarketplace({ publisher: 'p', offer: 'o', sku: 's', version: 'v', plan: true }),
        osDisk: {
          size: gib(64),
          ephemeral: true,
          diskEncryptionSetId: 'set-1',
          securityEncryptionType: m.AzureSecurityEncryptionType.VM_GUEST_STATE_ONLY,
          securityDiskEncryptionSetId: 'set-2',
        },
        dataDisks: [{
          nameSuffix: 'data', size: gib(8), deletionPolicy: m.AzureDiskDeletionPolicy.DETACH, cachingType: m.AzureCachingType.NONE, diskEncryptionSetId: 'set-3',
        }],
        ultraSsdCapability: false,
        internalLoadBalancer: 'inner',
        natRule: 0,
        publicIp: true,
        acceleratedNetworking: true,
        securityGroup: 'nsg',
        applicationSecurityGroups: ['asg'],
        ...index > 0 ? { managedIdentity: 'own' } : { clusterIdentity: true },
        tags: { team: 'a' },
        availabilitySet: 'as',
        capacityReservationGroupId: '/subscriptions/a',
        spotMaxPrice: '0.1',
        securityType,
        secureBoot: false,
        virtualizedTrustedPlatformModule: true,
        encryptionAtHost: true,
        bootDiagnostics: index > 0 ? m.AzureBootDiagnostics.azureManaged() : m.AzureBootDiagnostics.customerManaged('https://logs.example.org'),
        sshPublicKey: 'a2V5',
      }),
    })),
    gcp: [{
      zone: 'europe-west4-a',
      spot: true,
      provider: m.Provider.gcp({
        ...common,
        ...secrets,
        ...GCP,
        disks: [{ size: gib(32), labels: { a: 'b' }, kmsKey: { name: 'k', keyRing: 'r', location: 'l', projectId: 'p' }, kmsKeyServiceAccount: 'kms@example.org' }],
        networkInterfaces: [{ projectId: 'host', publicIp: true }],
        canIpForward: true,
        targetPools: ['pool'],
        labels: { team: 'a' },
        resourceManagerTags: [{ parentId: '1', key: 'k', value: 'v' }],
        gcpMetadata: [{ key: 'k', value: '' }],
        gpus: [{ type: 'nvidia-tesla-t4', count: 2 }],
        preemptible: true,
        deletionProtection: true,
        confidentialCompute: m.GcpConfidentialCompute.AMD_SEV,
        secureBoot: true,
        virtualizedTrustedPlatformModule: false,
        integrityMonitoring: false,
      }),
    }],
    vsphere: [{
      provider: m.Provider.vsphere({
        ...common,
        ...secrets,
        ...VSPHERE,
        datastore: '/west/datastore/fast',
        computeCluster: '/west/host/one',
        vmGroup: 'left',
        networkDevices: [{
          networkName: 'vlan-7',
          ipAddrs: ['192.0.2.7/24'],
          addressesFromPools: [{ group: 'ipam.example.org', resource: 'IPPool', name: 'west' }],
          gateway: '192.0.2.1',
          nameservers: ['192.0.2.53'],
        }],
        cloneMode: m.VsphereCloneMode.FULL_CLONE,
        snapshot: 'base',
        numCoresPerSocket: 2,
        dataDisks: [{ name: 'data', size: gib(8), provisioningMode: m.VsphereProvisioningMode.THIN }],
        tagIds: ['a-tag'],
      }),
    }],
    nutanix: nutanixForms.map(form => ({
      provider: m.Provider.nutanix({
        ...common,
        ...secrets,
        cluster: form,
        subnets: [form],
        image: form,
        project: form,
        dataDisks: [{
          size: Size.mebibytes(1536),
          dataSource: form,
          deviceProperties: { deviceType: m.NutanixDeviceType.DISK, adapterType: m.NutanixAdapterType.SCSI, deviceIndex: 0 },
          storageContainerUuid: 'a-uuid',
        }],
        bootType: m.NutanixBootType.UEFI,
        categories: [{ key: 'k', value: 'v' }],
        gpus: [m.NutanixGpu.fromName('T4'), m.NutanixGpu.fromDeviceId(7864)],
      }),
    })),
    powervs: powerVsForms.map(form => ({
      provider: m.Provider.powerVs({ ...common, ...secrets, serviceInstance: form, image: form, network: form, loadBalancers: ['front'] }),
    })),
    openstack: [undefined, { size: gib(100), volumeType: 'fast', availabilityZone: 'cinder-1' }].map(rootVolume => ({
      provider: m.Provider.openStack({
        ...common,
        ...OPENSTACK,
        userDataSecret: SecretRef.fromName('boot', 'elsewhere'),
        credentialsSecret: SecretRef.fromName('login', 'elsewhere'),
        image: 'rhcos-9',
        rootVolume,
        additionalBlockDevices: [{ name: 'data', size: gib(8), storageType: m.OpenStackStorageType.VOLUME, volumeType: 'slow', availabilityZone: 'cinder-2' }],
        networks: [{
          ...openStackPort,
          uuid: 'net',
          filter: openStackFilter,
          subnets: [{
            uuid: 'sub',
            filter: { ...openStackFilter, cidr: '2001:db8::/64', ipVersion: 6, gatewayIp: '2001:db8::1', ipv6AddressMode: 'slaac', ipv6RaMode: 'slaac' },
            portTags: ['a'],
          }],
          noAllowedAddressPairs: true,
          portTags: ['b'],
        }],
        ports: [{
          ...openStackPort,
          networkId: 'radio',
          nameSuffix: 'radio',
          description: 'd',
          adminStateUp: false,
          macAddress: '02:00:00:00:00:01',
          fixedIps: [{ subnetId: 'sub', ipAddress: '192.0.2.7' }],
          securityGroups: ['sg'],
          allowedAddressPairs: [{ ipAddress: '192.0.2.8', macAddress: '02:00:00:00:00:02' }],
          tags: ['c'],
          trunk: false,
        }],
        trunk: true,
        securityGroups: [{ uuid: 'sg', name: 'own', filter: openStackFilter }],
        serverGroupName: 'ring',
        serverGroupId: 'ring-id',
        tags: ['team=a'],
        serverMetadata: { team: 'a' },
        configDrive: true,
        keyName: 'ops',
        cloudName: 'other',
      }),
    })),
  };
}
