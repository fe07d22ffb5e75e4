import { resourcePath } from './resources';
import { refusal } from './verdict';
import { FieldPath } from '../../../manifest/field-path';
import { parseGoDuration } from '../../../manifest/go-duration';
import { at, listAt, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { layoutOf, referencesOf } from '../chart-fields';
import { EXTENSION } from '../kinds';
import { forEachPlaceholder } from '../placeholders';
import { hasTrueCondition } from '../registration';

const kinds = [EXTENSION];
const DEPLOYMENT = ['spec', 'deployment'];
const CONTROLLER = [...DEPLOYMENT, 'extension'];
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

const admissionPartial: Rule = {
  id: 'gardener/ext-admission-partial',
  severity: Severity.WARNING,
  summary: 'The admission part of an Extension has both charts, because the operator reports it healthy only if it finds both.',
  source: 'gardener/gardener pkg/operator/controller/extension/care/health.go',
  kinds,
  check({ object }, report) {
    const missing = ['runtimeCluster', 'virtualCluster'].filter(part => !at(object, ...ADMISSION, part));
    if (missing.length === 1) {
      report(ADMISSION, `there is no chart for ${missing[0]}, so AdmissionHealthy stays Unknown and the Extension never becomes healthy`, 'give both charts');
    }
  },
};

const copiedTwice: Rule = {
  id: 'gardener/ext-copied-twice',
  severity: Severity.WARNING,
  summary: 'The chart for the seeds uses each Secret and ConfigMap once, because the operator fails on a second copy.',
  source: 'gardener/gardener pkg/operator/controller/extension/extension/controllerregistration/controllerregistration.go',
  kinds,
  check({ object }, report) {
    const copied = new Set<string>();
    const copy = (kind: string | undefined, path: FieldPath, hint: string): void => {
      const name = stringAt(object, ...path);
      if (name && copied.has(`${kind}/${name}`)) report(path, `the operator copies the ${kind} ${quote(name)} twice and fails, so the Extension is never installed`, hint);
      copied.add(`${kind}/${name}`);
    };
    for (const field of ['pullSecretRef', 'caBundleSecretRef']) copy('Secret', [...CONTROLLER, 'helm', 'ociRepository', field, 'name'], 'use a Secret for each purpose');

    const references = referencesOf(object);
    const used = new Set<string | undefined>();
    if (references.length > 0) forEachPlaceholder(at(object, ...CONTROLLER, 'values'), [], ({ alias }) => used.add(alias));
    for (const { path, value } of references.filter(reference => used.has(stringAt(reference.value, 'name')))) {
      copy(stringAt(value, 'resourceRef', 'kind'), [...path, 'resourceRef', 'name'], 'give it one alias, and do not use it to pull the chart');
    }
  },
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

export const EXTENSION_RULES = [duration, deployment, admissionPartial, copiedTwice, stillRequired];
