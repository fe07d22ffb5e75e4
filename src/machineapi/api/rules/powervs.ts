import { checkChoice, checkEnough, checkRange, checkRequired, onValue } from './provider-rule';
import type { PowervsValue } from '../../../../imports/providers';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { didYouMean, quote } from '../../../validation/wording';
import { parseGoFloat } from '../go-float';
import { MACHINE_AND_SET, MACHINE_KINDS } from '../machine-spec';
import { POWERVS } from '../provider-kinds';
import { MACHINE_WEBHOOK } from '../sources';

/** The ways to identify each resource. The field that a type announces is its name in lower case. */
const IDENTIFIERS = [['serviceInstance', ['ID', 'Name']], ['image', ['ID', 'Name']], ['network', ['ID', 'Name', 'RegEx']]] as const;

/** The most that each system type has. */
const SYSTEMS = new Map([
  ['s922', { memoryGiB: 942, processors: 15 }],
  ['e880', { memoryGiB: 7463, processors: 143 }],
  ['e980', { memoryGiB: 15307, processors: 143 }],
]);

const PROCESSOR_STEPS = new Map([['dedicated', 1], ['shared', 0.25], ['capped', 0.25]]);

const requiredRule: Rule = {
  id: 'machineapi/powervs-required',
  severity: Severity.ERROR,
  summary: 'A PowerVS machine has a key pair, and identifies its service instance, image and network by the field that each type announces.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(POWERVS, (value: PowervsValue, report) => {
    checkRequired(value.keyPairName, ['keyPairName'], report, 'name the SSH key pair');
    for (const [resource, types] of IDENTIFIERS) {
      const identifier: Record<string, string | undefined> | undefined = value[resource];
      checkChoice(identifier?.type, types, [resource, 'type'], report);
      const field = types.find(type => type === identifier?.type)?.toLowerCase();
      if (field && identifier?.[field] === undefined) {
        report([resource, field], 'is required, and is missing', `give the ${field} that the type announces`);
      }
    }
  }),
};

const sizeRule: Rule = {
  id: 'machineapi/powervs-size',
  severity: Severity.ERROR,
  summary: 'Memory and processors are not negative, and no more than the system type has.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: onValue(POWERVS, (value: PowervsValue, report) => {
    const system = SYSTEMS.get(value.systemType ?? '');
    if (!system) return;
    const processors = processorsOf(value);
    checkRange(value.memoryGiB, 0, system.memoryGiB, ['memoryGiB'], report);
    checkRange(processors, 0, system.processors, ['processors'], report);
    if (processors === undefined) {
      report(['processors'], `${quote(value.processors)} is not a number`, 'use a whole number, or a string such as "0.5"');
    }
  }),
};

const smallRule: Rule = {
  id: 'machineapi/powervs-small',
  severity: Severity.WARNING,
  summary: 'A PowerVS machine has a known system type, at least 32 GiB of memory, and half a processor, or a whole one if dedicated.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_AND_SET,
  check: onValue(POWERVS, (value: PowervsValue, report) => {
    const { systemType, memoryGiB, processorType } = value;
    if (!SYSTEMS.has(systemType ?? '')) {
      report(
        ['systemType'],
        `must be a system type that the webhook knows for its sizes to be checked, got ${quote(systemType)}`,
        didYouMean(systemType, [...SYSTEMS.keys()]),
      );
      return;
    }
    const processors = processorsOf(value);
    if ((memoryGiB ?? 0) >= 0) checkEnough(memoryGiB, 32, ['memoryGiB'], report);
    if (processors !== undefined && processors >= 0) checkEnough(processors, processorType === 'Dedicated' ? 1 : 0.5, ['processors'], report);
  }),
};

const processorsRule: Rule = {
  id: 'machineapi/powervs-processors',
  severity: Severity.WARNING,
  summary: 'PowerVS processors are dedicated and whole, or else shared or capped and in quarters.',
  source: 'openshift/machine-api-provider-powervs pkg/actuators/machine/instances.go',
  kinds: MACHINE_KINDS,
  check: onValue(POWERVS, (value: PowervsValue, report) => {
    const { processorType = '' } = value;
    // The controller sends the type in lower case.
    const step = PROCESSOR_STEPS.get(processorType.toLowerCase());
    const processors = processorsOf(value) ?? 0;
    if (processorType && !step) {
      const hint = didYouMean(processorType, ['Dedicated', 'Shared', 'Capped']);
      report(['processorType'], `PowerVS has no processor type ${quote(processorType)}, so no instance starts`, hint);
    } else if (step && processors > step && processors % step !== 0) {
      report(['processors'], `PowerVS gives such processors in steps of ${step}, got ${processors}`, `use a multiple of ${step}`);
    }
  }),
};

export const POWERVS_RULES = [requiredRule, sizeRule, smallRule, processorsRule];

function processorsOf({ processors = 0 }: PowervsValue): number | undefined {
  return typeof processors === 'string' ? parseGoFloat(processors) : processors;
}
