import { SOURCES, refusal, since } from './verdict';
import { GARDENER } from '../../../manifest/cluster';
import { FieldPath } from '../../../manifest/field-path';
import { JsonMap, at, isMap, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { didYouMean, quote } from '../../../validation/wording';
import { ChartUse, layoutOf, referencesOf, valuesOf } from '../chart-fields';
import { CONTROLLER_DEPLOYMENT, EXTENSION } from '../kinds';
import { EXPRESSION, forEachBracedText, forEachPlaceholder, parsePlaceholder } from '../placeholders';
import { SINCE } from '../releases';

const kinds = [CONTROLLER_DEPLOYMENT, EXTENSION];

const template: Rule = {
  id: 'gardener/values-template',
  severity: Severity.ERROR,
  summary: 'The only template expression in Helm values is {{ .resources.<alias>.data.<key> }}, with an alphanumeric alias and key.',
  source: SOURCES.shared,
  kinds,
  readsPlaceholders: true,
  check: since(SINCE.placeholders, refusal(({ object }, report) => {
    for (const values of valuesOf(object)) {
      forEachBracedText(values.value, values.path, (text, path) => {
        const expression = text.match(EXPRESSION)?.find(candidate => !parsePlaceholder(candidate));
        if (expression === undefined) return;
        report(path, `${quote(expression)} is not of the form "{{ .resources.<alias>.data.<key> }}"`, expression.includes('.resources.')
          ? 'use only letters and digits in the alias and the key; a key such as "tls.crt" must be renamed'
          : 'there is no escape, so move the text into the chart, or into a ConfigMap that a placeholder names');
      });
    }
  })),
};

const undeclared: Rule = {
  id: 'gardener/values-undeclared',
  severity: Severity.ERROR,
  summary: 'A placeholder in Helm values names an entry of resources.',
  source: SOURCES.shared,
  kinds,
  readsPlaceholders: true,
  check: since(SINCE.placeholders, refusal(({ object }, report) => {
    let aliases: Set<string> | undefined;
    for (const values of valuesOf(object)) {
      forEachPlaceholder(values.value, values.path, ({ alias }, path) => {
        aliases ??= new Set(referencesOf(object).map(({ value }) => stringAt(value, 'name') ?? ''));
        if (aliases.has(alias)) return;
        const list = layoutOf(object).references?.join('.');
        const hint = list ? `add it to ${list}` : 'use core.gardener.cloud/v1, which has the field resources';
        report(path, `no Secret or ConfigMap has the alias ${quote(alias)}`, didYouMean(alias, [...aliases], hint));
      });
    }
  })),
};

const strayBraces: Rule = {
  id: 'gardener/values-stray-braces',
  severity: Severity.ERROR,
  summary: 'Helm values hold no "{{" or "}}" outside a placeholder.',
  source: SOURCES.shared,
  kinds,
  readsPlaceholders: true,
  check: since(SINCE.placeholders, refusal(({ object }, report) => {
    for (const values of valuesOf(object)) {
      forEachBracedText(values.value, values.path, (text, path) => {
        const [braces] = /\{\{|\}\}/.exec(text.replace(EXPRESSION, '')) ?? [];
        if (braces) report(path, `the text holds a ${quote(braces)} that is no part of a placeholder`, 'put a space between the braces, or give JSON as a map');
      });
    }
  })),
};

const under = (parent: string, keys: string): FieldPath[] => keys.split(' ').map(key => `${parent}.${key}`.split('.'));

/** The values that Gardener merges over the user's. */
const INJECTED: Record<ChartUse, readonly FieldPath[]> = {
  seed: [
    ...under('gardener', 'version gardenlet.featureGates selfHostedShootCluster shoot'),
    ...under('gardener.garden', 'clusterIdentity genericKubeconfigSecretName'),
    ...under('gardener.seed', 'name clusterIdentity annotations labels provider region volumeProvider volumeProviders'),
    ...under('gardener.seed', 'ingressDomain protected visible taints networks blockCIDRs spec'),
  ],
  runtime: under('gardener.runtimeCluster', 'enabled priorityClassName'),
  admission: under('gardener', 'runtimeCluster.priorityClassName virtualCluster.enabled virtualCluster.namespace virtualCluster.serviceAccount'),
};

/** The user's value that an injected key replaces: the key itself, or a parent of it that is not a map. */
function overwrittenBy(key: FieldPath, values: JsonMap): FieldPath | undefined {
  if (at(values, ...key) !== undefined) return key;
  return key.map((_, depth) => key.slice(0, depth)).find(parent => !isMap(at(values, ...parent) ?? {}));
}

const unusable: Rule = {
  id: 'gardener/values-unusable',
  severity: Severity.WARNING,
  summary: 'Helm values are a map, set nothing that Gardener overwrites, and have no placeholder whose alias or key starts with a digit.',
  source: SOURCES.gardenlet,
  kinds,
  readsPlaceholders: true,
  check({ object, cluster }, report) {
    for (const { path, value, use } of valuesOf(object)) {
      if (!isMap(value)) {
        report(path, `the values are ${Array.isArray(value) ? 'a list' : `a ${typeof value}`}, so the chart cannot be rendered`, 'give a map');
        continue;
      }
      for (const key of value.gardener ? INJECTED[use] : []) {
        const lost = overwrittenBy(key, value);
        if (lost) report([...path, ...lost], 'Gardener sets this value itself, and its own wins', 'remove it, or use a key of your own');
      }
      if (!cluster.has(GARDENER, SINCE.placeholders)) continue;
      forEachPlaceholder(value, path, ({ alias, key }, textPath) => {
        const word = [alias, key].find(candidate => /^\d/.test(candidate));
        if (word) report(textPath, `${quote(word)} starts with a digit, so the placeholder cannot be parsed`, 'start the alias and the key with a letter');
      });
    }
  },
};

export const VALUES_RULES = [template, undeclared, strayBraces, unusable];
