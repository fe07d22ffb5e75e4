import { resourcePath } from './resources';
import { refusal } from './verdict';
import { parseGoDuration } from '../../../manifest/go-duration';
import { at, listAt, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { layoutOf } from '../chart-fields';
import { EXTENSION } from '../kinds';
import { hasTrueCondition } from '../registration';

const kinds = [EXTENSION];
const DEPLOYMENT = ['spec', 'deployment'];
const ADMISSION = [...DEPLOYMENT, 'admission'];

const duration: Rule = {
  id: 'gardener/ext-schema',
  severity: Severity.ERROR,
  summary: 'The reconcileTimeout of an Extension is a Go duration, which its CRD does not say and its defaulting webhook needs.',
  source: 'gardener/gardener pkg/operator/webhook/defaulting/extension/handler.go',
  kinds,
  check({ object }, report) {
    listAt(object, 'spec', 'resources').forEach((entry, index) => {
      const timeout = stringAt(entry, 'reconcileTimeout');
      if (timeout !== undefined && parseGoDuration(timeout) === undefined) {
        report(resourcePath(index, 'reconcileTimeout'), `${quote(timeout)} is no duration`, 'use a number with a unit from ns to h, such as "90s" or "1h30m"');
      }
    });
  },
};

const deployment: Rule = {
  id: 'gardener/ext-deployment',
  severity: Severity.ERROR,
  summary: 'An Extension deploys an extension chart, an admission chart or both, each from an OCI repository.',
  source: 'gardener/gardener pkg/api/operator/v1alpha1/validation/extension.go',
  kinds,
  check: refusal(({ object }, report) => {
    const admission = at(object, ...ADMISSION);
    if (!admission && !at(object, ...DEPLOYMENT, 'extension')) report(DEPLOYMENT, 'nothing is deployed', 'give a chart for the extension, for admission, or both');
    if (admission && !at(admission, 'runtimeCluster') && !at(admission, 'virtualCluster')) {
      report(ADMISSION, 'the admission part has no chart', 'give one for runtimeCluster, virtualCluster or both');
    }
    for (const [, repository] of layoutOf(object).repositories) {
      const helm = repository.slice(0, -1);
      if (at(object, ...helm.slice(0, -1)) && !at(object, ...repository)) {
        report(at(object, ...helm) ? repository : helm, 'no chart is named', 'set helm.ociRepository');
      }
    }
  }),
};

const stillRequired: Rule = {
  id: 'gardener/ext-still-required',
  severity: Severity.ERROR,
  summary: 'An Extension is not deleted while the runtime cluster or a seed requires it.',
  source: 'gardener/gardener pkg/operator/webhook/validation/extension/handler.go',
  kinds,
  operations: ['delete'],
  check({ stored }, report) {
    for (const [condition, user] of [['RequiredRuntime', 'the Garden'], ['RequiredVirtual', 'the seeds and shoots']]) {
      if (hasTrueCondition(stored, condition)) report([], `the deletion is refused while ${condition} is True`, `first remove its kinds and types from ${user}`);
    }
  },
};

export const EXTENSION_RULES = [duration, deployment, stillRequired];
