import { Size } from 'cdk8s';
import * as api from './azure-props';
import { Defaults, Site, installedBefore, tierOf } from './defaults';
import {
  choice, chosen, count, defaulted, derived, enabledOrDisabled, flag, form, indirect, instanceSize, into, list, prepared, size, struct, text, textMap,
  texts, toggle,
} from './fields';
import { merged } from './merging';
import { Platform } from './platform';
import type { AzureValue } from '../../../imports/providers';
import { enumMember, optional, symbolic } from '../../convert/expression';
import { section } from '../../core/l1-body';
import { Json, JsonMap, at, isMap, mapAt, stringAt } from '../../manifest/json';
import { textOf } from '../api/discovery/values';
import { WITHOUT_PREMIUM_STORAGE } from '../api/hardware';
import { WINDOWS_OS } from '../api/keys';
import { AZURE } from '../api/provider-kinds';
import { FailureDomain } from '../failure-domain';

type Props = api.AzureProviderProps;
type Disk = api.AzureOsDisk | api.AzureDataDisk;

const machineapi = symbolic('machineapi', { ...api, FailureDomain });

const HAS_PLAN = new Map([['MarketplaceWithPlan', true], ['MarketplaceNoPlan', false]]);
/** The burstable and basic sizes of the first generations, and the first GPU sizes. */
const WITHOUT_ACCELERATED_NETWORKING = /^Standard_(?:A\d|B\d[lm]?s$|N[CV]\d+r?$)/i;

const storageAccountType = into('managedDisk.storageAccountType', defaulted(text, 'Premium_LRS'));
const diskEncryptionSetId = into('managedDisk.diskEncryptionSet.id', text);

const marketplaceImage = struct<api.AzureMarketplaceImage>({
  publisher: text,
  offer: text,
  sku: text,
  version: text,
  plan: into('type', form(plan => plan ? 'MarketplaceWithPlan' : 'MarketplaceNoPlan', type => HAS_PLAN.get(stringAt(type) ?? ''))),
}, 'publisher', 'offer', 'sku', 'version');

const osDisk = struct<api.AzureOsDisk>({
  size: into('diskSizeGB', chosen(size('GiB'), (given, defaults) => defaults.or(given, Size.gibibytes(defaults.site.controlPlane ? 1024 : 128)))),
  storageAccountType,
  osType: chosen(text, (given, defaults) => defaults.or(given, defaults.site.windows ? WINDOWS_OS : 'Linux')),
  ephemeral: into('diskSettings.ephemeralStorageLocation', form<boolean>(on => on ? 'Local' : undefined, found => found === 'Local' || undefined)),
  cachingType: chosen(choice(machineapi.AzureCachingType), (given, defaults, disk) => (
    defaults.or(given, disk.ephemeral ? api.AzureCachingType.READ_ONLY : undefined)
  )),
  diskEncryptionSetId,
  securityEncryptionType: into('managedDisk.securityProfile.securityEncryptionType', choice(machineapi.AzureSecurityEncryptionType)),
  securityDiskEncryptionSetId: into('managedDisk.securityProfile.diskEncryptionSet.id', text),
});

const dataDisk = struct<api.AzureDataDisk>({
  nameSuffix: text,
  size: into('diskSizeGB', size('GiB')),
  deletionPolicy: choice(machineapi.AzureDiskDeletionPolicy),
  lun: count,
  storageAccountType,
  cachingType: choice(machineapi.AzureCachingType),
  diskEncryptionSetId,
}, 'nameSuffix', 'size', 'deletionPolicy');

export const azure: Platform<Props> = {
  kind: AZURE,
  factory: 'azure',
  spot: { spotVMOptions: {} },
  fields: {
    location: chosen(text, (given, defaults) => (
      defaults.needed(defaults.or(given, defaults.site.cluster.facts?.region) ?? given, 'a "location", such as westeurope')
    )),
    image: prepared(form(imageOf, imageFrom), chooseImage),
    vmSize: instanceSize((given, defaults) => defaults.site.gpu
      ? defaults.needed(given, 'a "vmSize" that has the GPU, such as Standard_NC4as_T4_v3')
      : defaults.or(given, defaults.site.controlPlane ? 'Standard_D8s_v3' : 'Standard_D4s_v3')),
    osDisk: {
      write: (given, name, defaults, props) => section(osDisk.write(fitted(given ?? {}, props, defaults), name, defaults, props) as JsonMap),
      read: (found, value) => optional(osDisk.read(found ?? {}, value)),
    },
    dataDisks: prepared(list(dataDisk), (given, defaults, props) => (
      given?.map((disk, index) => ({ ...fitted(disk, props, defaults), lun: defaults.or(disk.lun, index) }))
    )),
    ultraSsdCapability: into('ultraSSDCapability', toggle),
    resourceGroup: derived(text, id => `${id}-rg`),
    networkResourceGroup: derived(text, id => `${id}-rg`),
    vnet: derived(text, id => `${id}-vnet`),
    subnet: derived(text, (id, site) => `${id}-${tierOf(site)}-subnet`),
    publicLoadBalancer: derived(text, id => id),
    // An empty name is written as it is for a worker, so it cannot stand for none.
    internalLoadBalancer: chosen({ ...text, none: undefined }, (given, defaults, _props, name) => (
      defaults.site.controlPlane ? defaults.derived(name, given, id => `${id}-internal`) : given
    )),
    natRule: count,
    publicIp: into('publicIP', flag),
    acceleratedNetworking: flag,
    securityGroup: text,
    applicationSecurityGroups: texts,
    clusterIdentity: indirect((value, id) => hasClusterIdentity(value, id) || undefined),
    managedIdentity: {
      write: (given, name, defaults, props) => given ?? (props.clusterIdentity ? `${defaults.infrastructureId(name)}-identity` : undefined),
      read: (found, value, id) => hasClusterIdentity(value, id) ? undefined : stringAt(found),
    },
    tags: textMap,
    availabilitySet: text,
    capacityReservationGroupId: into('capacityReservationGroupID', text),
    spotMaxPrice: into('spotVMOptions.maxPrice', text),
    securityType: {
      path: ['securityProfile', 'settings'],
      write: (_type, _name, defaults, props) => securitySettingsOf(props, defaults),
      read: settings => enumMember(machineapi.AzureSecurityType, at(settings, 'securityType')),
    },
    secureBoot: indirect(value => uefiSwitchFrom(value, 'secureBoot')),
    virtualizedTrustedPlatformModule: indirect(value => uefiSwitchFrom(value, 'virtualizedTrustedPlatformModule')),
    encryptionAtHost: into('securityProfile.encryptionAtHost', flag),
    bootDiagnostics: into('diagnostics.boot', form(diagnosticsOf, diagnosticsFrom)),
    sshPublicKey: text,
  },
  namesImage: ({ image }) => image !== undefined,
  inherit,
  zoneSuffix: ({ location }, zone, region) => `${location ?? region ?? ''}${zone}`,
  readDomain: (entry, zone) => zone === undefined ? undefined : machineapi.FailureDomain.azure(zone, stringAt(entry, 'subnet')),
};

function inherit(known: Props, stated: Props, { windows }: Site): Props {
  const vmSize = stated.vmSize ?? '';
  const forSize = <D extends Disk>(disk: D): D =>
    WITHOUT_PREMIUM_STORAGE.test(vmSize) && disk.storageAccountType?.startsWith('Premium') ? { ...disk, storageAccountType: undefined } : disk;
  // The security type belongs to the image, and the UEFI settings to the type.
  const hasOwnSecurity = windows || (stated.securityType ?? known.securityType) !== known.securityType;
  const { securityType, secureBoot, virtualizedTrustedPlatformModule } = stated;
  const disk: api.AzureOsDisk = {
    ...forSize(known.osDisk ?? {}),
    ...windows && { osType: undefined },
    ...hasOwnSecurity && { securityEncryptionType: undefined, securityDiskEncryptionSetId: undefined },
  };
  return {
    osDisk: merged(disk, stated.osDisk),
    dataDisks: stated.dataDisks ?? known.dataDisks?.map(forSize),
    tags: merged(known.tags, stated.tags),
    ...stated.clusterIdentity !== undefined && { managedIdentity: stated.managedIdentity },
    ...WITHOUT_ACCELERATED_NETWORKING.test(vmSize) && { acceleratedNetworking: stated.acceleratedNetworking },
    ...hasOwnSecurity && { securityType, secureBoot, virtualizedTrustedPlatformModule },
  };
}

/** Azure refuses the default, a premium disk, on a size without premium storage. */
function fitted<D extends Disk>(disk: D, { vmSize = '' }: Props, defaults: Defaults): D {
  return defaults.on && WITHOUT_PREMIUM_STORAGE.test(vmSize) ? { ...disk, storageAccountType: disk.storageAccountType ?? 'StandardSSD_LRS' } : disk;
}

/** From 4.21 the installer boots from the marketplace. It makes a gallery only where that will not do, as for a security type. */
function chooseImage(given: api.AzureImage | undefined, defaults: Defaults, { securityType }: Props): api.AzureImage | undefined {
  const { site } = defaults;
  const { workers, controlPlane } = site.cluster.facts ?? {};
  const showsGallery = [workers, controlPlane].some(machines => textOf(machines?.value, 'image', 'resourceID')?.includes('/galleries/'));
  const isGallery = given !== undefined && !given._source.marketplace && given._source.resourceId === undefined;
  if (isGallery && installedBefore(site, '4.21') === false && !securityType && !showsGallery) {
    throw new Error(`OpenShift ${site.cluster.installedWith} installed the cluster, and made no image gallery; use AzureImage.fromMarketplace() with the workers' image`);
  }
  return defaults.needed(given, 'an "image", such as that of the cluster\'s workers with AzureImage.fromMarketplace() or fromResourceId()');
}

function imageOf(image: api.AzureImage, name: string, defaults: Defaults): unknown {
  const { marketplace, resourceId } = image._source;
  if (marketplace) return marketplaceImage.write(marketplace, name, defaults, image);
  return { resourceID: resourceId ?? galleryImage(defaults.infrastructureId(name)) };
}

function imageFrom(image: Json | undefined, value: JsonMap, infrastructureId?: string): api.AzureImage | undefined {
  const resourceId = stringAt(image, 'resourceID');
  if (infrastructureId && resourceId === galleryImage(infrastructureId)) return machineapi.AzureImage.fromClusterGallery();
  if (resourceId !== undefined) return machineapi.AzureImage.fromResourceId(resourceId);
  const marketplace = marketplaceImage.read(image, value);
  return marketplace && machineapi.AzureImage.fromMarketplace(marketplace);
}

function galleryImage(id: string): string {
  return `/resourceGroups/${id}-rg/providers/Microsoft.Compute/galleries/gallery_${id.replaceAll('-', '_')}/images/${id}-gen2/versions/latest`;
}

function hasClusterIdentity(value: JsonMap, id: string | undefined): boolean {
  return Boolean(id) && value.managedIdentity === `${id}-identity`;
}

function securitySettingsOf(props: Props, defaults: Defaults): NonNullable<AzureValue['securityProfile']>['settings'] {
  const { securityType } = props;
  const confidential = securityType === api.AzureSecurityType.CONFIDENTIAL_VM;
  const encryptsDisk = props.osDisk?.securityEncryptionType === api.AzureSecurityEncryptionType.DISK_WITH_VM_GUEST_STATE;
  const uefiSettings = section({
    secureBoot: enabledOrDisabled(defaults.or(props.secureBoot, confidential && encryptsDisk || undefined)),
    virtualizedTrustedPlatformModule: enabledOrDisabled(defaults.or(props.virtualizedTrustedPlatformModule, confidential || undefined)),
  });
  if (confidential) return { securityType, confidentialVM: { uefiSettings } };
  // Without a type the UEFI settings are still written, so that the check on the manifest asks for one.
  return securityType || uefiSettings ? { securityType, trustedLaunch: { uefiSettings } } : undefined;
}

function uefiSwitchFrom(value: JsonMap, field: string): boolean | undefined {
  const settings = at(value, 'securityProfile', 'settings');
  const uefi = mapAt(settings, 'confidentialVM', 'uefiSettings') ?? mapAt(settings, 'trustedLaunch', 'uefiSettings');
  return uefi && optional(toggle.read(uefi[field], uefi));
}

function diagnosticsOf({ _storageAccountUri: storageAccountURI }: api.AzureBootDiagnostics): NonNullable<AzureValue['diagnostics']>['boot'] {
  return storageAccountURI === undefined
    ? { storageAccountType: 'AzureManaged' }
    : { storageAccountType: 'CustomerManaged', customerManaged: { storageAccountURI } };
}

function diagnosticsFrom(boot: Json | undefined): api.AzureBootDiagnostics | undefined {
  if (!isMap(boot)) return undefined;
  const uri = stringAt(boot, 'customerManaged', 'storageAccountURI');
  return uri === undefined ? machineapi.AzureBootDiagnostics.azureManaged() : machineapi.AzureBootDiagnostics.customerManaged(uri);
}
