import { checkChoice, checkOptionalChoice, checkRange, checkRequired, onValue, repeats } from './provider-rule';
import type { AzureValue } from '../../../../imports/providers';
import { stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Rule, Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { MACHINE_KINDS, MACHINE_SET_LAYOUT } from '../machine-spec';
import { AZURE } from '../provider-kinds';
import { MACHINE_WEBHOOK } from '../sources';

const MARKETPLACE_FIELDS = ['publisher', 'offer', 'sku', 'version'] as const;
const SECURITY_TYPES: readonly (string | undefined)[] = ['ConfidentialVM', 'TrustedLaunch'];
const SETTINGS = ['securityProfile', 'settings'];
const DISK_SUFFIX = /^[a-zA-Z0-9](?:[\w.-]*[a-zA-Z0-9])?$/;
const LONGEST_DISK_NAME = 80;
/** What a control plane's webhook asks the server to name its trial Machine after. */
const TRIAL_MACHINE = 'tmp-machine-dry-run';

const requiredRule: Rule = {
  id: 'machineapi/azure-required',
  severity: Severity.ERROR,
  summary: 'An Azure machine has a VM size and an image, which are defaulted only on create.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ vmSize, image }: AzureValue, report) => {
    checkRequired(vmSize, ['vmSize'], report, 'name an Azure VM size: an update gets no default');
    checkRequired(
      Object.values(image ?? {}).find(Boolean),
      ['image'],
      report,
      'give a resourceID or a marketplace image: an update gets no default',
    );
  }),
};

const networkRule: Rule = {
  id: 'machineapi/azure-network',
  severity: Severity.ERROR,
  summary: 'An Azure machine names both its virtual network and its subnet, or neither.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ vnet, subnet }: AzureValue, report) => {
    if (vnet) checkRequired(subnet, ['subnet'], report, `name a subnet of ${quote(vnet)}`);
    if (subnet) checkRequired(vnet, ['vnet'], report, `name the virtual network of ${quote(subnet)}`);
  }),
};

const imageMixedRule: Rule = {
  id: 'machineapi/azure-image-mixed',
  severity: Severity.ERROR,
  summary: 'An image that has a resourceID has no other field.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ image }: AzureValue, report) => {
    const others = image?.resourceID ? [...MARKETPLACE_FIELDS, 'type' as const].filter(field => image?.[field]) : [];
    if (others.length > 0) {
      report(['image', 'resourceID'], `cannot be combined with ${others.join(', ')}`, 'keep the resourceID alone, or remove it');
    }
  }),
};

const imagePartsRule: Rule = {
  id: 'machineapi/azure-image-parts',
  severity: Severity.ERROR,
  summary: 'A marketplace image has a publisher, an offer, a SKU and a version.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ image }: AzureValue, report) => {
    if (!image || image.resourceID || !Object.values(image).some(Boolean)) return;
    for (const field of MARKETPLACE_FIELDS) {
      checkRequired(image[field], ['image', field], report, 'complete the marketplace image, or give a resourceID alone');
    }
  }),
};

const osSizeRule: Rule = {
  id: 'machineapi/azure-os-size',
  severity: Severity.ERROR,
  summary: 'The OS disk states a size from 1 to 32767 GB.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ osDisk }: AzureValue, report) => checkRange(osDisk?.diskSizeGB, 1, 32767, ['osDisk', 'diskSizeGB'], report)),
};

const enumsRule: Rule = {
  id: 'machineapi/azure-enums',
  severity: Severity.ERROR,
  summary: 'The caching type, ephemeral storage location and ultra SSD capability are values that Azure machines know.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ osDisk, ultraSSDCapability }: AzureValue, report) => {
    checkOptionalChoice(osDisk?.cachingType, ['None', 'ReadOnly', 'ReadWrite'], ['osDisk', 'cachingType'], report);
    checkOptionalChoice(osDisk?.diskSettings?.ephemeralStorageLocation, ['Local'], ['osDisk', 'diskSettings', 'ephemeralStorageLocation'], report);
    checkOptionalChoice(ultraSSDCapability, ['Enabled', 'Disabled'], ['ultraSSDCapability'], report);
  }),
};

const ephemeralRule: Rule = {
  id: 'machineapi/azure-ephemeral',
  severity: Severity.ERROR,
  summary: 'An ephemeral OS disk states ReadOnly caching.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ osDisk }: AzureValue, report) => {
    if (osDisk?.diskSettings?.ephemeralStorageLocation === 'Local' && osDisk.cachingType !== 'ReadOnly') {
      report(['osDisk', 'cachingType'], `an ephemeral disk needs ReadOnly caching, got ${quote(osDisk.cachingType)}`, 'set it to ReadOnly');
    }
  }),
};

const dataDiskRule: Rule = {
  id: 'machineapi/azure-data-disk',
  severity: Severity.ERROR,
  summary: 'A data disk has a name suffix and a LUN of its own, 4 GB or more and a deletion policy, and no caching if it is an ultra disk.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ dataDisks = [] }: AzureValue, report) => {
    dataDisks.forEach(({ nameSuffix, diskSizeGB, lun, deletionPolicy, managedDisk, cachingType }, index) => {
      const disk = ['dataDisks', index];
      if (!DISK_SUFFIX.test(nameSuffix ?? '')) {
        report(
          [...disk, 'nameSuffix'],
          `must be a name, got ${quote(nameSuffix)}`,
          'use letters, digits, "_", "." or "-", with a letter or digit at each end',
        );
      }
      if ((diskSizeGB ?? 0) < 4) report([...disk, 'diskSizeGB'], `must be 4 or more, got ${quote(diskSizeGB)}`, 'state a larger size');
      checkRange(lun, 0, 63, [...disk, 'lun'], report);
      checkChoice(deletionPolicy, ['Delete', 'Detach'], [...disk, 'deletionPolicy'], report);
      if (managedDisk?.storageAccountType === 'UltraSSD_LRS' && cachingType && cachingType !== 'None') {
        report([...disk, 'cachingType'], `an ultra disk has no cache, got ${quote(cachingType)}`, 'use None');
      }
    });
    for (const index of repeats(dataDisks, disk => disk.nameSuffix ?? '')) {
      report(
        ['dataDisks', index, 'nameSuffix'],
        `an earlier disk also has the suffix ${quote(dataDisks[index].nameSuffix)}`,
        'give each disk its own',
      );
    }
    for (const index of repeats(dataDisks, disk => disk.lun ?? 0)) {
      report(
        ['dataDisks', index, 'lun'],
        `an earlier disk is also on LUN ${dataDisks[index].lun ?? 0}`,
        'give each disk its own; an absent lun is 0',
      );
    }
  }),
};

const diskNameRule: Rule = {
  id: 'machineapi/azure-disk-name',
  severity: Severity.ERROR,
  summary: 'The name of a data disk, which is the machine\'s name, "_" and the suffix, has at most 80 characters.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ dataDisks }: AzureValue, report, { subject, layout, isControlPlane }) => {
    if (!dataDisks) return;
    // The webhook checks a set's template as a Machine without a name. The set is then accepted, and each of its Machines refused.
    const isSet = layout === MACHINE_SET_LAYOUT;
    const nameLength = isControlPlane ? generatedLength(TRIAL_MACHINE) : isSet ? generatedLength(`${subject.identity.name}-`) : ownLength(subject);
    const room = LONGEST_DISK_NAME - nameLength - 1;
    dataDisks.forEach(({ nameSuffix = '' }, index) => {
      if (nameSuffix.length <= room) return;
      report(
        ['dataDisks', index, 'nameSuffix'],
        `with the machine's name the disk's name has ${nameLength + 1 + nameSuffix.length} characters, and ${LONGEST_DISK_NAME} is the most`,
        room > 0 ? `shorten the suffix to ${room}` : 'shorten the name of the machine',
        { severity: isSet && nameSuffix.length < LONGEST_DISK_NAME ? Severity.WARNING : Severity.ERROR },
      );
    });
  }),
};

const encryptionRule: Rule = {
  id: 'machineapi/azure-encryption',
  severity: Severity.ERROR,
  summary: 'An OS disk with a security encryption type belongs to a VM with a security type.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, (value: AzureValue, report) => {
    const securityType = value.securityProfile?.settings?.securityType;
    if (!encryptionOf(value) || SECURITY_TYPES.includes(securityType)) return;
    report(
      value.securityProfile ? [...SETTINGS, 'securityType'] : ['securityProfile'],
      `the securityEncryptionType of the OS disk needs a security type, got ${quote(securityType)}`,
      'set securityProfile.settings.securityType to ConfidentialVM',
    );
  }),
};

const confidentialRule: Rule = {
  id: 'machineapi/azure-confidential',
  severity: Severity.ERROR,
  summary: 'A confidential VM has an encrypted OS disk and a vTPM, and with DiskWithVMGuestState also secure boot and no encryption at host.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, (value: AzureValue, report) => {
    if (value.securityProfile?.settings?.securityType !== 'ConfidentialVM') return;
    const vm = value.securityProfile.settings.confidentialVM;
    const encryption = encryptionOf(value);
    const uefi = [...SETTINGS, 'confidentialVM', 'uefiSettings'];

    if (!encryption) {
      report(
        ['osDisk', 'managedDisk', 'securityProfile', 'securityEncryptionType'],
        'is required for a confidential VM',
        'use VMGuestStateOnly or DiskWithVMGuestState',
      );
    }
    if (!vm) {
      report(
        [...SETTINGS, 'confidentialVM'],
        'is required for a confidential VM',
        'add it, with uefiSettings.virtualizedTrustedPlatformModule Enabled',
      );
      return;
    }
    const { secureBoot, virtualizedTrustedPlatformModule: tpm } = vm.uefiSettings ?? {};
    if (tpm !== 'Enabled') {
      report([...uefi, 'virtualizedTrustedPlatformModule'], `a confidential VM needs a vTPM, got ${quote(tpm)}`, 'set it to Enabled');
    }
    if (encryption !== 'DiskWithVMGuestState') return;
    if (value.securityProfile.encryptionAtHost) {
      report(['securityProfile', 'encryptionAtHost'], `cannot be combined with ${encryption}`, 'turn it off');
    }
    if (secureBoot !== 'Enabled') report([...uefi, 'secureBoot'], `${encryption} needs secure boot, got ${quote(secureBoot)}`, 'set it to Enabled');
  }),
};

const trustedRule: Rule = {
  id: 'machineapi/azure-trusted',
  severity: Severity.ERROR,
  summary: 'The security type TrustedLaunch and the trustedLaunch settings go together.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ securityProfile }: AzureValue, report) => {
    const { securityType, trustedLaunch } = securityProfile?.settings ?? {};
    if (securityType === 'TrustedLaunch' && !trustedLaunch) {
      report([...SETTINGS, 'trustedLaunch'], 'is required with the security type TrustedLaunch', 'add it, with its uefiSettings');
    }
    if (!SECURITY_TYPES.includes(securityType) && Object.values(trustedLaunch?.uefiSettings ?? {}).includes('Enabled')) {
      report(
        [...SETTINGS, 'securityType'],
        `the trustedLaunch settings need a security type, got ${quote(securityType)}`,
        'set it to TrustedLaunch',
      );
    }
  }),
};

const bootDiagnosticsRule: Rule = {
  id: 'machineapi/azure-boot-diagnostics',
  severity: Severity.ERROR,
  summary: 'Boot diagnostics go to storage that Azure manages, or to the URI of the customer\'s own.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ diagnostics }: AzureValue, report) => {
    if (!diagnostics?.boot) return;
    const { storageAccountType, customerManaged } = diagnostics.boot;
    const path = ['diagnostics', 'boot', 'customerManaged'];
    checkChoice(storageAccountType, ['AzureManaged', 'CustomerManaged'], ['diagnostics', 'boot', 'storageAccountType'], report);
    if (storageAccountType === 'AzureManaged' && customerManaged) {
      report(path, 'cannot be combined with AzureManaged', 'remove it, or use CustomerManaged');
    }
    if (storageAccountType === 'CustomerManaged') {
      checkRequired(
        customerManaged?.storageAccountURI,
        [...path, 'storageAccountURI'],
        report,
        'give the URI of the storage account, or use AzureManaged',
      );
    }
  }),
};

const reservationRule: Rule = {
  id: 'machineapi/azure-reservation',
  severity: Severity.ERROR,
  summary: 'A capacity reservation group is given by its Azure resource id.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ capacityReservationGroupID: id }: AzureValue, report) => {
    if (id && !isResourceId(id)) {
      report(
        ['capacityReservationGroupID'],
        `${quote(id)} is not an Azure resource id`,
        'use "/subscriptions/<id>/resourceGroups/<group>/providers/Microsoft.Compute/capacityReservationGroups/<name>"',
      );
    }
  }),
};

export const AZURE_RULES = [
  requiredRule,
  networkRule,
  imageMixedRule,
  imagePartsRule,
  osSizeRule,
  enumsRule,
  ephemeralRule,
  dataDiskRule,
  diskNameRule,
  encryptionRule,
  confidentialRule,
  trustedRule,
  bootDiagnosticsRule,
  reservationRule,
];

function encryptionOf({ osDisk }: AzureValue): string | undefined {
  return osDisk?.managedDisk?.securityProfile?.securityEncryptionType;
}

/** The server cuts a name prefix to 58 characters, and adds five. */
function generatedLength(prefix: string): number {
  return Math.min(prefix.length, 58) + 5;
}

function ownLength({ identity, object }: Subject): number {
  return identity.name.length || generatedLength(stringAt(object, 'metadata', 'generateName') ?? '');
}

/** An id is pairs of a key and a name, in which a provider is followed by a type and a name, or by the next provider. */
function isResourceId(id: string): boolean {
  const path = id.replace(/^azure:\/\//, '');
  const segments = path.toLowerCase().split('/').filter(Boolean);
  if (!path.startsWith('/') || segments.length < 2 || !['subscriptions', 'providers'].includes(segments[0])) return false;

  let next = 0;
  while (next + 1 < segments.length) {
    const namesResource = segments[next] === 'providers' && next + 2 < segments.length && segments[next + 2] !== 'providers';
    next += namesResource ? 4 : 2;
  }
  return next <= segments.length && !['subscriptions', 'resourcegroups'].includes(segments[next]);
}
