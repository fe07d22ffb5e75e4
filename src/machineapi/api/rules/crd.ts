import { FieldPath } from '../../../manifest/field-path';
import { at, jsonEqual, listAt, mapAt, numberAt, stringAt } from '../../../manifest/json';
import { isDnsSubdomain } from '../../../manifest/syntax';
import { Severity } from '../../../validation/finding';
import { Report, Rule, Subject } from '../../../validation/rule';
import { isRatcheted } from '../../../validation/schema';
import { quote } from '../../../validation/wording';
import { CLUSTER_LABEL, CONTROL_PLANE_MACHINE_TYPE, MASTER_ROLE, ROLE_LABEL, TYPE_LABEL } from '../keys';
import { CONTROL_PLANE_MACHINE_SET, MACHINE_SET } from '../kinds';
import { CONTROL_PLANE_LAYOUT, FAILURE_DOMAINS, REPLICAS, SELECTOR } from '../machine-spec';

const CONTROL_PLANE_CRD = 'openshift/api machine/v1/types_controlplanemachineset.go';

// For each union, the field that each value of its discriminator calls for.
const TEMPLATE_MEMBERS = { [CONTROL_PLANE_MACHINE_TYPE]: CONTROL_PLANE_MACHINE_TYPE };
const PLATFORM_MEMBERS = { AWS: 'aws', Azure: 'azure', GCP: 'gcp', OpenStack: 'openstack', VSphere: 'vsphere', Nutanix: 'nutanix' };
const SUBNET_MEMBERS = { ID: 'id', ARN: 'arn', Filters: 'filters' };

const MOST_REPLICAS = 2 ** 31 - 1;

const replicasNegative: Rule = {
  id: 'machineapi/replicas-negative',
  severity: Severity.ERROR,
  summary: 'A MachineSet has 0 or more replicas, and a count that fits in 32 bits, as its scale subresource demands.',
  source: 'kubernetes/apiextensions-apiserver pkg/registry/customresource/validator.go',
  kinds: [MACHINE_SET],
  check({ object }, report) {
    const count = numberAt(object, ...REPLICAS) ?? 0;
    if (count < 0) report(REPLICAS, `must be 0 or more, got ${count}`, 'use 0 to scale down');
    if (count > MOST_REPLICAS) report(REPLICAS, `must be ${MOST_REPLICAS} or less, got ${count}`, 'use a smaller count');
  },
};

const replicas: Rule = {
  id: 'machineapi/cpms-replicas',
  severity: Severity.ERROR,
  summary: 'The size of a control plane never changes.',
  source: CONTROL_PLANE_CRD,
  kinds: [CONTROL_PLANE_MACHINE_SET],
  operations: ['update'],
  check(subject, report) {
    if (isReplaced(subject, REPLICAS)) {
      const before = quote(at(subject.stored, ...REPLICAS));
      report(REPLICAS, `cannot change from ${before} to ${quote(at(subject.object, ...REPLICAS))}`, `state ${before}; an absent count is 3`);
    }
  },
};

const selectorImmutable: Rule = {
  id: 'machineapi/cpms-selector-immutable',
  severity: Severity.ERROR,
  summary: 'The selector of a ControlPlaneMachineSet never changes.',
  source: CONTROL_PLANE_CRD,
  kinds: [CONTROL_PLANE_MACHINE_SET],
  operations: ['update'],
  check(subject, report) {
    if (isReplaced(subject, SELECTOR)) report(SELECTOR, 'differs from the selector that the control plane set was created with', 'restore it');
  },
};

const state: Rule = {
  id: 'machineapi/cpms-state',
  severity: Severity.ERROR,
  summary: 'An Active ControlPlaneMachineSet stays Active.',
  source: CONTROL_PLANE_CRD,
  kinds: [CONTROL_PLANE_MACHINE_SET],
  operations: ['update'],
  check(subject, report) {
    const path = ['spec', 'state'];
    if (at(subject.stored, ...path) === 'Active' && isReplaced(subject, path)) {
      report(
        path,
        `cannot change from "Active" to ${quote(at(subject.object, ...path))}`,
        'state Active, since the default is Inactive; only deleting the set turns it off',
      );
    }
  },
};

const labels: Rule = {
  id: 'machineapi/cpms-labels',
  severity: Severity.ERROR,
  summary: 'Control plane machines have the cluster label, and the role and the type master.',
  source: CONTROL_PLANE_CRD,
  kinds: [CONTROL_PLANE_MACHINE_SET],
  check(subject, report) {
    const path = CONTROL_PLANE_LAYOUT.labels;
    const written = mapAt(subject.object, ...path);
    if (!written || isRatcheted(subject, path)) return;
    for (const key of [ROLE_LABEL, TYPE_LABEL]) {
      if (written[key] !== MASTER_ROLE) {
        report([...path, key], `must be "${MASTER_ROLE}", got ${quote(written[key])}`, `set the label to ${MASTER_ROLE}`);
      }
    }
    if (written[CLUSTER_LABEL] === undefined) {
      report([...path, CLUSTER_LABEL], 'is required, and is missing', 'set the label to the infrastructure id');
    }
  },
};

const union: Rule = {
  id: 'machineapi/cpms-union',
  severity: Severity.ERROR,
  summary: 'The template, the failure domains and each AWS subnet hold the one field that their type or platform names.',
  source: CONTROL_PLANE_CRD,
  needsWholeObject: true,
  kinds: [CONTROL_PLANE_MACHINE_SET],
  check(subject, report) {
    checkUnion(subject, ['spec', 'template'], 'machineType', TEMPLATE_MEMBERS, report);
    checkUnion(subject, FAILURE_DOMAINS, 'platform', PLATFORM_MEMBERS, report);
    const domains = [...FAILURE_DOMAINS, 'aws'];
    if (isRatcheted(subject, domains)) return;
    listAt(subject.object, ...domains).forEach((_, index) => checkUnion(subject, [...domains, index, 'subnet'], 'type', SUBNET_MEMBERS, report));
  },
};

const rootVolumeZone: Rule = {
  id: 'machineapi/cpms-root-volume-zone',
  severity: Severity.ERROR,
  summary: 'An OpenStack failure domain that has a zone gives its root volume one too.',
  source: CONTROL_PLANE_CRD,
  kinds: [CONTROL_PLANE_MACHINE_SET],
  check(subject, report) {
    const domains = [...FAILURE_DOMAINS, 'openstack'];
    if (isRatcheted(subject, domains)) return;
    listAt(subject.object, ...domains).forEach((domain, index) => {
      if (at(domain, 'availabilityZone') !== undefined && mapAt(domain, 'rootVolume') && at(domain, 'rootVolume', 'availabilityZone') === undefined) {
        report(
          [...domains, index, 'rootVolume', 'availabilityZone'],
          'is required when the failure domain has a zone',
          'name the storage zone of the volume',
        );
      }
    });
  },
};

const prefix: Rule = {
  id: 'machineapi/cpms-prefix',
  severity: Severity.ERROR,
  summary: 'The prefix of the names of control plane machines is a DNS subdomain.',
  source: CONTROL_PLANE_CRD,
  kinds: [CONTROL_PLANE_MACHINE_SET],
  check(subject, report) {
    const path = ['spec', 'machineNamePrefix'];
    const text = stringAt(subject.object, ...path);
    if (text !== undefined && !isDnsSubdomain(text) && !isRatcheted(subject, path)) {
      report(
        path,
        `${quote(text)} is not a DNS subdomain`,
        'use lower-case letters, digits and "-", in parts that "." joins, each with a letter or digit at both ends',
      );
    }
  },
};

/** What the API server itself refuses beyond the schema: the CRDs' CEL rules, and the limits of the scale subresource. */
export const CRD_RULES: readonly Rule[] = [replicasNegative, replicas, selectorImmutable, state, labels, union, rootVolumeZone, prefix];

/** Whether an update changes the field. CEL runs a transition rule only if the field is present both before and after. */
function isReplaced({ object, stored }: Subject, path: FieldPath): boolean {
  const [before, after] = [at(stored, ...path), at(object, ...path)];
  return before !== undefined && after !== undefined && !jsonEqual(before, after);
}

function checkUnion(subject: Subject, path: FieldPath, discriminator: string, members: Record<string, string>, report: Report): void {
  const map = mapAt(subject.object, ...path);
  // An item of a list is ratcheted with its whole list, which the caller checks.
  if (!map || (!path.some(step => typeof step === 'number') && isRatcheted(subject, path))) return;
  const chosen = map[discriminator];
  for (const [choice, field] of Object.entries(members)) {
    if (chosen === choice && map[field] === undefined) {
      report([...path, field], `is required when ${discriminator} is ${choice}`, `add it, or change the ${discriminator}`);
    } else if (chosen !== choice && map[field] !== undefined) {
      report([...path, field], `needs the ${discriminator} ${choice}, got ${quote(chosen)}`, `remove it, or change the ${discriminator}`);
    }
  }
}
