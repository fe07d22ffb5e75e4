import { L, TV, V, VALUES, controlPlane, machine, machineSet, valueOf } from './manifests';
import { machineapi } from '../../../src/machineapi/api';
import { MACHINE_WEBHOOK } from '../../../src/machineapi/api/sources';
import { findingsOf } from '../../support/findings';

/** A rule, a patch to the provider's sound value, and the findings as `path`, or `~path` for a warning. None means accepted. */
type Row = [rule: string, patch: any, ...paths: string[]];

const times = (count: number, item: (index: number) => any) => Array.from({ length: count }, (_, index) => item(index));

const RESERVATION = 'cr-0123456789abcdef0';
const ebs = (volumeType: string | undefined, throughputMib: number) => ({ blockDevices: [{ ebs: { volumeType, throughputMib } }] });
const host = (placed: any) => ({ placement: { tenancy: 'host', host: placed } });
const dedicated = (dedicatedHost: any) => host({ affinity: 'DedicatedHost', dedicatedHost });
const dynamic = (tags: any) => dedicated({ allocationStrategy: 'Dynamic', dynamicHostAllocation: { tags } });
const DEDICATED = 'placement.host.dedicatedHost';

const AWS: Row[] = [
  ['aws-ami', { ami: { id: 'ami-1' } }],
  ['aws-ami', { ami: null }, 'ami'],
  ['aws-ref-form', { subnet: { id: null, filters: [{ name: 'tag:Name' }] }, ami: { filters: [] } }],
  ['aws-ref-form', { ami: { arn: '', filters: [{}] } }, '~ami.arn', '~ami.filters'],
  ['aws-ref-form', { iamInstanceProfile: { arn: 'a', filters: [{}] } }, '~iamInstanceProfile.arn', '~iamInstanceProfile.filters'],
  ['aws-ref-form', { subnet: { id: null, arn: 'a' } }, '~subnet.arn'],
  ['aws-subnet', { subnet: { id: 'subnet-2' } }],
  ['aws-subnet', { subnet: { id: null, filters: [] } }, '~subnet'],
  ['aws-profile', { iamInstanceProfile: { id: null } }],
  ['aws-profile', { iamInstanceProfile: null }, '~iamInstanceProfile'],
  ['aws-tag-duplicate', { tags: [{ name: 'a' }, { name: 'A' }] }],
  ['aws-tag-duplicate', { tags: [{ name: '1' }, { name: 'b' }, { name: 1 }] }, '~tags[2].name'],
  ['aws-reservation-id', { capacityReservationId: RESERVATION }],
  ['aws-reservation-id', { capacityReservationId: '' }],
  ['aws-reservation-id', { capacityReservationId: `${RESERVATION}1` }, 'capacityReservationId'],
  ['aws-market', { marketType: 'Spot', spotMarketOptions: {} }],
  ['aws-market', { marketType: 'CapacityBlock', capacityReservationId: RESERVATION }],
  ['aws-market', { marketType: 'spot' }, 'marketType'],
  ['aws-market', { marketType: 'OnDemand', spotMarketOptions: {} }, 'marketType'],
  ['aws-market', { marketType: 'CapacityBlock', capacityReservationId: RESERVATION, spotMarketOptions: {} }, 'marketType'],
  ['aws-market', { marketType: 'CapacityBlock' }, 'marketType'],
  ['aws-market', { marketType: 'Spot', capacityReservationId: RESERVATION }, 'marketType'],
  ['aws-spot-reservation', { spotMarketOptions: { maxPrice: 0.5 } }],
  ['aws-spot-reservation', { spotMarketOptions: {}, capacityReservationId: RESERVATION }, 'capacityReservationId'],
  ['aws-throughput', ebs('gp3', 125)],
  ['aws-throughput', ebs(undefined, 1)],
  ['aws-throughput', ebs('gp3', 0), 'blockDevices[0].ebs.throughputMib'],
  ['aws-throughput', ebs('gp3', 2001), 'blockDevices[0].ebs.throughputMib'],
  ['aws-throughput', ebs('gp2', 125), 'blockDevices[0].ebs.throughputMib'],
  ['aws-partition', { placementGroupName: 'g', placementGroupPartition: 1 }],
  ['aws-partition', { placementGroupName: 'g', placementGroupPartition: 0 }, 'placementGroupPartition'],
  ['aws-partition', { placementGroupName: 'g', placementGroupPartition: 8 }, 'placementGroupPartition'],
  ['aws-partition', { placementGroupPartition: 1 }, 'placementGroupPartition'],
  ['aws-enums', { placement: { tenancy: '' }, networkInterfaceType: 'ENA', metadataServiceOptions: { authentication: 'Optional' } }],
  ['aws-enums', { placement: { tenancy: 'Host' }, networkInterfaceType: 'ena' }, 'placement.tenancy', 'networkInterfaceType'],
  ['aws-enums', { metadataServiceOptions: { authentication: 'required' } }, 'metadataServiceOptions.authentication'],
  ['aws-enums', { cpuOptions: { confidentialCompute: '' } }, 'cpuOptions.confidentialCompute'],
  ['aws-cpu-empty', { cpuOptions: { confidentialCompute: 'Disabled' } }],
  ['aws-cpu-empty', { cpuOptions: {} }, 'cpuOptions'],
  ['aws-host', host({ affinity: 'AnyAvailable' })],
  ['aws-host', { placement: { host: { affinity: 'AnyAvailable' } } }, 'placement.host'],
  ['aws-host', host({}), 'placement.host.affinity'],
  ['aws-host', host({ affinity: 'DedicatedHost' }), DEDICATED],
  ['aws-host', host({ affinity: 'AnyAvailable', dedicatedHost: { allocationStrategy: 'Dynamic' } }), 'placement.host.affinity'],
  ['aws-dedicated-host', dedicated({ id: 'h-0123abcd' })],
  ['aws-dedicated-host', dedicated({ id: 'h-0123456789abcdef0', allocationStrategy: '' })],
  ['aws-dedicated-host', dynamic(times(50, () => ({})))],
  ['aws-dedicated-host', dedicated({ id: 'h-0123abcde' }), `${DEDICATED}.id`],
  ['aws-dedicated-host', dedicated({ dynamicHostAllocation: {} }), `${DEDICATED}.id`, `${DEDICATED}.dynamicHostAllocation`],
  ['aws-dedicated-host', dedicated({ allocationStrategy: 'Dynamic', id: 'h-0123abcd' }), `${DEDICATED}.id`],
  ['aws-dedicated-host', dedicated({ allocationStrategy: 'Static' }), `${DEDICATED}.allocationStrategy`],
  ['aws-dedicated-host', dynamic(undefined), `${DEDICATED}.dynamicHostAllocation.tags`],
  ['aws-dedicated-host', dynamic(times(51, () => ({}))), `${DEDICATED}.dynamicHostAllocation.tags`],
  ['aws-no-groups', { securityGroups: [{ arn: 'a' }, { filters: [{ name: 'tag:Name' }] }] }],
  ['aws-no-groups', { securityGroups: [{ arn: 'a' }] }, '~securityGroups'],
  ['aws-two-roots', { blockDevices: [{ ebs: {} }, { ebs: { volumeSize: 1 }, deviceName: '/dev/xvdb' }, { virtualName: 'ephemeral0' }] }],
  ['aws-two-roots', { blockDevices: [{ ebs: {} }, { ebs: {} }] }, '~blockDevices[1].deviceName'],
];

const disk = (patch: any = {}) => ({ nameSuffix: 'data', diskSizeGB: 4, deletionPolicy: 'Delete', ...patch });
const encrypted = (securityEncryptionType: string) => ({ osDisk: { managedDisk: { securityProfile: { securityEncryptionType } } } });
const confidential = (type: string, uefiSettings: any, encryptionAtHost?: boolean) => ({
  ...encrypted(type),
  securityProfile: { encryptionAtHost, settings: { securityType: 'ConfidentialVM', confidentialVM: uefiSettings && { uefiSettings } } },
});
const TPM = { virtualizedTrustedPlatformModule: 'Enabled' };
const SETTINGS = 'securityProfile.settings';
const boot = (options: any) => ({ diagnostics: { boot: options } });
const group = (id: string) => ({ capacityReservationGroupID: id });

const AZURE: Row[] = [
  ['azure-network', { vnet: null, subnet: null }],
  ['azure-network', { vnet: '' }, 'vnet'],
  ['azure-network', { subnet: null }, 'subnet'],
  ['azure-image-mixed', { image: { offer: '', type: '' } }],
  ['azure-image-mixed', { image: { type: 'ID' } }, 'image.resourceID'],
  ['azure-image-parts', { image: { resourceID: '', publisher: 'p', offer: 'o', sku: 's', version: 1 } }],
  ['azure-image-parts', { image: { resourceID: '', publisher: 'p' } }, 'image.offer', 'image.sku', 'image.version'],
  ['azure-os-size', { osDisk: { diskSizeGB: 32767 } }],
  ['azure-os-size', { osDisk: null }, 'osDisk.diskSizeGB'],
  ['azure-enums', { osDisk: { cachingType: 'ReadWrite' }, ultraSSDCapability: 'Disabled' }],
  ['azure-enums', { osDisk: { cachingType: 'Write' }, ultraSSDCapability: true }, 'osDisk.cachingType', 'ultraSSDCapability'],
  ['azure-enums', { osDisk: { diskSettings: { ephemeralStorageLocation: 'Remote' } } }, 'osDisk.diskSettings.ephemeralStorageLocation'],
  ['azure-ephemeral', { osDisk: { diskSettings: { ephemeralStorageLocation: 'Local' }, cachingType: 'ReadOnly' } }],
  ['azure-ephemeral', { osDisk: { diskSettings: { ephemeralStorageLocation: 'Local' }, cachingType: 'None' } }, 'osDisk.cachingType'],
  ['azure-data-disk', { dataDisks: [disk({ cachingType: 'Anything' }), disk({ nameSuffix: 'a._-b', lun: 63 })] }],
  ['azure-data-disk', { dataDisks: [disk(), disk({ lun: 0 })] }, 'dataDisks[1].nameSuffix', 'dataDisks[1].lun'],
  ['azure-data-disk', { dataDisks: [disk({ nameSuffix: 'a-', diskSizeGB: 3 })] }, 'dataDisks[0].nameSuffix', 'dataDisks[0].diskSizeGB'],
  ['azure-data-disk', { dataDisks: [disk({ lun: 64, deletionPolicy: 'Keep' })] }, 'dataDisks[0].lun', 'dataDisks[0].deletionPolicy'],
  ['azure-data-disk', { dataDisks: [disk({ managedDisk: { storageAccountType: 'UltraSSD_LRS' }, cachingType: 'ReadOnly' })] }, 'dataDisks[0].cachingType'],
  ['azure-disk-name', { dataDisks: [disk({ nameSuffix: 'x'.repeat(69) })] }],
  ['azure-disk-name', { dataDisks: [disk({ nameSuffix: 'x'.repeat(70) })] }, '~dataDisks[0].nameSuffix'],
  ['azure-disk-name', { dataDisks: [disk({ nameSuffix: 'x'.repeat(79) })] }, '~dataDisks[0].nameSuffix'],
  ['azure-disk-name', { dataDisks: [disk({ nameSuffix: 'x'.repeat(80) })] }, 'dataDisks[0].nameSuffix'],
  ['azure-encryption', { ...encrypted('VMGuestStateOnly'), securityProfile: { settings: { securityType: 'TrustedLaunch', trustedLaunch: {} } } }],
  ['azure-encryption', encrypted('VMGuestStateOnly'), 'securityProfile'],
  ['azure-encryption', { ...encrypted('VMGuestStateOnly'), securityProfile: {} }, `${SETTINGS}.securityType`],
  ['azure-confidential', confidential('VMGuestStateOnly', TPM, true)],
  ['azure-confidential', confidential('DiskWithVMGuestState', { ...TPM, secureBoot: 'Enabled' }, false)],
  ['azure-confidential', confidential('', TPM), 'osDisk.managedDisk.securityProfile.securityEncryptionType'],
  ['azure-confidential', confidential('VMGuestStateOnly', undefined), `${SETTINGS}.confidentialVM`],
  ['azure-confidential', confidential('VMGuestStateOnly', {}), `${SETTINGS}.confidentialVM.uefiSettings.virtualizedTrustedPlatformModule`],
  ['azure-confidential', confidential('DiskWithVMGuestState', TPM, true), 'securityProfile.encryptionAtHost', `${SETTINGS}.confidentialVM.uefiSettings.secureBoot`],
  ['azure-trusted', { securityProfile: { settings: { trustedLaunch: { uefiSettings: { secureBoot: 'Disabled' } } } } }],
  ['azure-trusted', { securityProfile: { settings: { securityType: 'TrustedLaunch' } } }, `${SETTINGS}.trustedLaunch`],
  ['azure-trusted', { securityProfile: { settings: { trustedLaunch: { uefiSettings: TPM } } } }, `${SETTINGS}.securityType`],
  ['azure-boot-diagnostics', { diagnostics: {} }],
  ['azure-boot-diagnostics', boot({ storageAccountType: 'CustomerManaged', customerManaged: { storageAccountURI: 'https://example.org' } })],
  ['azure-boot-diagnostics', boot({}), 'diagnostics.boot.storageAccountType'],
  ['azure-boot-diagnostics', boot({ storageAccountType: 'AzureManaged', customerManaged: {} }), 'diagnostics.boot.customerManaged'],
  ['azure-boot-diagnostics', boot({ storageAccountType: 'CustomerManaged' }), 'diagnostics.boot.customerManaged.storageAccountURI'],
  ['azure-reservation', group('azure:///Subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/capacityReservationGroups/r')],
  ['azure-reservation', group('/providers/Microsoft.Compute')],
  ['azure-reservation', group('/subscriptions/s/locations')],
  ['azure-reservation', group('subscriptions/s'), 'capacityReservationGroupID'],
  ['azure-reservation', group('/subscriptions/'), 'capacityReservationGroupID'],
  ['azure-reservation', group('/resourceGroups/g'), 'capacityReservationGroupID'],
  ['azure-reservation', group('/subscriptions/s/resourceGroups'), 'capacityReservationGroupID'],
  ['azure-reservation', group('/subscriptions/s/providers/Microsoft.Compute/capacityReservationGroups'), 'capacityReservationGroupID'],
];

const T4 = { type: 'nvidia-tesla-t4' };
const secure = (confidentialCompute: string, machineType: string) => ({ confidentialCompute, machineType, onHostMaintenance: 'Terminate' });
const shield = (shieldedInstanceConfig: any) => ({ shieldedInstanceConfig });

const GCP: Row[] = [
  ['gcp-required', { machineType: null, disks: [], networkInterfaces: null }],
  ['gcp-required', { region: null }, 'region'],
  ['gcp-required', { networkInterfaces: [{}] }, 'networkInterfaces[0].network', 'networkInterfaces[0].subnetwork'],
  ['gcp-zone', { zone: 'europe-west10-a' }],
  ['gcp-zone', { zone: null }, 'zone'],
  ['gcp-disk', { disks: [{ boot: true, sizeGb: 0 }, { sizeGb: 16 }, { sizeGb: 65536, type: 'pd-balanced' }] }],
  ['gcp-disk', { disks: [{ boot: true, sizeGb: 15 }, { sizeGb: 65537, type: 'ssd' }] }, 'disks[0].sizeGb', 'disks[1].sizeGb', 'disks[1].type'],
  ['gcp-enums', { onHostMaintenance: 'Migrate', restartPolicy: 'Always', confidentialCompute: 'Disabled', ...shield({ secureBoot: 'Enabled' }) }],
  ['gcp-enums', { onHostMaintenance: 'MIGRATE', restartPolicy: 'OnFailure' }, 'onHostMaintenance', 'restartPolicy'],
  ['gcp-enums', { provisioningModel: '' }, 'provisioningModel'],
  ['gcp-enums', shield({ integrityMonitoring: true }), 'shieldedInstanceConfig.integrityMonitoring'],
  ['gcp-enums', secure('SEV', 'n2d-standard-4'), 'confidentialCompute'],
  ['gcp-spot', { provisioningModel: 'Spot', preemptible: false }],
  ['gcp-spot', { provisioningModel: 'Spot', preemptible: true }, 'provisioningModel'],
  ['gcp-spot-restart', { preemptible: true, restartPolicy: 'Never' }],
  ['gcp-spot-restart', { preemptible: true, restartPolicy: 'Always' }, '~restartPolicy'],
  ['gcp-spot-restart', { provisioningModel: 'Spot', restartPolicy: 'Always' }, '~restartPolicy'],
  ['gcp-gpu', { onHostMaintenance: 'Terminate', gpus: [T4] }],
  ['gcp-gpu', { onHostMaintenance: 'Terminate', gpus: [T4, T4] }, 'gpus'],
  ['gcp-gpu', { onHostMaintenance: 'Terminate', gpus: [{ count: 1 }] }, 'gpus[0].type'],
  ['gcp-gpu', { onHostMaintenance: 'Terminate', gpus: [{ type: 'nvidia-tesla-a100' }] }, 'gpus[0].type'],
  ['gcp-gpu', { onHostMaintenance: 'Terminate', gpus: [T4], machineType: 'a2-highgpu-1g' }, 'gpus'],
  ['gcp-gpu-migrate', { machineType: 'a2-highgpu-1g' }],
  ['gcp-gpu-migrate', { machineType: 'a2-highgpu-1g', onHostMaintenance: 'Migrate' }, 'onHostMaintenance'],
  ['gcp-gpu-migrate', { gpus: [T4], onHostMaintenance: 'Migrate' }, 'onHostMaintenance'],
  ['gcp-gpu-family', { gpus: [], machineType: 'n2-standard-4' }],
  ['gcp-gpu-family', { onHostMaintenance: 'Terminate', gpus: [T4], machineType: 'n2-standard-4' }, '~gpus'],
  ['gcp-confidential', secure('Enabled', 'c3d-standard-4')],
  ['gcp-confidential', secure('AMDEncryptedVirtualizationNestedPaging', 'n2d-standard-4')],
  ['gcp-confidential', secure('AMDEncryptedVirtualizationNestedPaging', 'c2d-standard-4'), 'machineType'],
  ['gcp-confidential', secure('IntelTrustedDomainExtensions', 'c3d-standard-4'), 'machineType'],
  ['gcp-confidential', { confidentialCompute: 'AMDEncryptedVirtualization' }, 'onHostMaintenance', 'machineType'],
  ['gcp-vtpm', shield({ virtualizedTrustedPlatformModule: 'Disabled', integrityMonitoring: 'Disabled' })],
  ['gcp-vtpm', shield({ virtualizedTrustedPlatformModule: 'Disabled' }), 'shieldedInstanceConfig.virtualizedTrustedPlatformModule'],
  ['gcp-account', { serviceAccounts: [{ email: 'e', scopes: ['a', 'b'] }] }],
  ['gcp-account', { serviceAccounts: [] }, '~serviceAccounts'],
  ['gcp-account', { serviceAccounts: times(2, () => ({ email: 'e', scopes: ['a'] })) }, 'serviceAccounts'],
  ['gcp-account', { serviceAccounts: [{}] }, 'serviceAccounts[0].email', 'serviceAccounts[0].scopes'],
];

const URN = 'urn:vmomi:InventoryServiceTag:5736BF56-49f5-4667-b38c-b97e09dc9578:GLOBAL';
const devices = (count: number) => ({ network: { devices: times(count, () => ({ networkName: 'lan' })) } });

const VSPHERE: Row[] = [
  ['vsphere-required', { template: '/dc/vm/rhcos' }],
  ['vsphere-required', { template: '', workspace: null }, 'template', 'workspace'],
  ['vsphere-required', { workspace: { server: null } }, 'workspace.server'],
  ['vsphere-folder', { workspace: { folder: '/dc/vm/' } }],
  ['vsphere-folder', { workspace: { folder: '/dc/vm' } }, 'workspace.folder'],
  ['vsphere-network', devices(10)],
  ['vsphere-network', devices(11), 'network.devices'],
  ['vsphere-network', { network: null }, 'network.devices'],
  ['vsphere-network', { network: { devices: [{}] } }, 'network.devices[0].networkName'],
  ['vsphere-tags', { tagIDs: times(10, () => URN) }],
  ['vsphere-tags', { tagIDs: times(11, () => URN) }, 'tagIDs'],
  ['vsphere-tags', { tagIDs: [URN, `${URN}:x`] }, 'tagIDs[1]'],
  ['vsphere-data-disk', { dataDisks: times(29, () => ({ name: 'x'.repeat(80), sizeGiB: 16384, provisioningMode: 'Thin' })) }],
  ['vsphere-data-disk', { dataDisks: times(30, () => ({ name: 'x', sizeGiB: 1 })) }, 'dataDisks'],
  ['vsphere-data-disk', { dataDisks: [{ name: 'x'.repeat(81), sizeGiB: 16385 }] }, 'dataDisks[0].name', 'dataDisks[0].sizeGiB'],
  ['vsphere-data-disk', { dataDisks: [{ name: 'a.b', sizeGiB: 1, provisioningMode: 'thin' }] }, 'dataDisks[0].name', 'dataDisks[0].provisioningMode'],
  ['vsphere-vm-group', { workspace: { vmGroup: 'x'.repeat(80) } }],
  ['vsphere-vm-group', { workspace: { vmGroup: 'é'.repeat(41) } }, 'workspace.vmGroup'],
  ['vsphere-small', { numCPUs: 3 }],
  ['vsphere-small', { numCPUs: 1, memoryMiB: 2044, diskGiB: null }, '~numCPUs', '~memoryMiB', '~diskGiB'],
  ['vsphere-small', { workspace: { datacenter: '' } }, '~workspace.datacenter'],
  ['vsphere-linked', { cloneMode: 'fullClone' }],
  ['vsphere-linked', { cloneMode: 'linkedClone' }, '~diskGiB'],
];

const subnets = (count: number) => ({ subnets: times(count, index => ({ type: 'name', name: `s${index}` })) });
const dataDisk = (patch: any) => ({ dataDisks: [{ diskSize: '1Gi', ...patch }] });
const DEVICE = 'dataDisks[0].deviceProperties';
const STORAGE = 'dataDisks[0].storageConfig';

const NUTANIX: Row[] = [
  ['nutanix-identifier', { project: { type: '', name: 'p' }, ...dataDisk({ dataSource: { type: 'name', name: 'd' } }) }],
  ['nutanix-identifier', { cluster: null, image: { name: '' } }, 'cluster.type', 'image.name'],
  ['nutanix-identifier', { subnets: [{ type: 'UUID', uuid: 's' }], project: { type: 'uuid', name: 'p' } }, 'subnets[0].type', 'project.uuid'],
  ['nutanix-identifier', dataDisk({ dataSource: {} }), 'dataDisks[0].dataSource.type'],
  ['nutanix-other', { ...subnets(32), bootType: 'SecureBoot', categories: [{ key: 'k'.repeat(64), value: 'v' }] }],
  ['nutanix-other', { gpus: [{ type: 'DeviceID', deviceID: 0 }, { type: 'Name', name: 'T4' }] }],
  ['nutanix-other', subnets(0), 'subnets'],
  ['nutanix-other', subnets(33), 'subnets'],
  ['nutanix-other', { subnets: [{ type: 'name', name: 's' }, { name: 's', type: 'name' }], bootType: 'BIOS' }, 'subnets[1]', 'bootType'],
  ['nutanix-other', { categories: [{ key: 'k'.repeat(65) }] }, 'categories[0].key', 'categories[0].value'],
  ['nutanix-other', { gpus: [{}, { type: 'Name' }, { type: 'DeviceID' }] }, 'gpus[0].type', 'gpus[1].name', 'gpus[2].deviceID'],
  ['nutanix-data-disk', dataDisk({ deviceProperties: { deviceType: 'Disk', adapterType: 'SPAPR' } })],
  ['nutanix-data-disk', dataDisk({ storageConfig: { diskMode: 'Flash', storageContainer: { type: 'uuid', uuid: 'u' } } })],
  ['nutanix-data-disk', dataDisk({ diskSize: '1G' }), 'dataDisks[0].diskSize'],
  ['nutanix-data-disk', dataDisk({ deviceProperties: {} }), `${DEVICE}.deviceType`],
  ['nutanix-data-disk', dataDisk({ deviceProperties: { deviceType: 'CDRom', adapterType: 'SCSI', deviceIndex: -1 } }), `${DEVICE}.adapterType`, `${DEVICE}.deviceIndex`],
  ['nutanix-data-disk', dataDisk({ storageConfig: { storageContainer: { type: 'name' } } }), `${STORAGE}.diskMode`, `${STORAGE}.storageContainer.type`],
  ['nutanix-data-disk', dataDisk({ storageConfig: { diskMode: 'Standard', storageContainer: { type: 'uuid' } } }), `${STORAGE}.storageContainer.uuid`],
  ['nutanix-small', { memorySize: 2 ** 31, systemDiskSize: '20480Mi' }],
  ['nutanix-small', { vcpuSockets: 0, vcpusPerSocket: null }, '~vcpuSockets', '~vcpusPerSocket'],
  ['nutanix-small', { memorySize: '2G', systemDiskSize: 120 }, '~memorySize', '~systemDiskSize'],
];

const POWERVS: Row[] = [
  ['powervs-required', { image: { name: '' }, network: { type: 'ID', id: 'n' } }],
  ['powervs-required', { keyPairName: '', serviceInstance: null }, 'keyPairName', 'serviceInstance.type'],
  ['powervs-required', { image: { type: 'RegEx', regex: 'r' }, network: { type: 'Name' } }, 'image.type', 'network.name'],
  ['powervs-size', { memoryGiB: 942, processors: 15 }],
  ['powervs-size', { systemType: 'e980', memoryGiB: 15307, processors: '143' }],
  ['powervs-size', { memoryGiB: 943, processors: '15.25' }, 'memoryGiB', 'processors'],
  ['powervs-size', { systemType: 'e880', memoryGiB: 7464, processors: 144 }, 'memoryGiB', 'processors'],
  ['powervs-size', { memoryGiB: -1, processors: -1 }, 'memoryGiB', 'processors'],
  ['powervs-size', { processors: 'two' }, 'processors'],
  ['powervs-small', { processorType: 'Dedicated', processors: 0, memoryGiB: 0 }],
  ['powervs-small', { memoryGiB: 31, processors: '0.25' }, '~memoryGiB', '~processors'],
  ['powervs-small', { processorType: 'Dedicated' }, '~processors'],
  ['powervs-small', { systemType: 's1022', memoryGiB: 99999 }, '~systemType'],
];

const ROWS = { aws: AWS, azure: AZURE, gcp: GCP, vsphere: VSPHERE, nutanix: NUTANIX, powervs: POWERVS };

describe.each(Object.entries(ROWS))('%s', (provider, rows) => {
  test.each(rows.map(([rule, patch, ...paths]) => ({ rule, patch, paths, verdict: paths.join(', ') || 'accepted' })))('$rule: $verdict', ({ rule, patch, paths }) => {
    const expected = paths.map(path => `${path.startsWith('~') ? 'warning' : 'error'} machineapi/${rule} ${V}.${path.replace('~', '')}`);
    expect(findingsOf([machineSet(valueOf(provider, patch))])).toEqual(expected);
  });

  test('a sound value passes in a Machine, and on update', () => {
    expect(findingsOf([machine(VALUES[provider])])).toEqual([]);
    expect(findingsOf([machineSet(VALUES[provider], { spec: { replicas: 2 } })], { previous: [machineSet(VALUES[provider])] })).toEqual([]);
  });
});

test('every rule of a provider\'s webhook has an accepted and a faulty row, or a test of its own below', () => {
  const rows = Object.values(ROWS).flat();
  const covered = (id: string) => [true, false].every(accepted => rows.some(([rule, , path]) => id === `machineapi/${rule}` && accepted === !path));
  const ids = machineapi.rules().filter(rule => rule.source === MACHINE_WEBHOOK).map(rule => rule.id)
    .filter(id => Object.keys(ROWS).some(provider => id.startsWith(`machineapi/${provider}-`)));
  expect(ids.filter(id => !covered(id))).toEqual(['machineapi/aws-required', 'machineapi/aws-host-master', 'machineapi/azure-required']);
});

test.each([
  ['aws', { instanceType: null, placement: { region: '' } }, ['instanceType', 'placement.region']],
  ['azure', { vmSize: '', image: null }, ['vmSize', 'image']],
  ['gcp', { machineType: null, disks: [], networkInterfaces: null }, ['machineType', 'disks', 'networkInterfaces']],
])('%s: what a create may leave out, an update may not remove', (provider, patch, paths) => {
  const bare = machineSet(valueOf(provider, patch));
  expect(findingsOf([bare])).toEqual([]);
  expect(findingsOf([bare], { previous: [machineSet(VALUES[provider])] })).toEqual(paths.map(path => `error machineapi/${provider}-required ${V}.${path}`));
});

describe('host tenancy', () => {
  const value = valueOf('aws', { placement: { tenancy: 'host' } });

  test.each(['role', 'type'])('is refused on a Machine whose %s is master', label => {
    const labelled = (role: string) => machine(value, { metadata: { labels: { [`${L}machine-${label}`]: role } } });
    expect(findingsOf([labelled('worker')])).toEqual([]);
    expect(findingsOf([labelled('master')])).toEqual(['error machineapi/aws-host-master spec.providerSpec.value.placement.tenancy']);
  });

  test('is refused on a control plane, and never on a MachineSet', () => {
    expect(findingsOf([controlPlane(value)])).toEqual([`error machineapi/aws-host-master ${TV}.placement.tenancy`]);
    expect(findingsOf([machineSet(value, { spec: { template: { metadata: { labels: { [`${L}machine-role`]: 'master' } } } } })])).toEqual([]);
  });
});

test.each([
  ['a Machine', 76, (value: any) => machine(value), 'spec.providerSpec.value'],
  ['a Machine with a generated name', 70, (value: any) => machine(value, { metadata: { name: null, generateName: 'one-' } }), 'spec.providerSpec.value'],
  ['a control plane', 55, (value: any) => controlPlane(value), TV],
])('an Azure data disk of %s has room for a suffix of %d', (_, room, make, path) => {
  const diskFindings = (length: number) => findingsOf([make(valueOf('azure', { internalLoadBalancer: 'lb', dataDisks: [disk({ nameSuffix: 'x'.repeat(length) })] }))])
    .filter(finding => finding.includes('machineapi/'));
  expect(diskFindings(room)).toEqual([]);
  expect(diskFindings(room + 1)).toEqual([`error machineapi/azure-disk-name ${path}.dataDisks[0].nameSuffix`]);
});
