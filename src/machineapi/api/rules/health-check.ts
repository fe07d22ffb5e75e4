import { MACHINE_HEALTH_CHECK } from '../kinds';
import { SELECTOR, isEmptySelector } from '../machine-spec';
import { parseGoDuration } from '../../../manifest/go-duration';
import { at, listAt, numberAt, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { checkSelector } from '../../../validation/label-checks';
import { Rule } from '../../../validation/rule';
import { didYouMean, quote } from '../../../validation/wording';

const CONTROLLER = 'openshift/machine-api-operator pkg/controller/machinehealthcheck/machinehealthcheck_controller.go';
const STATUSES = ['True', 'False', 'Unknown'];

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
  check({ object }, report) {
    const path = ['spec', 'unhealthyConditions'];
    listAt(object, ...path).forEach((condition, index) => {
      const text = stringAt(condition, 'status');
      if (text && !STATUSES.includes(text)) {
        report(
          [...path, index, 'status'],
          `no Node has a condition with the status ${quote(text)}, so this one never matches`,
          didYouMean(text, STATUSES),
        );
      }
    });
  },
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

export const HEALTH_CHECK_RULES: readonly Rule[] = [maxNegative, startup, status, selector];
