import { checkChoice, checkCount, checkOptionalChoice, checkRange, checkRequired, onValue, refusedSince, repeats } from './provider-rule';
import type { AwsValue } from '../../../../imports/providers';
import { OPENSHIFT } from '../../../manifest/cluster';
import { at } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { MASTER_ROLE, ROLE_LABEL, TYPE_LABEL } from '../keys';
import { MACHINE_AND_SET, MACHINE_KINDS, MACHINE_SET_LAYOUT } from '../machine-spec';
import { AWS } from '../provider-kinds';
import { AWS_CONTROLLER, MACHINE_WEBHOOK } from '../sources';

const RESERVATION_ID = /^cr-[0-9a-f]{17}$/;
const HOST_ID = /^h-(?:[0-9a-f]{8}|[0-9a-f]{17})$/;
const SHORT_HOST_ID = /^h-[0-9a-f]{8}$/;
const HOST = ['placement', 'host'];
const DEDICATED_HOST = [...HOST, 'dedicatedHost'];

const amiRule: Rule = {
  id: 'machineapi/aws-ami',
  severity: Severity.ERROR,
  summary: 'An AWS machine names its image by ami.id.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ ami }: AwsValue, report) => {
    if (ami?.id === undefined) report(['ami'], 'has no id, and there is no default image', 'set ami.id to the RHCOS image of the region');
  }),
};

const requiredRule: Rule = {
  id: 'machineapi/aws-required',
  severity: Severity.ERROR,
  summary: 'An AWS machine has an instance type and a region, which are defaulted only on create.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ instanceType, placement }: AwsValue, report) => {
    checkRequired(instanceType, ['instanceType'], report, 'name an EC2 instance type: an update gets no default');
    checkRequired(placement?.region, ['placement', 'region'], report, 'name the region of the cluster: an update gets no default');
  }),
};

const refFormRule: Rule = {
  id: 'machineapi/aws-ref-form',
  severity: Severity.WARNING,
  summary: 'An AMI and an instance profile are found only by id, and a subnet by id or filters.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_AND_SET,
  check: onValue(AWS, (value: AwsValue, report) => {
    for (const field of ['ami', 'iamInstanceProfile'] as const) {
      if (value[field]?.arn !== undefined) report([field, 'arn'], `${field} is never looked up by ARN`, `give ${field}.id alone`);
      if (value[field]?.filters?.length) report([field, 'filters'], `${field} is never looked up by filters`, `give ${field}.id alone`);
    }
    if (value.subnet?.arn !== undefined) report(['subnet', 'arn'], 'a subnet is never looked up by ARN', 'give subnet.id or subnet.filters alone');
  }),
};

const subnetRule: Rule = {
  id: 'machineapi/aws-subnet',
  severity: Severity.WARNING,
  summary: 'An AWS machine names its subnet.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_AND_SET,
  check: onValue(AWS, ({ subnet }: AwsValue, report) => {
    if (subnet?.id === undefined && subnet?.arn === undefined && !subnet?.filters?.length) {
      report(['subnet'], 'no subnet is named, so the instance may start where it cannot reach the cluster', 'set subnet.id or subnet.filters');
    }
  }),
};

const profileRule: Rule = {
  id: 'machineapi/aws-profile',
  severity: Severity.WARNING,
  summary: 'An AWS machine has an IAM instance profile.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_AND_SET,
  check: onValue(AWS, ({ iamInstanceProfile }: AwsValue, report) => {
    if (!iamInstanceProfile) {
      report(
        ['iamInstanceProfile'],
        'without an instance profile the node may fail to join',
        'set its id, usually "<infrastructure id>-worker-profile"',
      );
    }
  }),
};

const tagDuplicateRule: Rule = {
  id: 'machineapi/aws-tag-duplicate',
  severity: Severity.WARNING,
  summary: 'Each AWS tag has a name of its own.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_AND_SET,
  check: onValue(AWS, ({ tags = [] }: AwsValue, report) => {
    for (const index of repeats(tags, tag => tag.name ?? '')) {
      report(['tags', index, 'name'], `an earlier tag is also named ${quote(tags[index].name)}, and only that one counts`, 'keep one of them');
    }
  }),
};

const reservationIdRule: Rule = {
  id: 'machineapi/aws-reservation-id',
  severity: Severity.ERROR,
  summary: 'A capacity reservation id is "cr-" and 17 hexadecimal digits.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ capacityReservationId: id }: AwsValue, report) => {
    if (id && !RESERVATION_ID.test(id)) {
      report(['capacityReservationId'], `${quote(id)} is not a capacity reservation id`, 'use "cr-" and 17 lower-case hexadecimal digits');
    }
  }),
};

const marketRule: Rule = {
  id: 'machineapi/aws-market',
  severity: Severity.ERROR,
  summary: 'The market type is known, and agrees with the spot options and the capacity reservation.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ marketType, spotMarketOptions, capacityReservationId }: AwsValue, report) => {
    if (!marketType) return;
    const path = ['marketType'];
    checkChoice(marketType, ['OnDemand', 'Spot', 'CapacityBlock'], path, report);
    if (spotMarketOptions && (marketType === 'OnDemand' || marketType === 'CapacityBlock')) {
      report(path, `${marketType} contradicts spotMarketOptions, which asks for spot even when empty`, 'remove one of the two');
    }
    if (marketType === 'CapacityBlock' && !capacityReservationId) report(path, 'CapacityBlock needs a reservation', 'set capacityReservationId');
    if (marketType === 'Spot' && capacityReservationId) report(path, 'Spot cannot use the capacityReservationId', 'remove one of the two');
  }),
};

const spotReservationRule: Rule = {
  id: 'machineapi/aws-spot-reservation',
  severity: Severity.ERROR,
  summary: 'A spot instance has no capacity reservation. Before OpenShift 4.19 this is only a warning.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ marketType, spotMarketOptions, capacityReservationId }: AwsValue, report, reading) => {
    if (!marketType && spotMarketOptions && capacityReservationId) {
      const refuse = refusedSince('4.19', reading, report);
      refuse(['capacityReservationId'], 'a spot instance cannot use a capacity reservation', 'remove it, or remove spotMarketOptions');
    }
  }),
};

const throughputRule: Rule = {
  id: 'machineapi/aws-throughput',
  severity: Severity.ERROR,
  summary: 'Only a gp3 volume has a throughput, from 125 to 2000 MiB/s.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ blockDevices }: AwsValue, report) => {
    blockDevices?.forEach(({ ebs }, index) => {
      if (ebs?.throughputMib === undefined || ebs.volumeType === undefined) return;
      const path = ['blockDevices', index, 'ebs', 'throughputMib'];
      if (ebs.volumeType === 'gp3') {
        checkRange(ebs.throughputMib, 125, 2000, path, report);
      } else {
        report(path, `a volume of type ${quote(ebs.volumeType)} has no throughput to set`, 'remove it, or use volumeType gp3');
      }
    });
  }),
};

const partitionRule: Rule = {
  id: 'machineapi/aws-partition',
  severity: Severity.ERROR,
  summary: 'A partition is a number from 1 to 7 in a named placement group.',
  source: MACHINE_WEBHOOK,
  needsWholeObject: true,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ placementGroupPartition: partition, placementGroupName }: AwsValue, report) => {
    if (partition === undefined) return;
    const path = ['placementGroupPartition'];
    checkRange(partition, 1, 7, path, report);
    if (!placementGroupName) report(path, `partition ${partition} is of no placement group`, 'set placementGroupName, or remove the partition');
  }),
};

const enumsRule: Rule = {
  id: 'machineapi/aws-enums',
  severity: Severity.ERROR,
  summary: 'The tenancy, interface type, metadata authentication and confidential compute policy are values that AWS machines know.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ placement, networkInterfaceType, metadataServiceOptions, cpuOptions }: AwsValue, report) => {
    checkOptionalChoice(placement?.tenancy, ['default', 'dedicated', 'host'], ['placement', 'tenancy'], report);
    checkOptionalChoice(networkInterfaceType, ['ENA', 'EFA'], ['networkInterfaceType'], report);
    checkOptionalChoice(metadataServiceOptions?.authentication, ['Optional', 'Required'], ['metadataServiceOptions', 'authentication'], report);
    if (cpuOptions?.confidentialCompute !== undefined) {
      checkChoice(
        cpuOptions.confidentialCompute,
        ['Disabled', 'AMDEncryptedVirtualizationNestedPaging'],
        ['cpuOptions', 'confidentialCompute'],
        report,
      );
    }
  }),
};

const cpuEmptyRule: Rule = {
  id: 'machineapi/aws-cpu-empty',
  severity: Severity.ERROR,
  summary: 'cpuOptions is not empty.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ cpuOptions }: AwsValue, report) => {
    if (cpuOptions && cpuOptions.confidentialCompute === undefined) {
      report(['cpuOptions'], 'sets no option', 'set confidentialCompute, or remove cpuOptions');
    }
  }),
};

const hostMasterRule: Rule = {
  id: 'machineapi/aws-host-master',
  severity: Severity.ERROR,
  summary: 'From OpenShift 4.22, a control plane machine does not run on a dedicated host.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ placement }: AwsValue, report, { subject, layout }) => {
    // The webhook checks a set's template as a Machine without labels.
    if (placement?.tenancy !== 'host' || layout === MACHINE_SET_LAYOUT || !subject.cluster.has(OPENSHIFT, '4.22')) return;
    if ([ROLE_LABEL, TYPE_LABEL].some(label => at(subject.object, ...layout.labels, label) === MASTER_ROLE)) {
      report(['placement', 'tenancy'], 'a control plane machine cannot have tenancy "host"', 'use "default" or "dedicated"');
    }
  }),
};

const hostRule: Rule = {
  id: 'machineapi/aws-host',
  severity: Severity.ERROR,
  summary: 'A host placement needs host tenancy, and an affinity that agrees with its dedicated host.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ placement }: AwsValue, report) => {
    if (!placement?.host) return;
    const { affinity, dedicatedHost } = placement.host;
    if (placement.tenancy !== 'host') {
      report(HOST, `needs tenancy "host", got ${quote(placement.tenancy)}`, 'set placement.tenancy to "host", or remove placement.host');
      return;
    }
    checkChoice(affinity, ['AnyAvailable', 'DedicatedHost'], [...HOST, 'affinity'], report);
    if (affinity === 'DedicatedHost' && !dedicatedHost) {
      report(DEDICATED_HOST, 'is required with affinity DedicatedHost', 'give the id of a host, or allocationStrategy Dynamic');
    }
    if (affinity === 'AnyAvailable' && dedicatedHost?.allocationStrategy === 'Dynamic') {
      report([...HOST, 'affinity'], 'AnyAvailable cannot go with a host that is allocated dynamically', 'use DedicatedHost');
    }
  }),
};

const dedicatedHostRule: Rule = {
  id: 'machineapi/aws-dedicated-host',
  severity: Severity.ERROR,
  summary: 'A dedicated host is either given by its id or allocated dynamically, with 1 to 50 tags if any.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ placement }: AwsValue, report, { subject }) => {
    if (!placement?.host?.dedicatedHost) return;
    const { allocationStrategy: strategy, id, dynamicHostAllocation: allocation } = placement.host.dedicatedHost;
    const idPath = [...DEDICATED_HOST, 'id'];
    const allocationPath = [...DEDICATED_HOST, 'dynamicHostAllocation'];

    checkOptionalChoice(strategy, ['UserProvided', 'Dynamic'], [...DEDICATED_HOST, 'allocationStrategy'], report);
    if (strategy === 'Dynamic') {
      if (id) {
        report(idPath, `a host that is allocated dynamically has no id yet, got ${quote(id)}`, 'remove it, or use allocationStrategy UserProvided');
      }
      if (allocation) checkCount(allocation.tags, 1, 50, [...allocationPath, 'tags'], report);
    } else if (!strategy || strategy === 'UserProvided') {
      if (!HOST_ID.test(id ?? '')) {
        report(idPath, `must be the id of a host, got ${quote(id)}`, 'use "h-" and 8 or 17 lower-case hexadecimal digits');
      } else if (SHORT_HOST_ID.test(id!) && !subject.cluster.has(OPENSHIFT, '4.22')) {
        report(idPath, `a host id of 8 digits needs OpenShift 4.22 or later, got ${quote(id)}`, 'use a host whose id has 17 digits');
      }
      if (allocation) report(allocationPath, 'needs allocationStrategy Dynamic', 'remove it, or set that strategy in place of the id');
    }
  }),
};

const noGroupsRule: Rule = {
  id: 'machineapi/aws-no-groups',
  severity: Severity.WARNING,
  summary: 'An AWS machine has a security group, given by id or by filters.',
  source: AWS_CONTROLLER,
  kinds: MACHINE_AND_SET,
  check: onValue(AWS, ({ securityGroups }: AwsValue, report) => {
    if (!securityGroups?.some(group => group.id || group.filters?.length)) {
      report(['securityGroups'], 'no security group is given by id or filters, so the launch fails', 'add the groups of the cluster\'s nodes');
    }
  }),
};

const twoRootsRule: Rule = {
  id: 'machineapi/aws-two-roots',
  severity: Severity.WARNING,
  summary: 'Only the root volume goes without a device name.',
  source: AWS_CONTROLLER,
  kinds: MACHINE_AND_SET,
  check: onValue(AWS, ({ blockDevices }: AwsValue, report) => {
    let roots = 0;
    blockDevices?.forEach(({ ebs, deviceName }, index) => {
      if (ebs && !deviceName && ++roots > 1) {
        report(
          ['blockDevices', index, 'deviceName'],
          'a second volume without a name is a second root, so the launch fails',
          'name the device, as in "/dev/xvdb"',
        );
      }
    });
  }),
};

export const AWS_RULES = [
  amiRule,
  requiredRule,
  refFormRule,
  subnetRule,
  profileRule,
  tagDuplicateRule,
  reservationIdRule,
  marketRule,
  spotReservationRule,
  throughputRule,
  partitionRule,
  enumsRule,
  cpuEmptyRule,
  hostMasterRule,
  hostRule,
  dedicatedHostRule,
  noGroupsRule,
  twoRootsRule,
];
