import { ProviderContext, ReadProvider, complete, defaultedString, machineapi, stringsNamed, switchAt } from './reading';
import { enumMember, optional, symbolic } from '../../convert/expression';
import { listFrom, sizeFromCount, stringMapFrom, stringsFrom } from '../../convert/values';
import * as references from '../../core/references';
import { Json, JsonMap, at, booleanAt, isMap, mapAt, numberAt, stringAt } from '../../manifest/json';
import { galleryImage } from '../providers/azure';
import { AzureBootDiagnostics, AzureDataDisk, AzureImage, AzureOsDisk } from '../providers/azure-props';

const SecretRef = symbolic('SecretRef', references.SecretRef);
const HAS_PLAN = new Map([['MarketplaceWithPlan', true], ['MarketplaceNoPlan', false]]);

export function azureFrom(value: JsonMap, { common, infrastructureId }: ProviderContext): ReadProvider {
  const spotMaxPrice = stringAt(value, 'spotVMOptions', 'maxPrice');
  const settings = at(value, 'securityProfile', 'settings');
  const uefi = at(settings, 'confidentialVM', 'uefiSettings') ?? at(settings, 'trustedLaunch', 'uefiSettings');
  const clusterIdentity = Boolean(infrastructureId) && value.managedIdentity === `${infrastructureId}-identity`;
  const provider = machineapi.Provider.azure({
    ...common,
    userDataSecret: secretFrom(value.userDataSecret),
    credentialsSecret: secretFrom(value.credentialsSecret),
    location: defaultedString(value, 'location'),
    image: imageFrom(value.image, infrastructureId),
    vmSize: stringAt(value, 'vmSize') ?? optional(''),
    osDisk: optional(osDiskFrom(value.osDisk)),
    dataDisks: listFrom(value.dataDisks, dataDiskFrom),
    ultraSsdCapability: switchAt(value, 'ultraSSDCapability'),
    resourceGroup: defaultedString(value, 'resourceGroup'),
    networkResourceGroup: defaultedString(value, 'networkResourceGroup'),
    vnet: defaultedString(value, 'vnet'),
    subnet: defaultedString(value, 'subnet'),
    publicLoadBalancer: defaultedString(value, 'publicLoadBalancer'),
    internalLoadBalancer: defaultedString(value, 'internalLoadBalancer'),
    natRule: numberAt(value, 'natRule'),
    publicIp: booleanAt(value, 'publicIP'),
    acceleratedNetworking: booleanAt(value, 'acceleratedNetworking'),
    securityGroup: stringAt(value, 'securityGroup'),
    applicationSecurityGroups: stringsFrom(value.applicationSecurityGroups),
    ...clusterIdentity ? { clusterIdentity } : { managedIdentity: stringAt(value, 'managedIdentity') },
    tags: stringMapFrom(value.tags),
    availabilitySet: stringAt(value, 'availabilitySet'),
    capacityReservationGroupId: stringAt(value, 'capacityReservationGroupID'),
    spotMaxPrice,
    securityType: enumMember(machineapi.AzureSecurityType, at(settings, 'securityType')),
    secureBoot: optional(switchAt(uefi, 'secureBoot')),
    virtualizedTrustedPlatformModule: optional(switchAt(uefi, 'virtualizedTrustedPlatformModule')),
    encryptionAtHost: booleanAt(value, 'securityProfile', 'encryptionAtHost'),
    bootDiagnostics: diagnosticsFrom(mapAt(value, 'diagnostics', 'boot')),
    sshPublicKey: stringAt(value, 'sshPublicKey'),
  });
  return { provider, zone: stringAt(value, 'zone'), spot: isMap(value.spotVMOptions) && spotMaxPrice === undefined };
}

/** By name, because a reference to a construct would write its namespace where the input may have none. */
function secretFrom(secret: Json | undefined): references.SecretRef | undefined {
  const name = stringAt(secret, 'name');
  const namespace = stringAt(secret, 'namespace');
  if (name === undefined) return undefined;
  return optional(namespace === undefined ? SecretRef.fromName(name) : SecretRef.fromName(name, namespace));
}

function imageFrom(image: Json | undefined, infrastructureId: string | undefined): AzureImage | undefined {
  const resourceId = stringAt(image, 'resourceID');
  if (infrastructureId && resourceId === galleryImage(infrastructureId)) return machineapi.AzureImage.fromClusterGallery();
  if (resourceId !== undefined) return machineapi.AzureImage.fromResourceId(resourceId);
  const parts = stringsNamed(image, 'publisher', 'offer', 'sku', 'version');
  return parts && machineapi.AzureImage.fromMarketplace({ ...parts, plan: HAS_PLAN.get(stringAt(image, 'type') ?? '') });
}

function osDiskFrom(disk: Json | undefined): AzureOsDisk {
  const security = at(disk, 'managedDisk', 'securityProfile');
  return {
    size: optional(sizeFromCount(at(disk, 'diskSizeGB'), 'GiB')),
    storageAccountType: defaultedString(disk, 'managedDisk', 'storageAccountType'),
    osType: defaultedString(disk, 'osType'),
    ephemeral: at(disk, 'diskSettings', 'ephemeralStorageLocation') === 'Local' || undefined,
    cachingType: optional(enumMember(machineapi.AzureCachingType, at(disk, 'cachingType'))),
    diskEncryptionSetId: stringAt(disk, 'managedDisk', 'diskEncryptionSet', 'id'),
    securityEncryptionType: enumMember(machineapi.AzureSecurityEncryptionType, at(security, 'securityEncryptionType')),
    securityDiskEncryptionSetId: stringAt(security, 'diskEncryptionSet', 'id'),
  };
}

function dataDiskFrom(disk: Json): AzureDataDisk | undefined {
  return complete({
    nameSuffix: stringAt(disk, 'nameSuffix'),
    size: sizeFromCount(at(disk, 'diskSizeGB'), 'GiB'),
    deletionPolicy: enumMember(machineapi.AzureDiskDeletionPolicy, at(disk, 'deletionPolicy')),
    lun: numberAt(disk, 'lun'),
    storageAccountType: defaultedString(disk, 'managedDisk', 'storageAccountType'),
    cachingType: enumMember(machineapi.AzureCachingType, at(disk, 'cachingType')),
    diskEncryptionSetId: stringAt(disk, 'managedDisk', 'diskEncryptionSet', 'id'),
  }, 'nameSuffix', 'size', 'deletionPolicy');
}

function diagnosticsFrom(boot: JsonMap | undefined): AzureBootDiagnostics | undefined {
  const uri = stringAt(boot, 'customerManaged', 'storageAccountURI');
  return uri === undefined ? boot && machineapi.AzureBootDiagnostics.azureManaged() : machineapi.AzureBootDiagnostics.customerManaged(uri);
}
