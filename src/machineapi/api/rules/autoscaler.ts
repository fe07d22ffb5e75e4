import { OPENSHIFT } from '../../../manifest/cluster';
import { isExport } from '../../../manifest/cluster-fields';
import { FieldPath } from '../../../manifest/field-path';
import { parseGoDuration } from '../../../manifest/go-duration';
import { at, listAt, numberAt, stringAt } from '../../../manifest/json';
import { apiVersionOf } from '../../../manifest/kind';
import { isLabelValue } from '../../../manifest/syntax';
import { Severity } from '../../../validation/finding';
import { Index, identityKey } from '../../../validation/inventory';
import { Rule, Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { parseGoFloat } from '../go-float';
import { ACCELERATOR_LABEL, CLUSTER_AUTOSCALER_NAME } from '../keys';
import { CLUSTER_AUTOSCALER, MACHINE_AUTOSCALER, MACHINE_SET } from '../kinds';
import { REPLICAS } from '../machine-spec';

const OPERATOR = 'openshift/cluster-autoscaler-operator pkg/controller';
const MACHINE_CONTROLLER = `${OPERATOR}/machineautoscaler/machineautoscaler_controller.go`;
const CLUSTER_WEBHOOK = `${OPERATOR}/clusterautoscaler/validator.go`;

const TARGET = ['spec', 'scaleTargetRef'];
const TARGET_TYPE = Object.entries({ apiVersion: apiVersionOf(MACHINE_SET), kind: MACHINE_SET.kind });
const LIMITS = ['spec', 'resourceLimits'];
const DURATIONS: readonly FieldPath[] = [
  ...['delayAfterAdd', 'delayAfterDelete', 'delayAfterFailure', 'unneededTime'].map(field => ['spec', 'scaleDown', field]),
  ['spec', 'scaleUp', 'newPodScaleUpDelay'],
];

/** MachineAutoscalers, by the identity key of the MachineSet that they scale. */
export const BY_TARGET: Index = {
  kinds: [MACHINE_AUTOSCALER],
  keys(autoscaler) {
    const target = targetOf(autoscaler);
    return target ? [identityKey(MACHINE_SET, target, autoscaler.identity.namespace)] : [];
  },
};

/** The name of the MachineSet that a MachineAutoscaler scales, if it scales one. */
export function targetOf({ object }: Subject): string | undefined {
  const target = at(object, ...TARGET);
  return TARGET_TYPE.every(([field, expected]) => at(target, field) === expected) ? stringAt(target, 'name') : undefined;
}

const replicaRange: Rule = {
  id: 'machineapi/ma-range',
  severity: Severity.ERROR,
  summary: 'The maximum of a MachineAutoscaler is not below its minimum.',
  source: `${OPERATOR}/machineautoscaler/validator.go`,
  kinds: [MACHINE_AUTOSCALER],
  check({ object }, report) {
    const min = numberAt(object, 'spec', 'minReplicas') ?? -Infinity;
    const max = numberAt(object, 'spec', 'maxReplicas') ?? Infinity;
    if (max < min) report(['spec', 'maxReplicas'], `must be at least minReplicas, ${min}, got ${max}`, 'raise the maximum, or lower the minimum');
  },
};

const targetType: Rule = {
  id: 'machineapi/ma-target',
  severity: Severity.WARNING,
  summary: 'The target of a MachineAutoscaler is a MachineSet, with its apiVersion stated.',
  source: MACHINE_CONTROLLER,
  kinds: [MACHINE_AUTOSCALER],
  check({ object }, report) {
    for (const [field, expected] of TARGET_TYPE) {
      const found = at(object, ...TARGET, field);
      if (found !== expected && at(object, ...TARGET)) {
        report([...TARGET, field], `must be that of a MachineSet for anything to scale, got ${quote(found)}`, `use ${expected}`);
      }
    }
  },
};

const duplicate: Rule = {
  id: 'machineapi/ma-duplicate',
  severity: Severity.WARNING,
  summary: 'A MachineSet has at most one MachineAutoscaler.',
  source: MACHINE_CONTROLLER,
  kinds: [MACHINE_AUTOSCALER],
  check(subject, report, inventory) {
    const [key] = BY_TARGET.keys(subject, inventory);
    const [first] = key ? inventory.peers(subject, BY_TARGET, key) : [];
    if (first && first.identity.name !== subject.identity.name) {
      report(
        [...TARGET, 'name'],
        `${quote(first.identity.name)} also scales ${quote(targetOf(subject))}, and only the first to claim it works`,
        'keep one of them',
      );
    }
  },
};

const pinned: Rule = {
  id: 'machineapi/ma-pinned',
  severity: Severity.WARNING,
  summary: 'A MachineSet that is autoscaled states no replicas.',
  source: MACHINE_CONTROLLER,
  kinds: [MACHINE_AUTOSCALER],
  check(subject, report, inventory) {
    const target = targetOf(subject);
    const set = target ? inventory.find(subject, MACHINE_SET, target, subject.identity.namespace) : undefined;
    // A set that was read back from a cluster always has a count.
    const count = set && !isExport(set.written) ? numberAt(set.written, ...REPLICAS) : undefined;
    if (count !== undefined) {
      report(
        REPLICAS,
        `the set is autoscaled, so each apply takes it back to ${count}`,
        'remove the field; on a live set that resets the count to 1, once',
        { on: set },
      );
    }
  },
};

const name: Rule = {
  id: 'machineapi/ca-name',
  severity: Severity.ERROR,
  summary: `The one ClusterAutoscaler is named ${CLUSTER_AUTOSCALER_NAME}.`,
  source: CLUSTER_WEBHOOK,
  kinds: [CLUSTER_AUTOSCALER],
  check({ identity }, report) {
    if (identity.name !== CLUSTER_AUTOSCALER_NAME) {
      report(['metadata', 'name'], `must be "${CLUSTER_AUTOSCALER_NAME}", got ${quote(identity.name)}`, 'rename it: a cluster has only one');
    }
  },
};

const resourceRange: Rule = {
  id: 'machineapi/ca-range',
  severity: Severity.ERROR,
  summary: 'The maximum of cores, memory and each GPU type is neither negative nor below its minimum.',
  source: CLUSTER_WEBHOOK,
  kinds: [CLUSTER_AUTOSCALER],
  check({ object }, report) {
    const gpus = listAt(object, ...LIMITS, 'gpus').map((_, index) => [...LIMITS, 'gpus', index]);
    for (const path of [[...LIMITS, 'cores'], [...LIMITS, 'memory'], ...gpus]) {
      const least = Math.max(numberAt(object, ...path, 'min') ?? 0, 0);
      const max = numberAt(object, ...path, 'max') ?? Infinity;
      if (max < least) report([...path, 'max'], `must be at least ${least}, got ${max}`, 'use a maximum that is not below the minimum');
    }
  },
};

const duration: Rule = {
  id: 'machineapi/ca-duration',
  severity: Severity.ERROR,
  summary: 'The delays of a ClusterAutoscaler are Go durations, and from OpenShift 4.20 not negative.',
  source: CLUSTER_WEBHOOK,
  kinds: [CLUSTER_AUTOSCALER],
  check({ object, cluster }, report) {
    for (const path of DURATIONS) {
      const text = stringAt(object, ...path);
      const delay = text === undefined ? 0 : parseGoDuration(text);
      if (delay === undefined || (delay < 0 && cluster.has(OPENSHIFT, '4.20'))) {
        report(path, `must be a duration of 0 or more, got ${quote(text)}`, 'use one such as "30s", "10m" or "1h30m"; there is no unit above "h"');
      }
    }
  },
};

const threshold: Rule = {
  id: 'machineapi/ca-threshold',
  severity: Severity.ERROR,
  summary: 'The utilization threshold is a number above 0 and below 1.',
  source: CLUSTER_WEBHOOK,
  kinds: [CLUSTER_AUTOSCALER],
  check({ object }, report) {
    const path = ['spec', 'scaleDown', 'utilizationThreshold'];
    const text = stringAt(object, ...path);
    if (text === undefined) return;
    const share = parseGoFloat(text) ?? 0;
    if (share <= 0 || share >= 1) report(path, `must be a number above 0 and below 1, got ${quote(text)}`, 'use a string such as "0.5"');
  },
};

const gpuType: Rule = {
  id: 'machineapi/ca-gpu-type',
  severity: Severity.WARNING,
  summary: `The type of a GPU limit is a value that the node label ${ACCELERATOR_LABEL} can have.`,
  source: CLUSTER_WEBHOOK,
  kinds: [CLUSTER_AUTOSCALER],
  check({ object }, report) {
    listAt(object, ...LIMITS, 'gpus').forEach((limit, index) => {
      const type = stringAt(limit, 'type') ?? '';
      if (!isLabelValue(type)) {
        report(
          [...LIMITS, 'gpus', index, 'type'],
          `${quote(type)} is not a label value, so no node counts towards this limit`,
          `use the value of the node label ${ACCELERATOR_LABEL}`,
        );
      }
    });
  },
};

export const AUTOSCALER_RULES: readonly Rule[] = [replicaRange, targetType, duplicate, pinned, name, resourceRange, duration, threshold, gpuType];
