import { OPENSHIFT, compareReleases } from '../../../manifest/cluster';
import { JsonMap, at, listAt, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Report, Rule, Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { CONTROL_PLANE_MACHINE_SET_NAME } from '../keys';
import { CONTROL_PLANE_MACHINE_SET } from '../kinds';
import { FAILURE_DOMAINS } from '../machine-spec';
import { AZURE, GCP, ProviderKind, VSPHERE } from '../provider-kinds';
import { checkRequired, pathTo } from './provider-rule';
import { CONTROL_PLANE_WEBHOOK } from '../sources';
import { firstFailureDomain, readingOf } from '../value/reading';
import { fieldOf } from '../value/spelling';

const name: Rule = {
  id: 'machineapi/cpms-name',
  severity: Severity.ERROR,
  summary: `The one ControlPlaneMachineSet is named ${CONTROL_PLANE_MACHINE_SET_NAME}.`,
  source: CONTROL_PLANE_WEBHOOK,
  kinds: [CONTROL_PLANE_MACHINE_SET],
  check({ identity }, report) {
    if (identity.name !== CONTROL_PLANE_MACHINE_SET_NAME) {
      report(['metadata', 'name'], `must be "${CONTROL_PLANE_MACHINE_SET_NAME}", got ${quote(identity.name)}`, 'rename it: a cluster has only one');
    }
  },
};

const deleting: Rule = {
  id: 'machineapi/cpms-deleting',
  severity: Severity.ERROR,
  summary: 'From OpenShift 4.20, a ControlPlaneMachineSet that is being deleted is not activated.',
  source: CONTROL_PLANE_WEBHOOK,
  kinds: [CONTROL_PLANE_MACHINE_SET],
  operations: ['update'],
  check({ object, stored, cluster }, report) {
    if (!cluster.has(OPENSHIFT, '4.20')) return;
    const path = ['spec', 'state'];
    if (at(stored, 'metadata', 'deletionTimestamp') && at(stored, ...path) !== 'Active' && at(object, ...path) === 'Active') {
      report(path, 'cannot become "Active" while the set is being deleted', 'wait for the operator to make a new set, and activate that');
    }
  },
};

const azureLoadBalancer: Rule = {
  id: 'machineapi/cpms-azure-lb',
  severity: Severity.ERROR,
  summary: 'An Azure control plane is behind the internal load balancer.',
  source: CONTROL_PLANE_WEBHOOK,
  kinds: [CONTROL_PLANE_MACHINE_SET],
  check: onTemplateValue(AZURE, (value, report) => {
    checkRequired(stringAt(value, 'internalLoadBalancer'), ['internalLoadBalancer'], report, 'name it, usually "<infrastructure id>-internal"');
  }),
};

const gcpPools: Rule = {
  id: 'machineapi/cpms-gcp-pools',
  severity: Severity.WARNING,
  summary: 'On a public cluster that was installed before OpenShift 4.17, a GCP control plane is in the target pool of the API.',
  source: CONTROL_PLANE_WEBHOOK,
  kinds: [CONTROL_PLANE_MACHINE_SET],
  check: onTemplateValue(GCP, (value, report, { cluster }) => {
    // Later installers make no target pool. A cluster was installed by its own release at the latest.
    const known = cluster.facts?.controlPlane?.value;
    const hasPool = known
      ? listAt(known, 'targetPools').length > 0
      : compareReleases(cluster.installedWith ?? cluster.release(OPENSHIFT), '4.17') < 0;
    if (hasPool && listAt(value, 'targetPools').length === 0) {
      report(
        ['targetPools'],
        'is empty, so new machines serve no public API',
        'add "<infrastructure id>-api", or suppress this on a private cluster',
      );
    }
  }),
};

const vsphereTemplate: Rule = {
  id: 'machineapi/cpms-vsphere-template',
  severity: Severity.ERROR,
  summary: 'The template of a vSphere control plane is a bare name or a full path.',
  source: CONTROL_PLANE_WEBHOOK,
  kinds: [CONTROL_PLANE_MACHINE_SET],
  check: onTemplateValue(VSPHERE, (value, report) => {
    const template = stringAt(value, 'template');
    if (template?.includes('/') && !(template.startsWith('/') && template.includes('/vm/', 1))) {
      report(['template'], `${quote(template)} is not a full path`, 'use "/<datacenter>/vm/<template>", or the name alone');
    }
  }),
};

const vsphereDomain: Rule = {
  id: 'machineapi/cpms-vsphere-domain',
  severity: Severity.ERROR,
  summary: 'With vSphere failure domains, the value leaves the network and the workspace to them. A template, folder or pool is only a warning.',
  source: CONTROL_PLANE_WEBHOOK,
  kinds: [CONTROL_PLANE_MACHINE_SET],
  check: onTemplateValue(VSPHERE, (value, report, subject) => {
    if (!firstFailureDomain(subject, VSPHERE)) return;
    const hint = 'remove it, and set it on the failure domain in the cluster\'s Infrastructure object';
    const networks = listAt(value, 'network', 'devices').map((_, index) => ['network', 'devices', index, 'networkName']);
    for (const path of [...networks, ['workspace', 'server'], ['workspace', 'datacenter'], ['workspace', 'datastore']]) {
      const text = at(value, ...path);
      if (text) report(path, `must be left to the failure domains, got ${quote(text)}`, hint);
    }
    for (const path of [['template'], ['workspace', 'folder'], ['workspace', 'resourcePool']]) {
      const text = at(value, ...path);
      if (text) report(path, `the failure domains override ${quote(text)}`, hint, { severity: Severity.WARNING });
    }
  }),
};

const openstackEtcd: Rule = {
  id: 'machineapi/cpms-openstack-etcd',
  severity: Severity.ERROR,
  summary: 'The etcd block device of an OpenStack control plane has at least 10 GiB.',
  source: CONTROL_PLANE_WEBHOOK,
  kinds: [CONTROL_PLANE_MACHINE_SET],
  check(subject, report, inventory) {
    const reading = readingOf(subject, inventory);
    const platform = stringAt(subject.object, ...FAILURE_DOMAINS, 'platform');
    const devices = fieldOf(reading.written, 'additionalBlockDevices');
    if (!Array.isArray(devices) || (platform ? platform !== 'OpenStack' : fieldOf(reading.written, 'kind') !== 'OpenstackProviderSpec')) return;
    devices.forEach((device, index) => {
      const size = fieldOf(device, 'sizeGiB') ?? 0;
      if (fieldOf(device, 'name') === 'etcd' && typeof size === 'number' && size < 10) {
        report(pathTo(reading, ['additionalBlockDevices', index, 'sizeGiB']), `etcd needs 10 or more, got ${size}`, 'use a larger device');
      }
    });
  },
};

/** What the ControlPlaneMachineSet's webhook checks, beyond the rules of its Machines. */
export const CONTROL_PLANE_RULES: readonly Rule[] = [name, deleting, azureLoadBalancer, gcpPools, vsphereTemplate, vsphereDomain, openstackEtcd];

/**
 * Runs a check on the decoded provider value of the template, before a failure domain or the webhook's defaults change it.
 * The check reports paths relative to that value.
 */
function onTemplateValue(provider: ProviderKind, check: (value: JsonMap, report: Report, subject: Subject) => void): Rule['check'] {
  return (subject, report, inventory) => {
    const reading = readingOf(subject, inventory);
    if (reading.provider !== provider || reading.decoded?.mismatches.length !== 0) return;
    check(reading.decoded.value, (path, ...finding) => report(pathTo(reading, path), ...finding), subject);
  };
}
