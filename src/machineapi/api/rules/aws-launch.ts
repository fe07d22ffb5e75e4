// AWS values that the webhook admits, and from which the controller or EC2 then starts no instance.
import { onValue, repeats } from './provider-rule';
import type { AwsValue } from '../../../../imports/providers';
import { FieldPath } from '../../../manifest/field-path';
import { Severity } from '../../../validation/finding';
import { Report, Rule } from '../../../validation/rule';
import { didYouMean, quote } from '../../../validation/wording';
import { MACHINE_KINDS } from '../machine-spec';
import { AWS } from '../provider-kinds';
import { AWS_CONTROLLER } from '../sources';
import { firstFailureDomain } from '../value/reading';

type Volume = NonNullable<NonNullable<AwsValue['blockDevices']>[number]['ebs']>;

const VOLUME_TYPES = ['gp3', 'gp2', 'io1', 'io2', 'st1', 'sc1', 'standard'];
/** The most IOPS that each GiB allows, and the IOPS that a volume of any size has. */
const IOPS_LIMITS = new Map([['gp3', { perGib: 500, free: 3000 }], ['io1', { perGib: 50, free: 0 }], ['io2', { perGib: 1000, free: 0 }]]);
/** The root devices of Linux and Windows images. A volume of that name changes the root volume. */
const ROOT_DEVICES = ['/dev/xvda', '/dev/sda1'];
const IMAGE_GIB = 16;

const iopsRule: Rule = {
  id: 'machineapi/aws-iops',
  severity: Severity.WARNING,
  summary: 'An io1 or io2 volume states its IOPS, and no volume has more of them than its size allows.',
  source: AWS_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onEachVolume(({ volumeType = '', iops = 0, volumeSize }, path, _isRoot, report) => {
    const limit = IOPS_LIMITS.get(volumeType);
    if (!limit) return;
    const most = volumeSize ? Math.max(volumeSize * limit.perGib, limit.free) : Infinity;
    if (limit.free === 0 && iops < 100) {
      report([...path, 'iops'], `EC2 refuses an ${volumeType} volume without 100 IOPS or more, got ${iops}`, 'state the IOPS, or use volumeType gp3');
    } else if (iops > most) {
      report([...path, 'iops'], `EC2 gives ${volumeSize} GiB of ${volumeType} at most ${most} IOPS, got ${iops}`, 'use fewer, or a larger volume');
    }
  }),
};

const volumeRule: Rule = {
  id: 'machineapi/aws-volume',
  severity: Severity.WARNING,
  summary: 'A volume has a type that EC2 knows. A root volume can boot and holds the image, and any other volume states its size.',
  source: AWS_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onEachVolume(({ volumeType, volumeSize }, path, isRoot, report) => {
    const [typePath, sizePath] = [[...path, 'volumeType'], [...path, 'volumeSize']];
    if (volumeType && !VOLUME_TYPES.includes(volumeType)) {
      report(typePath, `EC2 has no volume type ${quote(volumeType)}, so the launch fails`, didYouMean(volumeType, VOLUME_TYPES));
    } else if (isRoot && (volumeType === 'st1' || volumeType === 'sc1')) {
      report(typePath, `an instance cannot boot from a volume of type ${volumeType}`, 'use gp3');
    }
    if (isRoot && volumeSize !== undefined && volumeSize < IMAGE_GIB) {
      report(sizePath, `${volumeSize} GiB cannot hold the image of ${IMAGE_GIB} GiB, so the launch fails`, 'use 120, as the installer does');
    } else if (!isRoot && !volumeSize) {
      report(sizePath, 'a volume that is not the root has no image to take its size from, so the launch fails', 'state the size in GiB');
    }
  }),
};

const kmsRule: Rule = {
  id: 'machineapi/aws-kms',
  severity: Severity.WARNING,
  summary: 'A volume with a KMS key is encrypted, and names the key by id or ARN.',
  source: AWS_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onEachVolume(({ kmsKey, encrypted }, path, _isRoot, report) => {
    if (kmsKey?.id || kmsKey?.arn) {
      if (!encrypted) report([...path, 'encrypted'], `EC2 refuses a KMS key unless this is true, got ${quote(encrypted)}`, 'set it to true');
    } else if (kmsKey?.filters?.length) {
      report([...path, 'kmsKey', 'filters'], 'a key is never looked up by filters, so the volume does not get it', 'give kmsKey.arn or kmsKey.id');
    }
  }),
};

const deviceRule: Rule = {
  id: 'machineapi/aws-device',
  severity: Severity.WARNING,
  summary: 'Each block device is an EBS volume with a name of its own, and the one network interface has the index 0.',
  source: AWS_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ blockDevices = [], deviceIndex }: AwsValue, report) => {
    blockDevices.forEach(({ ebs, deviceName }, index) => {
      if (!ebs && deviceName) report(['blockDevices', index], 'the controller skips a device without ebs', 'describe the volume in ebs, or remove it');
    });
    for (const index of repeats(blockDevices, ({ ebs, deviceName }) => ebs && deviceName || null)) {
      const { ebs, deviceName } = blockDevices[index];
      if (!ebs || !deviceName) continue;
      report(['blockDevices', index, 'deviceName'], `an earlier volume is also ${quote(deviceName)}, so the launch fails`, 'give each its own name');
    }
    if (deviceIndex) report(['deviceIndex'], `the only network interface must have the index 0, got ${deviceIndex}`, 'remove the field');
  }),
};

const idRule: Rule = {
  id: 'machineapi/aws-id',
  severity: Severity.WARNING,
  summary: 'The id of an image, subnet or security group is an EC2 id and no name. That of an instance profile is its name and no ARN.',
  source: AWS_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ ami, subnet, securityGroups, iamInstanceProfile }: AwsValue, report, { subject }) => {
    const check = (id: string | undefined, path: FieldPath, prefix: string, hint = 'give the id, or find it by filters on tag:Name'): void => {
      if (id !== undefined && !id.startsWith(prefix)) report([...path, 'id'], `${quote(id)} is no id, which starts with "${prefix}", so the launch fails`, hint);
    };
    // EC2 also takes the name of a parameter that holds an image id.
    if (!ami?.id?.startsWith('resolve:')) check(ami?.id, ['ami'], 'ami-', 'give the id of the RHCOS image of the region');
    // The subnet of a failure domain is not at this path.
    if (!firstFailureDomain(subject, AWS)?.subnet) check(subnet?.id, ['subnet'], 'subnet-');
    securityGroups?.forEach((group, index) => check(group.id, ['securityGroups', index], 'sg-'));
    if (iamInstanceProfile?.id?.startsWith('arn:')) {
      report(['iamInstanceProfile', 'id'], 'is sent as the name of the profile, so an ARN fails the launch', 'keep only what follows the last "/"');
    }
  }),
};

const spotHostRule: Rule = {
  id: 'machineapi/aws-spot-host',
  severity: Severity.WARNING,
  summary: 'A spot instance does not run on a dedicated host.',
  source: AWS_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ placement, spotMarketOptions, marketType }: AwsValue, report) => {
    if (placement?.tenancy === 'host' && (spotMarketOptions || marketType === 'Spot')) {
      report(['placement', 'tenancy'], 'EC2 runs no spot instance on a dedicated host', 'use "default" or "dedicated", or an on-demand instance');
    }
  }),
};

const tagRule: Rule = {
  id: 'machineapi/aws-tag',
  severity: Severity.WARNING,
  summary: 'An AWS tag has a name, which does not start with "aws:".',
  source: AWS_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: onValue(AWS, ({ tags }: AwsValue, report) => {
    tags?.forEach(({ name }, index) => {
      if (name && !name.startsWith('aws:')) return;
      const hint = name ? 'remove the tag: AWS keeps that prefix for itself' : 'put the tag\'s key in "name"';
      report(['tags', index, 'name'], `EC2 refuses a tag named ${quote(name)}, so the launch fails`, hint);
    });
  }),
};

export const AWS_LAUNCH_RULES: readonly Rule[] = [iopsRule, volumeRule, kmsRule, deviceRule, idRule, spotHostRule, tagRule];

function onEachVolume(check: (volume: Volume, path: FieldPath, isRoot: boolean, report: Report) => void): Rule['check'] {
  return onValue(AWS, ({ blockDevices }: AwsValue, report) => {
    blockDevices?.forEach(({ ebs, deviceName }, index) => {
      if (ebs) check(ebs, ['blockDevices', index, 'ebs'], !deviceName || ROOT_DEVICES.includes(deviceName), report);
    });
  });
}
