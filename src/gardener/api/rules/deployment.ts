import { SOURCES, refusal } from './verdict';
import { GARDENER } from '../../../manifest/cluster';
import { FieldPath } from '../../../manifest/field-path';
import { Json, at, isMap, stringAt } from '../../../manifest/json';
import { Manifest, annotationOf } from '../../../manifest/manifest';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { isLegacyDeployment, layoutOf } from '../chart-fields';
import { CONTROLLER_DEPLOYMENT } from '../kinds';
import { SINCE } from '../releases';

const kinds = [CONTROLLER_DEPLOYMENT];

/** In v1, the fields of a custom deployment live on as annotations. */
const MIGRATION = 'migration.controllerdeployment.gardener.cloud/';

const ARCHIVE_HINT = 'give the base64 of the .tgz file that "helm package" writes';

/** The type of a deployment that gardenlet leaves to another controller. */
export function customTypeOf(deployment: Manifest): string | undefined {
  if (isLegacyDeployment(deployment)) return deployment.type === 'helm' ? undefined : stringAt(deployment, 'type') || undefined;
  return deployment.helm === undefined ? annotationOf(deployment, `${MIGRATION}type`) || undefined : undefined;
}

const source: Rule = {
  id: 'gardener/deploy-source',
  severity: Severity.ERROR,
  summary: 'A ControllerDeployment has a Helm chart or a custom type.',
  source: SOURCES.deployment,
  kinds,
  check: refusal(({ object }, report) => {
    if (isLegacyDeployment(object)) {
      if (!object.type) report(['type'], 'the deployment has no type', 'use "helm", with the chart in providerConfig');
    } else if (object.helm === undefined && !customTypeOf(object)) {
      report(['helm'], 'the deployment has no chart', 'set helm.ociRepository or helm.rawChart, beside metadata and not in a spec');
    }
  }),
};

const helmAndCustom: Rule = {
  id: 'gardener/deploy-helm-and-custom',
  severity: Severity.ERROR,
  summary: 'A ControllerDeployment with a Helm chart has none of the annotations of a custom type.',
  source: SOURCES.deployment,
  kinds,
  check({ object }, report) {
    if (isLegacyDeployment(object) || object.helm === undefined) return;
    for (const field of ['type', 'providerConfig']) {
      if (annotationOf(object, MIGRATION + field)) {
        report([field], `the annotation ${MIGRATION}${field} sets a custom ${field}, which cannot be combined with helm`, 'remove the annotation');
      }
    }
  },
};

const chartXor: Rule = {
  id: 'gardener/deploy-chart-xor',
  severity: Severity.ERROR,
  summary: 'A chart comes from exactly one of an inline archive and an OCI repository.',
  source: SOURCES.deployment,
  kinds,
  check: refusal(({ object }, report) => {
    const { helm, archive } = layoutOf(object);
    if (!helm || !archive || (object.helm === undefined && !isLegacyDeployment(object))) return;
    const inline = Boolean(at(object, ...archive));
    if (inline !== Boolean(at(object, ...helm, 'ociRepository'))) return;
    const field = archive.at(-1);
    report(helm, inline ? `both ${field} and ociRepository are set` : `neither ${field} nor ociRepository is set`, 'set exactly one of them');
  }),
};

const OCI = ['providerConfig', 'ociRepository'];
const LEGACY_MAPS: readonly FieldPath[] = [['providerConfig'], OCI, [...OCI, 'pullSecretRef'], [...OCI, 'caBundleSecretRef']];
const LEGACY_STRINGS: readonly FieldPath[] = [
  ['providerConfig', 'chart'],
  ...['ref', 'repository', 'tag', 'digest'].map(field => [...OCI, field]),
  ...['pullSecretRef', 'caBundleSecretRef'].map(field => [...OCI, field, 'name']),
];

/** The schema cannot check `providerConfig`, because its shape depends on `type`. */
const undecodable: Rule = {
  id: 'gardener/undecodable',
  severity: Severity.ERROR,
  summary: 'The providerConfig of a v1beta1 deployment of type helm has the types of a Helm deployment.',
  source: 'gardener/gardener pkg/apis/core/v1beta1/conversions.go',
  kinds,
  check({ object }, report) {
    if (!isLegacyDeployment(object) || object.type !== 'helm') return;
    const expect = (path: FieldPath, fits: (value: Json) => boolean, what: string, hint: string): void => {
      const value = at(object, ...path) ?? null;
      if (value !== null && !fits(value)) report(path, `must be ${what}, got ${quote(value)}`, hint);
    };
    for (const path of LEGACY_MAPS) expect(path, isMap, 'a map', 'write its fields as a map');
    for (const path of LEGACY_STRINGS) expect(path, value => typeof value === 'string', 'a string', 'put the value in quotes');
    expect(['providerConfig', 'chart'], value => typeof value !== 'string' || isBase64(value), 'base64', ARCHIVE_HINT);
  },
};

const legacyDropped: Rule = {
  id: 'gardener/legacy-field-dropped',
  severity: Severity.WARNING,
  summary: 'The providerConfig of a v1beta1 deployment has no caBundleSecretRef on a release that drops it.',
  source: 'gardener/gardener pkg/apis/core/v1beta1/conversions.go',
  kinds,
  check({ object, cluster }, report) {
    const path = [...OCI, 'caBundleSecretRef'];
    if (object.type !== 'helm' || !at(object, ...path) || cluster.has(GARDENER, SINCE.caBundle)) return;
    report(path, `Gardener ${cluster.release(GARDENER)} drops this field, which came in ${SINCE.caBundle}`, 'remove it, or upgrade Gardener first');
  },
};

const rawNotArchive: Rule = {
  id: 'gardener/raw-not-archive',
  severity: Severity.WARNING,
  summary: 'An inline chart is a gzipped archive.',
  source: SOURCES.gardenlet,
  kinds,
  check({ object }, report) {
    const { archive } = layoutOf(object);
    const text = archive && stringAt(object, ...archive);
    if (!text) return;
    const [first, second] = Buffer.from(text.trimStart().slice(0, 16), 'base64');
    if ((first !== 0x1f || second !== 0x8b) && isBase64(text)) report(archive, 'the content is no gzip archive, so no seed can render it', ARCHIVE_HINT);
  },
};

/** Go's decoder needs the padding, and ignores line breaks. */
function isBase64(text: string): boolean {
  const joined = text.replace(/[\r\n]/g, '');
  return joined.length % 4 === 0 && !/[^A-Za-z0-9+/]/.test(joined.replace(/={1,2}$/, ''));
}

export const DEPLOYMENT_RULES = [source, helmAndCustom, chartXor, undecodable, legacyDropped, rawNotArchive];
