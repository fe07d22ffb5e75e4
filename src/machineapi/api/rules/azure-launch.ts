// Azure values that the webhook admits, and from which the controller or Azure then starts no VM.
import { onValue } from './provider-rule';
import type { AzureValue } from '../../../../imports/providers';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { FORMATS } from '../../../validation/schema/formats';
import { quote } from '../../../validation/wording';
import { WITHOUT_PREMIUM_STORAGE } from '../hardware';
import { MACHINE_KINDS } from '../machine-spec';
import { AZURE } from '../provider-kinds';
import { AZURE_CONTROLLER } from '../sources';

const MOST_TAGS = 45;

const storageRule: Rule = {
  id: 'machineapi/azure-storage',
  severity: Severity.WARNING,
  summary: 'A premium disk belongs to a VM size with premium storage. An ultra disk needs the ultra capability, and is no OS disk.',
  source: AZURE_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ osDisk, dataDisks = [], vmSize = '', ultraSSDCapability }: AzureValue, report) => {
    [osDisk, ...dataDisks].forEach((disk, position) => {
      const type = disk?.managedDisk?.storageAccountType ?? '';
      const path = [...position === 0 ? ['osDisk'] : ['dataDisks', position - 1], 'managedDisk', 'storageAccountType'];
      if (position === 0 && (type === 'UltraSSD_LRS' || type === 'PremiumV2_LRS')) {
        report(path, `a VM cannot boot from ${type}`, 'use Premium_LRS');
      } else if (type.startsWith('Premium') && WITHOUT_PREMIUM_STORAGE.test(vmSize)) {
        report(path, `${vmSize} has no premium storage, so Azure refuses the VM`, 'use a size with an "s", such as Standard_D4s_v3, or StandardSSD_LRS');
      } else if (type === 'UltraSSD_LRS' && ultraSSDCapability === 'Disabled') {
        report(path, 'Azure refuses an ultra disk while ultraSSDCapability is Disabled', 'remove ultraSSDCapability');
      }
    });
  }),
};

const placementRule: Rule = {
  id: 'machineapi/azure-placement',
  severity: Severity.WARNING,
  summary: 'A VM in an availability set has no zone. A spot VM has neither such a set nor a capacity reservation.',
  source: AZURE_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ zone, availabilitySet, spotVMOptions, capacityReservationGroupID }: AzureValue, report) => {
    if (availabilitySet && (zone || spotVMOptions)) {
      report(['availabilitySet'], `Azure refuses an availability set for ${zone ? 'a VM in a zone' : 'a spot VM'}`, 'remove it');
    }
    if (spotVMOptions && capacityReservationGroupID) {
      report(['capacityReservationGroupID'], 'Azure refuses a capacity reservation for a spot VM', 'remove it, or remove spotVMOptions');
    }
  }),
};

const sshKeyRule: Rule = {
  id: 'machineapi/azure-ssh-key',
  severity: Severity.WARNING,
  summary: 'The SSH public key of an Azure machine is encoded in base64.',
  source: AZURE_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ sshPublicKey }: AzureValue, report) => {
    if (sshPublicKey && !FORMATS.byte.validate(sshPublicKey as never)) {
      report(['sshPublicKey'], `the controller cannot decode ${quote(sshPublicKey)}, and makes no VM`, 'encode the whole line of the key with `base64`');
    }
  }),
};

const tagsRule: Rule = {
  id: 'machineapi/azure-tags',
  severity: Severity.WARNING,
  summary: `An Azure machine has at most ${MOST_TAGS} tags, and their names have none of the characters < > % & \\ ? /.`,
  source: AZURE_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(AZURE, ({ tags = {} }: AzureValue, report) => {
    const names = Object.keys(tags).filter(name => !name.startsWith('kubernetes.io_cluster.'));
    if (names.length > MOST_TAGS) report(['tags'], `the controller takes at most ${MOST_TAGS} tags, got ${names.length}`, 'remove some');
    for (const name of names.filter(candidate => /[<>%&\\?/]/.test(candidate))) {
      report(['tags', name], `Azure refuses a tag named ${quote(name)}`, 'write "_" in place of each of < > % & \\ ? /');
    }
  }),
};

export const AZURE_LAUNCH_RULES: readonly Rule[] = [storageRule, placementRule, sshKeyRule, tagsRule];
