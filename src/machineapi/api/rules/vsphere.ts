import { checkCount, checkEnough, checkOptionalChoice, checkRequired, onValue, refusedSince } from './provider-rule';
import type { VsphereValue } from '../../../../imports/providers';
import { numberAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { MACHINE_SET } from '../kinds';
import { MACHINE_AND_SET, MACHINE_KINDS, REPLICAS } from '../machine-spec';
import { VSPHERE } from '../provider-kinds';
import { MACHINE_WEBHOOK } from '../sources';

const CONTROLLER = 'openshift/machine-api-operator pkg/controller/vsphere/reconciler.go';
const TAG_URN = /^urn:vmomi:InventoryServiceTag:[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}:[^:]+$/;
const DISK_NAME = /^[a-zA-Z0-9](?:[\w-]{0,78}[a-zA-Z0-9])?$/;

const requiredRule: Rule = {
  id: 'machineapi/vsphere-required',
  severity: Severity.ERROR,
  summary: 'A vSphere machine has a template, and a workspace with a server.',
  source: MACHINE_WEBHOOK,
  needsWholeObject: true,
  kinds: MACHINE_KINDS,
  check: onValue(VSPHERE, ({ template, workspace }: VsphereValue, report) => {
    checkRequired(template, ['template'], report, 'name the RHCOS template to clone');
    checkRequired(workspace?.server, workspace ? ['workspace', 'server'] : ['workspace'], report, 'set workspace.server to the vCenter');
  }),
};

const folderRule: Rule = {
  id: 'machineapi/vsphere-folder',
  severity: Severity.ERROR,
  summary: 'The folder is a full path below the VM folder of the datacenter.',
  source: MACHINE_WEBHOOK,
  needsWholeObject: true,
  kinds: MACHINE_KINDS,
  check: onValue(VSPHERE, ({ workspace }: VsphereValue, report) => {
    const prefix = `/${workspace?.datacenter ?? ''}/vm/`;
    if (workspace?.folder && !workspace.folder.startsWith(prefix)) {
      report(
        ['workspace', 'folder'],
        `must start with ${quote(prefix)}, got ${quote(workspace.folder)}`,
        'give the full path, in the workspace\'s datacenter',
      );
    }
  }),
};

const networkRule: Rule = {
  id: 'machineapi/vsphere-network',
  severity: Severity.ERROR,
  summary: 'A vSphere machine has 1 to 10 network devices, each with a network name.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(VSPHERE, ({ network }: VsphereValue, report, reading) => {
    checkCount(network?.devices, 1, Infinity, ['network', 'devices'], report);
    checkCount(network?.devices, 0, 10, ['network', 'devices'], refusedSince('4.19', reading, report));
    network?.devices?.forEach(({ networkName }, index) => {
      checkRequired(networkName, ['network', 'devices', index, 'networkName'], report, 'name the port group');
    });
  }),
};

const tagsRule: Rule = {
  id: 'machineapi/vsphere-tags',
  severity: Severity.ERROR,
  summary: 'A vSphere machine has at most 10 tags, each given by its URN.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(VSPHERE, ({ tagIDs }: VsphereValue, report) => {
    checkCount(tagIDs, 0, 10, ['tagIDs'], report);
    tagIDs?.forEach((id, index) => {
      if (!TAG_URN.test(id)) report(['tagIDs', index], `${quote(id)} is not the URN of a tag`, 'use "urn:vmomi:InventoryServiceTag:<uuid>:GLOBAL"');
    });
  }),
};

const dataDiskRule: Rule = {
  id: 'machineapi/vsphere-data-disk',
  severity: Severity.ERROR,
  summary: 'A vSphere machine has at most 29 data disks, each with a name, a size up to 16384 GiB and a known provisioning mode.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(VSPHERE, ({ dataDisks }: VsphereValue, report) => {
    checkCount(dataDisks, 0, 29, ['dataDisks'], report);
    dataDisks?.forEach(({ name, sizeGiB, provisioningMode }, index) => {
      const disk = ['dataDisks', index];
      if (!DISK_NAME.test(name ?? '')) {
        report(
          [...disk, 'name'],
          `must be a name, got ${quote(name)}`,
          'use at most 80 letters, digits, "_" or "-", with a letter or digit at each end',
        );
      }
      if (!sizeGiB || sizeGiB > 16384) report([...disk, 'sizeGiB'], `must be a size of at most 16384, got ${quote(sizeGiB)}`, 'use 1 to 16384');
      checkOptionalChoice(provisioningMode, ['Thin', 'Thick', 'EagerlyZeroed'], [...disk, 'provisioningMode'], report);
    });
  }),
};

const vmGroupRule: Rule = {
  id: 'machineapi/vsphere-vm-group',
  severity: Severity.ERROR,
  summary: 'The name of a VM group has at most 80 bytes.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(VSPHERE, ({ workspace }: VsphereValue, report) => {
    const length = Buffer.byteLength(workspace?.vmGroup ?? '');
    if (length > 80) report(['workspace', 'vmGroup'], `has ${length} bytes, and 80 is the most`, 'use a group with a shorter name');
  }),
};

const smallRule: Rule = {
  id: 'machineapi/vsphere-small',
  severity: Severity.WARNING,
  summary: 'A vSphere machine states a datacenter, and at least 2 CPUs, 2048 MiB of memory and 120 GiB of disk.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_AND_SET,
  check: onValue(VSPHERE, ({ numCPUs, memoryMiB, diskGiB, workspace }: VsphereValue, report) => {
    checkEnough(numCPUs, 2, ['numCPUs'], report);
    checkEnough(memoryMiB, 2048, ['memoryMiB'], report);
    checkEnough(diskGiB, 120, ['diskGiB'], report);
    if (workspace && !workspace.datacenter) {
      report(['workspace', 'datacenter'], 'is missing or empty, so no VM is made if the vCenter has several datacenters', 'name the datacenter');
    }
  }),
};

const linkedRule: Rule = {
  id: 'machineapi/vsphere-linked',
  severity: Severity.WARNING,
  summary: 'A linked clone states no disk size, since it keeps that of its template.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_AND_SET,
  check: onValue(VSPHERE, ({ cloneMode, diskGiB = 0 }: VsphereValue, report) => {
    if (cloneMode === 'linkedClone' && diskGiB > 0) {
      report(['diskGiB'], `${diskGiB} is ignored, because a linked clone keeps the disk of its template`, 'use cloneMode fullClone');
    }
  }),
};

const datastoreRule: Rule = {
  id: 'machineapi/vsphere-datastore',
  severity: Severity.WARNING,
  summary: 'A vSphere machine names its datastore, since the controller picks one only in a datacenter that has no other.',
  source: CONTROLLER,
  kinds: MACHINE_AND_SET,
  check: onValue(VSPHERE, ({ workspace }: VsphereValue, report) => {
    if (!workspace || workspace.datastore) return;
    report(
      ['workspace', 'datastore'],
      'is missing or empty, so no VM is made if the datacenter has several datastores',
      'name the datastore, and the resourcePool too if the datacenter has several clusters',
    );
  }),
};

const hardwareRule: Rule = {
  id: 'machineapi/vsphere-hardware',
  severity: Severity.WARNING,
  summary: 'The CPUs of a vSphere machine fill whole sockets, and its memory is a multiple of 4 MiB.',
  source: CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(VSPHERE, ({ numCPUs = 0, numCoresPerSocket, memoryMiB = 0 }: VsphereValue, report) => {
    if (numCoresPerSocket && numCPUs % numCoresPerSocket !== 0) {
      report(['numCoresPerSocket'], `${numCPUs} CPUs do not fill sockets of ${numCoresPerSocket}, so the VM never starts`, 'use a divisor of numCPUs');
    }
    if (memoryMiB % 4 !== 0) report(['memoryMiB'], `vSphere refuses ${memoryMiB}, so no VM is made`, 'use a multiple of 4');
  }),
};

const sharedAddressRule: Rule = {
  id: 'machineapi/vsphere-shared-address',
  severity: Severity.WARNING,
  summary: 'A set of several vSphere machines states no static address, which each of them would take.',
  source: CONTROLLER,
  kinds: [MACHINE_SET],
  check: onValue(VSPHERE, ({ network }: VsphereValue, report, { subject }) => {
    const count = numberAt(subject.object, ...REPLICAS) ?? 1;
    network?.devices?.forEach(({ ipAddrs }, index) => {
      if (count < 2 || !ipAddrs?.length) return;
      report(['network', 'devices', index, 'ipAddrs'], `all ${count} machines get ${quote(ipAddrs[0])}`, 'use addressesFromPools, or a Machine for each address');
    });
  }),
};

export const VSPHERE_RULES = [
  requiredRule, folderRule, networkRule, tagsRule, dataDiskRule, vmGroupRule, smallRule, linkedRule, datastoreRule, hardwareRule, sharedAddressRule,
];
