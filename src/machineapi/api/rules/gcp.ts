import { checkCount, checkOptionalChoice, checkRange, checkRequired, onValue } from './provider-rule';
import type { GcpValue } from '../../../../imports/providers';
import { OPENSHIFT } from '../../../manifest/cluster';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { anyOf, quote } from '../../../validation/wording';
import { GCP_DISK_TYPES } from '../gcp-disks';
import { MACHINE_AND_SET, MACHINE_KINDS } from '../machine-spec';
import { GCP } from '../provider-kinds';
import { GCP_CONTROLLER, MACHINE_WEBHOOK } from '../sources';

const SHIELD_OPTIONS = ['secureBoot', 'integrityMonitoring', 'virtualizedTrustedPlatformModule'] as const;

/** The machine series that have each kind of confidential computing. */
const CONFIDENTIAL_SERIES = new Map([
  ['Enabled', ['n2d', 'c2d', 'c3d']],
  ['AMDEncryptedVirtualization', ['n2d', 'c2d', 'c3d']],
  ['AMDEncryptedVirtualizationNestedPaging', ['n2d']],
  ['IntelTrustedDomainExtensions', ['c3']],
]);
const CONFIDENTIAL_POLICIES = ['Disabled', ...CONFIDENTIAL_SERIES.keys()];

const requiredRule: Rule = {
  id: 'machineapi/gcp-required',
  severity: Severity.ERROR,
  summary: 'A GCP machine has a region, a machine type, a disk, and network interfaces that name their network and subnetwork.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ region, machineType, disks, networkInterfaces }: GcpValue, report) => {
    checkRequired(region, ['region'], report, 'name the region of the cluster');
    checkRequired(machineType, ['machineType'], report, 'name a machine type: an update gets no default');
    checkCount(disks, 1, Infinity, ['disks'], report);
    checkCount(networkInterfaces, 1, Infinity, ['networkInterfaces'], report);
    networkInterfaces?.forEach(({ network, subnetwork }, index) => {
      checkRequired(network, ['networkInterfaces', index, 'network'], report, 'name it, usually "<infrastructure id>-network"');
      checkRequired(subnetwork, ['networkInterfaces', index, 'subnetwork'], report, 'name it, usually "<infrastructure id>-worker-subnet"');
    });
  }),
};

const zoneRule: Rule = {
  id: 'machineapi/gcp-zone',
  severity: Severity.ERROR,
  summary: 'The zone of a GCP machine lies in its region.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ zone, region = '' }: GcpValue, report) => {
    if (!(zone ?? '').startsWith(region)) {
      report(['zone'], `the zone must lie in the region ${quote(region)}, got ${quote(zone)}`, `use a zone such as ${quote(`${region}-b`)}`);
    }
  }),
};

const diskRule: Rule = {
  id: 'machineapi/gcp-disk',
  severity: Severity.ERROR,
  summary: 'A GCP disk has 16 to 65536 GB, and a type that the webhook allows.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ disks }: GcpValue, report) => {
    disks?.forEach(({ sizeGb, type }, index) => {
      if (sizeGb) checkRange(sizeGb, 16, 65536, ['disks', index, 'sizeGb'], report);
      checkOptionalChoice(type, GCP_DISK_TYPES, ['disks', index, 'type'], report);
    });
  }),
};

const enumsRule: Rule = {
  id: 'machineapi/gcp-enums',
  severity: Severity.ERROR,
  summary: 'The maintenance, restart, provisioning, shielding and confidential compute options are values that GCP machines know.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ onHostMaintenance, restartPolicy, provisioningModel, shieldedInstanceConfig, confidentialCompute }: GcpValue, report) => {
    checkOptionalChoice(onHostMaintenance, ['Migrate', 'Terminate'], ['onHostMaintenance'], report);
    checkOptionalChoice(restartPolicy, ['Always', 'Never'], ['restartPolicy'], report);
    checkOptionalChoice(confidentialCompute, CONFIDENTIAL_POLICIES, ['confidentialCompute'], report);
    for (const option of SHIELD_OPTIONS) {
      checkOptionalChoice(shieldedInstanceConfig?.[option], ['Enabled', 'Disabled'], ['shieldedInstanceConfig', option], report);
    }
    if (provisioningModel !== undefined && provisioningModel !== 'Spot') {
      report(['provisioningModel'], `must be Spot, got ${quote(provisioningModel)}`, 'use Spot, or remove the field for a standard instance');
    }
  }),
};

const spotRule: Rule = {
  id: 'machineapi/gcp-spot',
  severity: Severity.ERROR,
  summary: 'A GCP machine is spot or preemptible, not both.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ preemptible, provisioningModel }: GcpValue, report) => {
    if (preemptible && provisioningModel === 'Spot') {
      report(['provisioningModel'], 'Spot cannot be combined with preemptible', 'remove preemptible');
    }
  }),
};

const spotRestartRule: Rule = {
  id: 'machineapi/gcp-spot-restart',
  severity: Severity.WARNING,
  summary: 'A spot or preemptible machine is not restarted.',
  source: GCP_CONTROLLER,
  kinds: MACHINE_AND_SET,
  check: onValue(GCP, ({ preemptible, provisioningModel, restartPolicy }: GcpValue, report) => {
    if (restartPolicy === 'Always' && (preemptible || provisioningModel === 'Spot')) {
      report(['restartPolicy'], 'a spot or preemptible instance cannot have "Always", so the launch fails', 'use Never, or remove the field');
    }
  }),
};

const gpuRule: Rule = {
  id: 'machineapi/gcp-gpu',
  severity: Severity.ERROR,
  summary: 'A GCP machine has at most one GPU entry, with a type other than the A100, and none on an a2 machine.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ gpus, machineType }: GcpValue, report) => {
    if (!gpus?.length) return;
    const typePath = ['gpus', 0, 'type'];
    checkCount(gpus, 0, 1, ['gpus'], report);
    checkRequired(gpus[0].type, typePath, report, 'name an accelerator, such as "nvidia-tesla-t4"');
    if (gpus[0].type === 'nvidia-tesla-a100') report(typePath, 'an A100 cannot be attached', 'remove gpus, and use an a2 machine type');
    if (machineType?.startsWith('a2-')) report(['gpus'], `${quote(machineType)} comes with its GPUs, and takes no others`, 'remove gpus');
  }),
};

const gpuMigrateRule: Rule = {
  id: 'machineapi/gcp-gpu-migrate',
  severity: Severity.ERROR,
  summary: 'A machine with GPUs does not migrate during host maintenance.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ gpus, machineType, onHostMaintenance }: GcpValue, report) => {
    if (onHostMaintenance === 'Migrate' && (gpus?.length || machineType?.startsWith('a2-'))) {
      report(['onHostMaintenance'], 'a machine with GPUs cannot have "Migrate"', 'use Terminate');
    }
  }),
};

const gpuFamilyRule: Rule = {
  id: 'machineapi/gcp-gpu-family',
  severity: Severity.WARNING,
  summary: 'GPUs are attached only to n1 machines.',
  source: GCP_CONTROLLER,
  kinds: MACHINE_AND_SET,
  check: onValue(GCP, ({ gpus, machineType }: GcpValue, report) => {
    if (gpus?.length && machineType && !machineType.startsWith('n1-') && !machineType.startsWith('a2-')) {
      report(['gpus'], `GPUs cannot be attached to ${quote(machineType)}`, 'use an n1 machine type, or remove gpus from one that has its own');
    }
  }),
};

const confidentialRule: Rule = {
  id: 'machineapi/gcp-confidential',
  severity: Severity.ERROR,
  summary: 'A confidential machine terminates for host maintenance, and is of a series that has its technology. Naming the technology needs OpenShift 4.19.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ confidentialCompute: policy, onHostMaintenance, machineType = '' }: GcpValue, report, { subject }) => {
    if (!policy || policy === 'Disabled') return;
    if (onHostMaintenance !== 'Terminate') {
      report(['onHostMaintenance'], `a confidential machine cannot migrate, got ${quote(onHostMaintenance)}`, 'set it to Terminate');
    }
    const series = CONFIDENTIAL_SERIES.get(policy);
    if (series && !series.includes(machineType.split('-', 1)[0])) {
      report(['machineType'], `${quote(machineType)} does not support confidentialCompute ${policy}`, `use the series ${anyOf(series)}`);
    }
    if (!series || subject.cluster.has(OPENSHIFT, '4.19')) return;
    if (policy !== 'Enabled') {
      report(['confidentialCompute'], `${quote(policy)} needs OpenShift 4.19 or later`, 'until the cluster is upgraded, use Enabled on an n2d or c2d machine');
    } else if (machineType.startsWith('c3d-')) {
      report(['machineType'], 'a confidential c3d machine needs OpenShift 4.19 or later', 'until the cluster is upgraded, use the series n2d or c2d');
    }
  }),
};

const vtpmRule: Rule = {
  id: 'machineapi/gcp-vtpm',
  severity: Severity.ERROR,
  summary: 'The vTPM is turned off only together with integrity monitoring.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ shieldedInstanceConfig: shield }: GcpValue, report) => {
    if (shield?.virtualizedTrustedPlatformModule === 'Disabled' && shield.integrityMonitoring !== 'Disabled') {
      report(
        ['shieldedInstanceConfig', 'virtualizedTrustedPlatformModule'],
        'is Disabled, but integrity monitoring needs it and is on by default',
        'enable it, or set integrityMonitoring to Disabled',
      );
    }
  }),
};

const accountRule: Rule = {
  id: 'machineapi/gcp-account',
  severity: Severity.ERROR,
  summary: 'A GCP machine has one service account, with an email address and a scope. Having none is only a warning.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(GCP, ({ serviceAccounts }: GcpValue, report, { isControlPlane }) => {
    if (!serviceAccounts?.length) {
      // A control plane's webhook passes on only the refusals of the Machine webhook.
      if (isControlPlane) return;
      report(
        ['serviceAccounts'],
        'without a service account the node may fail to join',
        'add the account of the cluster\'s nodes',
        { severity: Severity.WARNING },
      );
      return;
    }
    checkCount(serviceAccounts, 1, 1, ['serviceAccounts'], report);
    checkRequired(serviceAccounts[0].email, ['serviceAccounts', 0, 'email'], report, 'give the address of the account');
    checkCount(serviceAccounts[0].scopes, 1, Infinity, ['serviceAccounts', 0, 'scopes'], report);
  }),
};

export const GCP_RULES = [
  requiredRule,
  zoneRule,
  diskRule,
  enumsRule,
  spotRule,
  spotRestartRule,
  gpuRule,
  gpuMigrateRule,
  gpuFamilyRule,
  confidentialRule,
  vtpmRule,
  accountRule,
];
