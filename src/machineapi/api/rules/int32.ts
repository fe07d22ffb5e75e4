import { FieldPath } from '../../../manifest/field-path';
import { listAt, numberAt } from '../../../manifest/json';
import { Manifest } from '../../../manifest/manifest';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { CLUSTER_AUTOSCALER, MACHINE_AUTOSCALER, MACHINE_SET } from '../kinds';
import { MACHINE_SET_WEBHOOK } from '../sources';

const LIMITS = ['spec', 'resourceLimits'];

/** The API server ignores the format int32. A webhook decodes the object into its Go type, and refuses it if that fails. */
const int32: Rule = {
  id: 'machineapi/int32',
  severity: Severity.ERROR,
  summary: 'The whole numbers of a MachineSet and of the autoscalers fit in 32 bits.',
  source: MACHINE_SET_WEBHOOK,
  kinds: [MACHINE_SET, MACHINE_AUTOSCALER, CLUSTER_AUTOSCALER],
  check({ object }, report) {
    for (const path of int32FieldsOf(object)) {
      const found = numberAt(object, ...path) ?? 0;
      if (found >= 2 ** 31 || found < -(2 ** 31)) report(path, `must fit in 32 bits, got ${found}`, `use a number within ${2 ** 31 - 1} of zero`);
    }
  },
};

export const INT32_RULES: readonly Rule[] = [int32];

/** A set's `replicas` is left to the rule replicas-negative. */
function int32FieldsOf(object: Manifest): FieldPath[] {
  const inSpec = (...fields: string[]): FieldPath[] => fields.map(field => ['spec', field]);
  if (object.kind === MACHINE_SET.kind) return inSpec('minReadySeconds');
  if (object.kind === MACHINE_AUTOSCALER.kind) return inSpec('minReplicas', 'maxReplicas');
  const ranges = [['cores'], ['memory'], ...listAt(object, ...LIMITS, 'gpus').map((_, index) => ['gpus', index])];
  return [
    ...inSpec('logVerbosity', 'maxPodGracePeriod', 'podPriorityThreshold'),
    [...LIMITS, 'maxNodesTotal'],
    ...ranges.flatMap(range => [[...LIMITS, ...range, 'min'], [...LIMITS, ...range, 'max']]),
  ];
}
