import { checkChoice, checkCount, checkEnough, checkOptionalChoice, checkRequired, onValue, repeats } from './provider-rule';
import type { NutanixValue } from '../../../../imports/providers';
import { OPENSHIFT } from '../../../manifest/cluster';
import { FieldPath } from '../../../manifest/field-path';
import { Severity } from '../../../validation/finding';
import { Report, Rule } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { MACHINE_KINDS } from '../machine-spec';
import { NUTANIX } from '../provider-kinds';
import { MACHINE_WEBHOOK } from '../sources';

const GIB = 2 ** 30;
const ADAPTERS = new Map([['Disk', ['SCSI', 'IDE', 'PCI', 'SATA', 'SPAPR']], ['CDRom', ['IDE', 'SATA']]]);

const identifierRule: Rule = {
  id: 'machineapi/nutanix-identifier',
  severity: Severity.ERROR,
  summary: 'A Nutanix resource is identified by the name or the uuid that its type announces.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(NUTANIX, ({ cluster, image, subnets, project, dataDisks }: NutanixValue, report) => {
    checkIdentifier(cluster, ['cluster'], report);
    checkIdentifier(image, ['image'], report);
    subnets?.forEach((subnet, index) => checkIdentifier(subnet, ['subnets', index], report));
    if (project?.type) checkIdentifier(project, ['project'], report);
    dataDisks?.forEach(({ dataSource }, index) => dataSource && checkIdentifier(dataSource, ['dataDisks', index, 'dataSource'], report));
  }),
};

const otherRule: Rule = {
  id: 'machineapi/nutanix-other',
  severity: Severity.ERROR,
  summary: 'A Nutanix machine has 1 to 32 distinct subnets (one before OpenShift 4.18), a known boot type, categories of 1 to 64 bytes, and GPUs that are identified.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(NUTANIX, ({ subnets, bootType, categories, gpus }: NutanixValue, report, { subject }) => {
    checkCount(subnets, 1, 32, ['subnets'], report);
    if (subnets && subnets.length > 1 && !subject.cluster.has(OPENSHIFT, '4.18')) {
      report(['subnets'], `more than one subnet needs OpenShift 4.18 or later, got ${subnets.length}`, 'keep one until the cluster is upgraded');
    }
    for (const index of repeats(subnets, ({ type, name, uuid }) => JSON.stringify([type, name, uuid]))) {
      report(['subnets', index], 'repeats an earlier subnet', 'keep one of them');
    }
    checkOptionalChoice(bootType, ['Legacy', 'UEFI', 'SecureBoot'], ['bootType'], report);
    categories?.forEach((category, index) => {
      for (const field of ['key', 'value'] as const) {
        const text = category[field];
        if (!text || Buffer.byteLength(text) > 64) {
          report(['categories', index, field], `must have 1 to 64 bytes, got ${quote(text)}`, 'use a category of that length');
        }
      }
    });
    gpus?.forEach(({ type, name, deviceID }, index) => {
      checkChoice(type, ['Name', 'DeviceID'], ['gpus', index, 'type'], report);
      if (type === 'Name') checkRequired(name, ['gpus', index, 'name'], report, 'name the GPU, or use the type DeviceID');
      if (type === 'DeviceID') checkRequired(deviceID?.toString(), ['gpus', index, 'deviceID'], report, 'give the id, or use the type Name');
    });
  }),
};

const dataDiskRule: Rule = {
  id: 'machineapi/nutanix-data-disk',
  severity: Severity.ERROR,
  summary: 'A Nutanix data disk has 1Gi or more, an adapter that suits its device type, a disk mode, and a storage container given by uuid.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(NUTANIX, ({ dataDisks }: NutanixValue, report) => {
    dataDisks?.forEach(({ diskSize, deviceProperties, storageConfig }, index) => {
      const disk = ['dataDisks', index];
      if (Math.ceil(diskSize ?? 0) < GIB) {
        report([...disk, 'diskSize'], `must be 1Gi or more, got ${bytes(diskSize)}`, 'use a quantity such as "100Gi"');
      }
      if (deviceProperties) {
        const { deviceType, adapterType, deviceIndex = 0 } = deviceProperties;
        const device = [...disk, 'deviceProperties'];
        const adapters = ADAPTERS.get(deviceType ?? '');
        checkChoice(deviceType, [...ADAPTERS.keys()], [...device, 'deviceType'], report);
        if (adapters) checkChoice(adapterType, adapters, [...device, 'adapterType'], report);
        if (deviceIndex < 0) report([...device, 'deviceIndex'], `must be 0 or more, got ${deviceIndex}`, 'count the devices of an adapter from 0');
      }
      if (storageConfig) {
        const storage = [...disk, 'storageConfig'];
        checkChoice(storageConfig.diskMode, ['Standard', 'Flash'], [...storage, 'diskMode'], report);
        if (storageConfig.storageContainer) checkIdentifier(storageConfig.storageContainer, [...storage, 'storageContainer'], report, ['uuid']);
      }
    });
  }),
};

const smallRule: Rule = {
  id: 'machineapi/nutanix-small',
  severity: Severity.WARNING,
  summary: 'A Nutanix machine has at least one socket with one vCPU, 2Gi of memory and 20Gi of disk, or the controller makes no VM.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(NUTANIX, (value: NutanixValue, report) => {
    checkEnough(value.vcpuSockets, 1, ['vcpuSockets'], report);
    checkEnough(value.vcpusPerSocket, 1, ['vcpusPerSocket'], report);
    for (const [field, least] of [['memorySize', 2], ['systemDiskSize', 20]] as const) {
      if ((value[field] ?? 0) < least * GIB) {
        report([field], `a node may not start with less than ${least}Gi, got ${bytes(value[field])}`, `use "${least}Gi" or more`);
      }
    }
  }),
};

export const NUTANIX_RULES = [identifierRule, otherRule, dataDiskRule, smallRule];

function checkIdentifier(identifier: NutanixValue['cluster'], path: FieldPath, report: Report, types: readonly ('name' | 'uuid')[] = ['name', 'uuid']): void {
  checkChoice(identifier?.type, types, [...path, 'type'], report);
  const field = types.find(type => type === identifier?.type);
  if (field) checkRequired(identifier?.[field], [...path, field], report, `give the ${field} that the type announces`);
}

function bytes(size: number | undefined): string {
  return size === undefined ? 'nothing' : `${size} bytes`;
}
