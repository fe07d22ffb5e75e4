import { FieldPath } from '../../../manifest/field-path';
import { parseGoDuration } from '../../../manifest/go-duration';
import { at, listAt, mapAt, numberAt, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Index } from '../../../validation/inventory';
import { checkSelector } from '../../../validation/label-checks';
import { Report, Rule } from '../../../validation/rule';
import { didYouMean, quote } from '../../../validation/wording';
import { MACHINE_HEALTH_CHECK, MACHINE_SET } from '../kinds';
import { MACHINE_SET_LAYOUT, SELECTOR, isEmptySelector } from '../machine-spec';
import { SHORTEST_STARTUP_MILLIS, SOUND_CONDITIONS } from '../node-conditions';

const CONTROLLER = 'openshift/machine-api-operator pkg/controller/machinehealthcheck/machinehealthcheck_controller.go';
const STATUSES = ['True', 'False', 'Unknown'];
const CONDITIONS = ['spec', 'unhealthyConditions'];
/** A Node is not ready for this long at least when it reboots, as every Node does in an upgrade. */
const SHORTEST_REBOOT_MILLIS = 60_000;

/** Sets, by each key of the labels for their Machines and for their Nodes. */
const BY_LABEL_KEY: Index = {
  kinds: [MACHINE_SET],
  keys: ({ object }) => [
    ...Object.keys(mapAt(object, ...MACHINE_SET_LAYOUT.labels) ?? {}).map(key => `machine ${key}`),
    ...Object.keys(mapAt(object, ...MACHINE_SET_LAYOUT.nodeLabels) ?? {}).map(key => `node ${key}`),
  ],
};

const maxNegative: Rule = {
  id: 'machineapi/mhc-max-negative',
  severity: Severity.WARNING,
  summary: 'maxUnhealthy is not negative.',
  source: CONTROLLER,
  kinds: [MACHINE_HEALTH_CHECK],
  check({ object }, report) {
    const path = ['spec', 'maxUnhealthy'];
    const most = numberAt(object, ...path) ?? 0;
    if (most < 0) report(path, `${most} acts as 0, so no machine is ever replaced`, 'use a count of 1 or more, or a percentage');
  },
};

const startup: Rule = {
  id: 'machineapi/mhc-startup',
  severity: Severity.WARNING,
  summary: 'nodeStartupTimeout is a Go duration, which the pattern of the CRD does not ensure.',
  source: CONTROLLER,
  kinds: [MACHINE_HEALTH_CHECK],
  check({ object }, report) {
    const path = ['spec', 'nodeStartupTimeout'];
    const timeout = stringAt(object, ...path);
    if (timeout !== undefined && parseGoDuration(timeout) === undefined) {
      report(
        path,
        `${quote(timeout)} is not a duration, so the controller cannot read the health check`,
        'use one such as "10m" or "1h30m", or "0" for no limit',
      );
    }
  },
};

const status: Rule = {
  id: 'machineapi/mhc-status',
  severity: Severity.WARNING,
  summary: 'The status of an unhealthy condition is True, False or Unknown.',
  source: CONTROLLER,
  kinds: [MACHINE_HEALTH_CHECK],
  check: onEachCondition(({ status: found }, path, report) => {
    if (!found || STATUSES.includes(found)) return;
    report([...path, 'status'], `no Node has a condition with the status ${quote(found)}, so this one never matches`, didYouMean(found, STATUSES));
  }),
};

const selector: Rule = {
  id: 'machineapi/mhc-selector',
  severity: Severity.WARNING,
  summary: 'The selector of a MachineHealthCheck is legal, and not empty.',
  source: CONTROLLER,
  kinds: [MACHINE_HEALTH_CHECK],
  check({ object }, report) {
    checkSelector(at(object, ...SELECTOR), SELECTOR, report);
    if (isEmptySelector(object)) {
      report(SELECTOR, 'is empty, so it covers every machine, the control plane too', 'select on the machineset label or on the role');
    }
  },
};

const soundCondition: Rule = {
  id: 'machineapi/mhc-sound-condition',
  severity: Severity.WARNING,
  summary: 'An unhealthy condition is not the state of a sound Node, such as Ready=True or DiskPressure=False.',
  source: CONTROLLER,
  kinds: [MACHINE_HEALTH_CHECK],
  check: onEachCondition(({ type, status: found }, path, report) => {
    if (!found || SOUND_CONDITIONS.get(type) !== found) return;
    report(
      [...path, 'status'],
      `a sound Node has ${type}=${found}, so the check takes every machine for unhealthy, and each replacement too`,
      type === 'Ready' ? 'use False, and Unknown in a second condition' : 'use True',
    );
  }),
};

const shortStartup: Rule = {
  id: 'machineapi/mhc-short-startup',
  severity: Severity.WARNING,
  summary: 'A check gives a new machine two minutes or more to join.',
  source: CONTROLLER,
  kinds: [MACHINE_HEALTH_CHECK],
  check({ object }, report) {
    const path = ['spec', 'nodeStartupTimeout'];
    const timeout = stringAt(object, ...path);
    const millis = parseGoDuration(timeout ?? '');
    if (millis && millis < SHORTEST_STARTUP_MILLIS) {
      report(path, `no machine joins within ${timeout}, so every new one is taken for unhealthy`, 'use "10m" or more, or "0" for no limit');
    }
  },
};

const shortTimeout: Rule = {
  id: 'machineapi/mhc-short-timeout',
  severity: Severity.WARNING,
  summary: 'A check gives a Node one minute or more to become ready.',
  source: CONTROLLER,
  kinds: [MACHINE_HEALTH_CHECK],
  check: onEachCondition(({ type, status: found, timeout }, path, report) => {
    const isNotReady = type === 'Ready' && (found === 'False' || found === 'Unknown');
    if (!isNotReady || (parseGoDuration(timeout) ?? Infinity) >= SHORTEST_REBOOT_MILLIS) return;
    report([...path, 'timeout'], `a sound Node that joins or reboots is not ready for over ${timeout}, and is then taken for unhealthy`, 'use "5m" or more');
  }),
};

const conditionType: Rule = {
  id: 'machineapi/mhc-type',
  severity: Severity.WARNING,
  summary: 'The type of an unhealthy condition is not a misspelling of one of the kubelet\'s.',
  source: CONTROLLER,
  kinds: [MACHINE_HEALTH_CHECK],
  check: onEachCondition(({ type }, path, report) => {
    // Other agents add conditions of any name, so only the case, and the words that kubectl prints, are sure slips.
    const plain = type.replace(/^(?:Node|Not)/i, '').toLowerCase();
    const meant = [...SOUND_CONDITIONS.keys()].find(known => known !== type && known.toLowerCase() === plain);
    if (meant) report([...path, 'type'], `no Node has a condition ${quote(type)}, so this one never matches`, `did you mean ${quote(meant)}?`);
  }),
};

const nodeLabel: Rule = {
  id: 'machineapi/mhc-node-label',
  severity: Severity.WARNING,
  summary: 'A check selects on the labels of Machines, and not on one that the sets beside it give only to their Nodes.',
  source: CONTROLLER,
  kinds: [MACHINE_HEALTH_CHECK],
  check(subject, report, inventory) {
    const path = [...SELECTOR, 'matchLabels'];
    for (const key in mapAt(subject.object, ...path)) {
      if (key.startsWith('machine.openshift.io/')) continue;
      const [set] = inventory.peers(subject, BY_LABEL_KEY, `node ${key}`);
      if (!set || inventory.everywhere(BY_LABEL_KEY, `machine ${key}`).length > 0) continue;
      report(
        [...path, key],
        `${quote(set.identity.name)} gives this label to its Nodes and not to its Machines, so the check covers none of them`,
        'select on the machineset label or on the role',
      );
    }
  },
};

export const HEALTH_CHECK_RULES: readonly Rule[] = [
  maxNegative, startup, status, selector, soundCondition, shortStartup, shortTimeout, conditionType, nodeLabel,
];

/** A field that is missing, or is no string, is empty. */
type Condition = Record<'type' | 'status' | 'timeout', string>;

function onEachCondition(check: (condition: Condition, path: FieldPath, report: Report) => void): Rule['check'] {
  return ({ object }, report) => listAt(object, ...CONDITIONS).forEach((condition, index) => {
    const text = (field: string): string => stringAt(condition, field) ?? '';
    check({ type: text('type'), status: text('status'), timeout: text('timeout') }, [...CONDITIONS, index], report);
  });
}
