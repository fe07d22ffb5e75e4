// No webhook checks the value of an OpenStack Machine, so these rules are all warnings of what the controller fails on.
import { checkChoice, checkRequired, onValue } from './provider-rule';
import type { OpenstackValue } from '../../../../imports/providers';
import { at, listAt, numberAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { WORKER_USER_DATA } from '../keys';
import { CONTROL_PLANE_MACHINE_SET, MACHINE_SET } from '../kinds';
import { FAILURE_DOMAINS, MACHINE_AND_SET, REPLICAS } from '../machine-spec';
import { OPENSTACK } from '../provider-kinds';
import { readingOf } from '../value/reading';

const ACTUATOR = 'openshift/machine-api-provider-openstack pkg/machine/actuator.go';
const CONVERSION = 'openshift/machine-api-provider-openstack pkg/machine/convert.go';

const requiredRule: Rule = {
  id: 'machineapi/openstack-required',
  severity: Severity.WARNING,
  summary: 'An OpenStack machine names its flavor, its cloud, and its credentials and user data Secrets. None of them has a default.',
  source: ACTUATOR,
  kinds: MACHINE_AND_SET,
  check: onValue(OPENSTACK, ({ flavor, cloudName, cloudsSecret, userDataSecret }: OpenstackValue, report) => {
    checkRequired(flavor, ['flavor'], report, 'name a Nova flavor');
    checkRequired(cloudName, ['cloudName'], report, 'name the entry of clouds.yaml, usually "openstack"');
    checkRequired(cloudsSecret?.name, ['cloudsSecret', 'name'], report, `name the Secret with clouds.yaml, usually "${OPENSTACK.credentialsSecret}"`);
    checkRequired(userDataSecret?.name, ['userDataSecret', 'name'], report, `name the Secret with the Ignition config, usually "${WORKER_USER_DATA}"`);
  }),
};

const imageRule: Rule = {
  id: 'machineapi/openstack-image',
  severity: Severity.WARNING,
  summary: 'An OpenStack machine names its image in rootVolume.sourceUUID if it has a root volume, and otherwise in image.',
  source: CONVERSION,
  kinds: MACHINE_AND_SET,
  check: onValue(OPENSTACK, ({ image, rootVolume }: OpenstackValue, report) => {
    if (!rootVolume) {
      checkRequired(image, ['image'], report, 'name the RHCOS image, usually "<infrastructure id>-rhcos"');
    } else if (!rootVolume.sourceUUID) {
      report(
        ['rootVolume', 'sourceUUID'],
        'is missing or empty, and the controller ignores "image" when there is a root volume',
        `set it to the name of the image, ${image ? quote(image) : 'usually "<infrastructure id>-rhcos"'}`,
      );
    }
  }),
};

const rootVolumeRule: Rule = {
  id: 'machineapi/openstack-root-volume',
  severity: Severity.WARNING,
  summary: 'An OpenStack root volume that has a type or a zone has a size, since no volume is made without one.',
  source: CONVERSION,
  kinds: MACHINE_AND_SET,
  check: onValue(OPENSTACK, ({ rootVolume: { diskSize, volumeType, availabilityZone } = {} }: OpenstackValue, report) => {
    if ((volumeType || availabilityZone) && (diskSize ?? 0) < 1) {
      report(['rootVolume', 'diskSize'], `must be 1 or more for a volume to be made, got ${quote(diskSize)}`, 'state its size in GiB, such as 100');
    }
  }),
};

const networkRule: Rule = {
  id: 'machineapi/openstack-network',
  severity: Severity.WARNING,
  summary: 'An OpenStack machine has a network, a subnet or a port, and each port names its network or a subnet.',
  source: CONVERSION,
  kinds: MACHINE_AND_SET,
  check: onValue(OPENSTACK, ({ networks = [], ports = [] }: OpenstackValue, report) => {
    if (ports.length === 0 && !networks.some(({ uuid, filter, subnets }) => uuid || subnets?.length || Object.values(filter ?? {}).some(Boolean))) {
      report(
        ['networks'],
        'names no network or subnet, and the controller has no default one',
        'add the subnet of the cluster, usually by the filter tags: "openshiftClusterID=<infrastructure id>"',
      );
    }
    ports.forEach(({ networkID, fixedIPs }, index) => {
      if (!fixedIPs?.length) checkRequired(networkID, ['ports', index, 'networkID'], report, 'give the id of the port\'s network');
    });
  }),
};

const blockDeviceRule: Rule = {
  id: 'machineapi/openstack-block-device',
  severity: Severity.WARNING,
  summary: 'An additional OpenStack block device has the storage type Local or Volume, and is not named root.',
  source: CONVERSION,
  kinds: MACHINE_AND_SET,
  check: onValue(OPENSTACK, ({ additionalBlockDevices }: OpenstackValue, report) => {
    additionalBlockDevices?.forEach(({ name, storage }, index) => {
      const device = ['additionalBlockDevices', index];
      checkChoice(storage?.type, ['Local', 'Volume'], [...device, 'storage', 'type'], report);
      if (name === 'root') report([...device, 'name'], '"root" is reserved, so the launch fails', 'use another name, or describe the boot disk in rootVolume');
    });
  }),
};

const sharedAddressRule: Rule = {
  id: 'machineapi/openstack-shared-address',
  severity: Severity.WARNING,
  summary: 'A set of several OpenStack machines states no floating IP, fixed IP or MAC address, since only one machine can have it.',
  source: ACTUATOR,
  kinds: [MACHINE_SET],
  check: onValue(OPENSTACK, ({ floatingIP, ports }: OpenstackValue, report, { subject }) => {
    const replicas = numberAt(subject.object, ...REPLICAS) ?? 1;
    if (replicas < 2) return;
    const checkUnset = (address: string | undefined, ...path: (string | number)[]): void => {
      if (address) report(path, `only one of the ${replicas} machines can have ${quote(address)}`, 'remove it, or give each machine a set of its own');
    };
    checkUnset(floatingIP, 'floatingIP');
    ports?.forEach(({ macAddress, fixedIPs }, index) => {
      checkUnset(macAddress, 'ports', index, 'macAddress');
      fixedIPs?.forEach(({ ipAddress }, place) => checkUnset(ipAddress, 'ports', index, 'fixedIPs', place, 'ipAddress'));
    });
  }),
};

const domainVolumeRule: Rule = {
  id: 'machineapi/openstack-domain-volume',
  severity: Severity.WARNING,
  summary: 'An OpenStack failure domain describes a root volume only if the provider value has one.',
  source: 'openshift/cluster-control-plane-machine-set-operator pkg/machineproviders/providers/openshift/machine/v1beta1/providerconfig/openstack.go',
  kinds: [CONTROL_PLANE_MACHINE_SET],
  check(subject, report, inventory) {
    const { provider, judged } = readingOf(subject, inventory);
    if (provider !== OPENSTACK || !judged?.image || judged.rootVolume) return;
    const domains = [...FAILURE_DOMAINS, OPENSTACK.platform];
    listAt(subject.object, ...domains).forEach((domain, index) => {
      if (at(domain, 'rootVolume')) {
        report([...domains, index, 'rootVolume'], 'is ignored, because the provider value has no root volume', 'give the value a rootVolume, or remove this one');
      }
    });
  },
};

export const OPENSTACK_RULES = [requiredRule, imageRule, rootVolumeRule, networkRule, blockDeviceRule, sharedAddressRule, domainVolumeRule];
