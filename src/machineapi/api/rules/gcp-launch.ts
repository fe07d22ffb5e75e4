// GCP values that the webhook admits, and from which the controller or Compute Engine then starts no instance.
import { onValue, repeats } from './provider-rule';
import type { GcpValue } from '../../../../imports/providers';
import { OPENSHIFT, compareReleases } from '../../../manifest/cluster';
import { FieldPath } from '../../../manifest/field-path';
import { stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { anyOf, didYouMean, quote } from '../../../validation/wording';
import { GCP_DISK_TYPES, gcpDiskTypesOf } from '../gcp-disks';
import { HARDWARE } from '../hardware';
import { CLUSTER_LABEL } from '../keys';
import { MACHINE_KINDS } from '../machine-spec';
import { GCP, GCP_DISK_TYPE, GCP_IMAGE } from '../provider-kinds';
import { GCP_CONTROLLER } from '../sources';
import { FROM_CLUSTER } from '../value/defaults';

const { arm: ARM_SERIES, accelerated: GPU_SERIES } = HARDWARE.gcp!;
/** Those of the controller's accelerators that an n1 machine can have. The others come with their machine types. */
const ATTACHABLE_GPUS = ['nvidia-tesla-t4', 'nvidia-tesla-p4', 'nvidia-tesla-p100', 'nvidia-tesla-v100', 'nvidia-tesla-k80'];
const LABEL_KEY = /^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]{0,62}$/u;
const LABEL_VALUE = /^[\p{Ll}\p{Lo}\p{N}_-]{0,63}$/u;
const NETWORK_TAG = /^[a-z](?:[-a-z0-9]{0,61}[a-z0-9])?$/;

const diskTypeRule: Rule = {
  id: 'machineapi/gcp-disk-type',
  severity: Severity.WARNING,
  summary: 'The type of a GCP disk is one that the machine\'s series can attach.',
  source: GCP_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ disks, machineType = '' }: GcpValue, report) => {
    const usable = gcpDiskTypesOf(machineType);
    disks?.forEach((disk, index) => {
      const type = disk.type || GCP_DISK_TYPE;
      // The webhook itself refuses a type that it does not know.
      if (!usable || usable.includes(type) || !GCP_DISK_TYPES.includes(type)) return;
      const aside = type === GCP_DISK_TYPE ? ', which is the default type,' : '';
      report(['disks', index, 'type'], `a ${machineType} machine cannot attach ${type}${aside} and so never starts`, `use ${anyOf(usable)}`);
    });
  }),
};

const bootDiskRule: Rule = {
  id: 'machineapi/gcp-boot-disk',
  severity: Severity.WARNING,
  summary: 'The first GCP disk, and no other, is the boot disk. Its image is built for the machine\'s processor.',
  source: GCP_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ disks, machineType }: GcpValue, report) => {
    if (!disks?.length) return;
    const boot = disks.findIndex(disk => disk.boot);
    if (boot !== 0) {
      const hint = boot < 0 ? 'set "boot: true" on the disk that has the image' : 'move the boot disk to the top of the list';
      report(['disks', 0, 'boot'], 'the first disk must be the boot disk, or the launch fails', hint);
    }
    disks.forEach((disk, index) => {
      if (disk.boot && index > boot) report(['disks', index, 'boot'], 'a second boot disk fails the launch', 'remove the field');
    });

    // Which default image a cluster gives depends on the processors of its control plane.
    const image = disks[boot]?.image ?? GCP_IMAGE;
    const isArm = ARM_SERIES.test(machineType ?? '');
    if (machineType && image !== GCP_IMAGE && (isArm ? /x86-64$/ : /aarch64$/).test(image)) {
      const built = isArm ? 'aarch64' : 'x86-64';
      report(['disks', boot, 'image'], `a ${machineType} machine cannot boot an image for another processor`, `use the image that ends in ${built}`);
    }
  }),
};

const blankDiskRule: Rule = {
  id: 'machineapi/gcp-blank-disk',
  severity: Severity.WARNING,
  summary: 'Before OpenShift 4.22, each GCP disk names an image, since the webhook puts RHCOS on one that does not.',
  source: GCP_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ disks }: GcpValue, report, { subject }) => {
    if (subject.cluster.has(OPENSHIFT, '4.22') || !disks?.some(disk => disk.boot)) return;
    disks.forEach(({ boot, image }, index) => {
      if (boot || (image && image !== GCP_IMAGE)) return;
      report(
        ['disks', index, 'image'],
        'a blank disk needs OpenShift 4.22 or later, and until then it gets a second copy of RHCOS',
        'name an empty image that you have made',
      );
    });
  }),
};

const acceleratorRule: Rule = {
  id: 'machineapi/gcp-accelerator',
  severity: Severity.WARNING,
  summary: 'The GPU of an n1 machine is one that the controller knows.',
  source: GCP_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ gpus, machineType }: GcpValue, report) => {
    const type = gpus?.[0]?.type;
    // The webhook itself refuses the A100.
    if (!type || type === 'nvidia-tesla-a100' || ATTACHABLE_GPUS.includes(type) || !machineType?.startsWith('n1-')) return;
    const otherwise = `use ${anyOf(ATTACHABLE_GPUS)}, or a machine type that comes with the GPU, such as g2 for the L4`;
    report(['gpus', 0, 'type'], `the controller attaches no ${quote(type)} to an n1 machine`, didYouMean(type, ATTACHABLE_GPUS, otherwise));
  }),
};

const maintenanceRule: Rule = {
  id: 'machineapi/gcp-maintenance',
  severity: Severity.WARNING,
  summary: 'A machine with GPUs, and a spot or preemptible one, terminates for host maintenance. Any other e2 machine migrates.',
  source: GCP_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ gpus, machineType = '', onHostMaintenance: policy, preemptible, provisioningModel }: GcpValue, report) => {
    const path = ['onHostMaintenance'];
    const isSpot = preemptible || provisioningModel === 'Spot';
    if (policy === 'Migrate') {
      // The webhook itself refuses this for attached GPUs and for the a2 series.
      if (gpus?.length || machineType.startsWith('a2-')) return;
      if (isSpot || GPU_SERIES.test(machineType)) {
        report(path, `${isSpot ? 'a spot or preemptible machine' : 'a machine with GPUs'} cannot migrate, so the launch fails`, 'use Terminate');
      }
    } else if (!policy && !isSpot && gpus?.length) {
      report(path, 'the default is to migrate, which a machine with GPUs cannot, so the launch fails', 'set it to Terminate');
    } else if (policy === 'Terminate' && !isSpot && machineType.startsWith('e2-')) {
      report(path, 'an e2 machine must migrate unless it is spot or preemptible, so the launch fails', 'use Migrate, or remove the field');
    }
  }),
};

const syntaxRule: Rule = {
  id: 'machineapi/gcp-syntax',
  severity: Severity.WARNING,
  summary: 'GCP labels and network tags are in lower case, networks are given by name alone, and each metadata key stands once.',
  source: GCP_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ labels, disks, tags, networkInterfaces, gcpMetadata = [] }: GcpValue, report) => {
    const checkLabels = (map: Record<string, string> | undefined, path: FieldPath): void => {
      for (const [key, value] of Object.entries(map ?? {})) {
        if (LABEL_KEY.test(key) && LABEL_VALUE.test(value)) continue;
        const hint = 'use at most 63 lower-case letters, digits, "_" or "-" in the key and the value, and start the key with a letter';
        report([...path, key], `Compute Engine refuses the label ${quote(`${key}=${value}`)}, so the launch fails`, hint);
      }
    };
    checkLabels(labels, ['labels']);
    disks?.forEach((disk, index) => checkLabels(disk.labels, ['disks', index, 'labels']));
    tags?.forEach((tag, index) => {
      if (NETWORK_TAG.test(tag) || tag.startsWith(FROM_CLUSTER)) return;
      report(['tags', index], `${quote(tag)} is no network tag, so the launch fails`, 'use at most 63 lower-case letters, digits or "-", starting with a letter');
    });
    networkInterfaces?.forEach((nic, index) => {
      for (const field of ['network', 'subnetwork'] as const) {
        if (!nic[field]?.includes('/')) continue;
        const hint = 'give the name alone, and another project in projectID';
        report(['networkInterfaces', index, field], `the controller builds the path itself, so it finds no ${quote(nic[field])}`, hint);
      }
    });
    for (const index of repeats(gcpMetadata, item => item.key ?? '')) {
      report(['gcpMetadata', index, 'key'], `an earlier item also has the key ${quote(gcpMetadata[index].key)}, so the launch fails`, 'keep one');
    }
  }),
};

const targetPoolRule: Rule = {
  id: 'machineapi/gcp-target-pool',
  severity: Severity.WARNING,
  summary: 'A target pool has a name, and is not the installer\'s API pool on a cluster that OpenShift 4.17 or later installed.',
  source: GCP_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ targetPools }: GcpValue, report, { subject: { object, cluster }, layout }) => {
    const id = stringAt(object, ...layout.labels, CLUSTER_LABEL);
    targetPools?.forEach((pool, index) => {
      if (!pool) {
        report(['targetPools', index], 'a pool without a name fails the launch', 'remove it');
      } else if (pool === `${id}-api` && cluster.installedWith && compareReleases(cluster.installedWith, '4.17') >= 0) {
        const message = `the installer of ${cluster.installedWith} makes no pool ${quote(pool)}, so machines can be neither finished nor deleted`;
        report(['targetPools', index], message, 'remove it');
      }
    });
  }),
};

export const GCP_LAUNCH_RULES: readonly Rule[] = [
  diskTypeRule, bootDiskRule, blankDiskRule, acceleratorRule, maintenanceRule, syntaxRule, targetPoolRule,
];
