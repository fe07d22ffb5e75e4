import {
  AzureBootDiagnostics, AzureCachingType, AzureDataDisk, AzureImage, AzureOsDisk, AzureProviderProps, AzureSecurityEncryptionType, AzureSecurityType,
} from './azure-props';
import { Defaults, Platform, Site, enabledOrDisabled, tierOf } from './platform';
import { AzureProviderSpec, AzureProviderSpecDataDisks, toJson_AzureProviderSpec } from '../../../imports/providers';
import { Loose, l1Body, section } from '../../core/l1-body';
import { toWholeUnits } from '../../core/units';
import { MACHINE_API_NAMESPACE } from '../api/keys';
import { AZURE } from '../api/provider-kinds';

type Spec = Loose<AzureProviderSpec>;

const PREMIUM_SSD = 'Premium_LRS';

export const azure: Platform<AzureProviderProps> = {
  kind: AZURE,
  hasSpot: true,
  zoneSuffix: ({ location = '' }, zone) => `${location}${zone}`,
  fields: (props, site, defaults) => l1Body(toJson_AzureProviderSpec, {
    location: defaults.needed(props.location, 'a "location", such as westeurope'),
    zone: site.spread ? undefined : site.zone,
    image: imageOf(defaults.needed(props.image, 'an "image", such as AzureImage.fromClusterGallery()'), defaults),
    vmSize: site.gpu
      ? defaults.needed(props.vmSize, 'a "vmSize" that has the GPU, such as Standard_NC4as_T4_v3')
      : defaults.or(props.vmSize, site.controlPlane ? 'Standard_D8s_v3' : 'Standard_D4s_v3'),
    osDisk: osDiskOf(props.osDisk ?? {}, site, defaults),
    dataDisks: props.dataDisks?.map((disk, index) => dataDiskOf(disk, index, defaults)),
    ultraSsdCapability: enabledOrDisabled(props.ultraSsdCapability),
    resourceGroup: defaults.derived('resourceGroup', props.resourceGroup, id => `${id}-rg`),
    networkResourceGroup: defaults.derived('networkResourceGroup', props.networkResourceGroup, id => `${id}-rg`),
    vnet: defaults.derived('vnet', props.vnet, id => `${id}-vnet`),
    subnet: defaults.derived('subnet', props.subnet, id => `${id}-${tierOf(site)}-subnet`),
    publicLoadBalancer: defaults.derived('publicLoadBalancer', props.publicLoadBalancer, id => id),
    internalLoadBalancer: site.controlPlane
      ? defaults.derived('internalLoadBalancer', props.internalLoadBalancer, id => `${id}-internal`)
      : props.internalLoadBalancer,
    natRule: props.natRule,
    publicIp: props.publicIp,
    acceleratedNetworking: props.acceleratedNetworking,
    securityGroup: props.securityGroup,
    applicationSecurityGroups: props.applicationSecurityGroups,
    managedIdentity: props.managedIdentity ?? (props.clusterIdentity ? `${defaults.infrastructureId('managedIdentity')}-identity` : undefined),
    tags: props.tags,
    availabilitySet: props.availabilitySet,
    capacityReservationGroupId: props.capacityReservationGroupId,
    spotVmOptions: props.spotMaxPrice !== undefined ? { maxPrice: { value: props.spotMaxPrice } } : site.spot ? {} : undefined,
    securityProfile: section({ encryptionAtHost: props.encryptionAtHost, settings: securitySettingsOf(props, defaults) }),
    diagnostics: props.bootDiagnostics && diagnosticsOf(props.bootDiagnostics),
    sshPublicKey: props.sshPublicKey,
    userDataSecret: defaults.userDataSecret && { ...defaults.userDataSecret, namespace: props.userDataSecret?.namespace },
    credentialsSecret: defaults.credentialsSecret && {
      ...defaults.credentialsSecret,
      namespace: defaults.or(props.credentialsSecret?.namespace, MACHINE_API_NAMESPACE),
    },
  }),
};

function imageOf(image: AzureImage | undefined, defaults: Defaults): Spec['image'] {
  if (!image) return undefined;
  const { marketplace, resourceId } = image._source;
  if (marketplace) {
    const { plan, ...parts } = marketplace;
    return { ...parts, type: plan === undefined ? undefined : plan ? 'MarketplaceWithPlan' : 'MarketplaceNoPlan' };
  }
  return { resourceId: resourceId ?? galleryImage(defaults.infrastructureId('image')) };
}

export function galleryImage(id: string): string {
  return `/resourceGroups/${id}-rg/providers/Microsoft.Compute/galleries/gallery_${id.replaceAll('-', '_')}/images/${id}-gen2/versions/latest`;
}

function osDiskOf(disk: AzureOsDisk, site: Site, defaults: Defaults): Spec['osDisk'] {
  return section({
    osType: defaults.or(disk.osType, 'Linux'),
    diskSizeGb: defaults.or(disk.size && toWholeUnits(disk.size, 'GiB', 'osDisk.size'), site.controlPlane ? 1024 : 128),
    cachingType: defaults.or(disk.cachingType, disk.ephemeral ? AzureCachingType.READ_ONLY : undefined),
    diskSettings: disk.ephemeral ? { ephemeralStorageLocation: 'Local' } : undefined,
    managedDisk: section({
      storageAccountType: defaults.or(disk.storageAccountType, PREMIUM_SSD),
      diskEncryptionSet: section({ id: disk.diskEncryptionSetId }),
      securityProfile: section({
        securityEncryptionType: disk.securityEncryptionType,
        diskEncryptionSet: section({ id: disk.securityDiskEncryptionSetId }),
      }),
    }),
  });
}

function dataDiskOf(disk: AzureDataDisk, index: number, defaults: Defaults): Loose<AzureProviderSpecDataDisks> {
  return {
    nameSuffix: disk.nameSuffix,
    diskSizeGb: toWholeUnits(disk.size, 'GiB', `dataDisks[${index}].size`),
    lun: defaults.or(disk.lun, index),
    deletionPolicy: disk.deletionPolicy,
    cachingType: disk.cachingType,
    managedDisk: section({
      storageAccountType: defaults.or(disk.storageAccountType, PREMIUM_SSD),
      diskEncryptionSet: section({ id: disk.diskEncryptionSetId }),
    }),
  };
}

function securitySettingsOf(props: AzureProviderProps, defaults: Defaults): NonNullable<Spec['securityProfile']>['settings'] {
  const { securityType } = props;
  const confidential = securityType === AzureSecurityType.CONFIDENTIAL_VM;
  const encryptsDisk = props.osDisk?.securityEncryptionType === AzureSecurityEncryptionType.DISK_WITH_VM_GUEST_STATE;
  const uefiSettings = section({
    secureBoot: enabledOrDisabled(defaults.or(props.secureBoot, confidential && encryptsDisk || undefined)),
    virtualizedTrustedPlatformModule: enabledOrDisabled(defaults.or(props.virtualizedTrustedPlatformModule, confidential || undefined)),
  });
  if (confidential) return { securityType, confidentialVm: { uefiSettings } };
  // Without a type the UEFI settings are still written, so that the check on the manifest asks for one.
  return securityType || uefiSettings ? { securityType, trustedLaunch: { uefiSettings } } : undefined;
}

function diagnosticsOf({ _storageAccountUri: storageAccountUri }: AzureBootDiagnostics): Spec['diagnostics'] {
  return {
    boot: storageAccountUri === undefined
      ? { storageAccountType: 'AzureManaged' }
      : { storageAccountType: 'CustomerManaged', customerManaged: { storageAccountUri } },
  };
}
