import { checkRequired, pathTo, refusedSince } from './provider-rule';
import { Json, at, isMap, mapAt, stringAt } from '../../../manifest/json';
import { groupOf, versionOf } from '../../../manifest/kind';
import { Severity } from '../../../validation/finding';
import { Mismatch, UnknownKey } from '../../../validation/go-json/decode';
import { EXPECTED, goTypeOf } from '../../../validation/go-json/go-type';
import { Rule } from '../../../validation/rule';
import { Absence, Shape } from '../../../validation/schema/shape';
import { UPGRADE_HINT } from '../../../validation/schema/unknown-field';
import { didYouMean, quote } from '../../../validation/wording';
import { MACHINE_API_NAMESPACE, MASTER_USER_DATA, WORKER_USER_DATA } from '../keys';
import { MACHINE_AND_SET, MACHINE_KINDS } from '../machine-spec';
import { AWS, AZURE, PROVIDER_KINDS, ProviderKind } from '../provider-kinds';
import { MACHINE_WEBHOOK } from '../sources';
import { Reading, readingOf } from '../value/reading';
import { fieldOf } from '../value/spelling';

const valueRequired: Rule = {
  id: 'machineapi/value-required',
  severity: Severity.ERROR,
  summary: 'A machine has a provider value, unless the cluster is on a platform that the webhook does not check.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check(subject, report, inventory) {
    const { layout, written, provider, isControlPlane } = readingOf(subject, inventory);
    if (written !== undefined || (subject.cluster.platform && (!provider || provider.unchecked) && !isControlPlane)) return;
    // The schema and the CRD's own rules refuse a control plane that lacks the machine's spec.
    if (isControlPlane && !mapAt(subject.object, ...layout.spec)) return;
    report(
      layout.value,
      'is required, and is missing',
      `describe the machine here, as ${provider ? `a value of kind ${provider.kind}` : 'its platform expects'}`,
    );
  },
};

const valueType: Rule = {
  id: 'machineapi/value-type',
  severity: Severity.ERROR,
  summary: 'Each field of a provider value has its type. A number or a boolean passes for a string. On OpenStack this is only a warning, except on the control plane.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check(subject, report, inventory) {
    const { layout, decoded, provider, isControlPlane } = readingOf(subject, inventory);
    if (!decoded) return;
    // A control plane's own webhook decodes the value on every platform that has a schema.
    const severity = provider?.unchecked && !isControlPlane ? Severity.WARNING : Severity.ERROR;
    for (const mismatch of decoded.mismatches) {
      const message = `must be ${EXPECTED[goTypeOf(mismatch.node)]}, got ${quote(mismatch.found)}`;
      report([...layout.value, ...mismatch.path], message, typeHint(mismatch), { severity });
    }
    // An unknown key makes a control plane's webhook fall back on a decoder that converts nothing.
    for (const { path, found } of isControlPlane && decoded.unknownKeys.length > 0 ? decoded.coercions : []) {
      report([...layout.value, ...path], `must be a string while the value has unknown keys, got ${quote(found)}`, 'put it in quotes');
    }
  },
};

const valueUnknown: Rule = {
  id: 'machineapi/value-unknown',
  severity: Severity.WARNING,
  summary: 'Each key of a provider value is a field of that provider, since any other is ignored without a word.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check(subject, report, inventory) {
    const { layout, decoded, provider } = readingOf(subject, inventory);
    if (!decoded || !provider) return;
    for (const unknown of decoded.unknownKeys) {
      const [path, key, absence] = [[...layout.value, ...unknown.path], unknown.path.at(-1), absenceOfKey(unknown)];
      if (!absence || absence.reason === 'removed') {
        report(path, `${provider.title} machines have no field ${quote(key)} here, so it is ignored`, keyHint(unknown));
      } else if (absence.reason === 'later' && isStated(at(subject.object, ...path))) {
        const hint = key === 'provisioningModel' ? 'use "preemptible: true" in its place, or the machines are billed in full' : UPGRADE_HINT;
        report(path, `the field ${quote(key)} needs ${absence.release} or later, and is ignored until then`, hint);
      }
    }
  },
};

const valueGated: Rule = {
  id: 'machineapi/value-gated',
  severity: Severity.ERROR,
  summary: 'A provider value uses no field whose feature gate is off in the cluster\'s release.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check(subject, report, inventory) {
    const { layout, decoded } = readingOf(subject, inventory);
    for (const unknown of decoded?.unknownKeys ?? []) {
      const [path, absence] = [[...layout.value, ...unknown.path], absenceOfKey(unknown)];
      if (absence?.reason !== 'gated' || !isStated(at(subject.object, ...path))) continue;
      report(
        path,
        `the field ${quote(unknown.path.at(-1))} needs ${absence.release} or later, and a feature gate refuses it until then`,
        `${UPGRADE_HINT}, or suppress this rule on a cluster with a preview feature set`,
      );
    }
  },
};

const valueGvk: Rule = {
  id: 'machineapi/value-gvk',
  severity: Severity.WARNING,
  summary: 'An AWS, Azure, GCP or vSphere value states the kind and the apiVersion of its provider.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_AND_SET,
  check(subject, report, inventory) {
    const reading = readingOf(subject, inventory);
    const provider = reading.provider ?? (subject.cluster.platform ? undefined : intendedProvider(reading));
    if (!provider?.legacyGroup || !isMap(reading.written)) return;

    const kind = fieldOf(reading.written, 'kind');
    const apiVersion = fieldOf(reading.written, 'apiVersion');
    if (kind !== provider.kind) {
      report(pathTo(reading, ['kind']), `must be the kind of ${provider.title} values, got ${quote(kind)}`, `use ${provider.kind}`);
    }
    if (!isApiVersionOf(provider, apiVersion)) {
      report(
        pathTo(reading, ['apiVersion']),
        `must be an apiVersion of ${provider.title} values, got ${quote(apiVersion)}`,
        `use ${provider.apiVersion}`,
      );
    }
  },
};

const secretRefs: Rule = {
  id: 'machineapi/secret-refs',
  severity: Severity.ERROR,
  summary: 'A provider value names its user data and credentials Secrets, which are defaulted only on create.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check(subject, report, inventory) {
    const reading = readingOf(subject, inventory);
    const { provider, judged, isControlPlane } = reading;
    if (!provider || provider.unchecked || !judged) return;

    const need = (secret: string, field: string, usual: string, to = report): void => {
      const text = stringAt(judged, secret, field);
      if (!text) {
        checkRequired(text, pathTo(reading, judged[secret] ? [secret, field] : [secret]), to, `set ${secret}.${field}, usually to "${usual}"`);
      }
    };
    const userData = isControlPlane ? MASTER_USER_DATA : WORKER_USER_DATA;
    need('userDataSecret', 'name', userData, provider === AWS && judged.userDataSecret ? refusedSince('4.19', reading, report) : report);
    if (provider !== AWS || !judged.credentialsSecret) need('credentialsSecret', 'name', provider.credentialsSecret);
    if (provider === AZURE && judged.credentialsSecret) need('credentialsSecret', 'namespace', MACHINE_API_NAMESPACE);
  },
};

/** The rules that hold for the value of every provider. */
export const VALUE_RULES = [valueRequired, valueType, valueUnknown, valueGated, valueGvk, secretRefs];

function typeHint({ found, node }: Mismatch): string {
  const type = goTypeOf(node);
  if (type === 'int-or-string' && typeof found === 'number') return `write a fraction as a string: "${found}"`;
  if (typeof found === 'string' && (type === 'boolean' ? /^(?:true|false)$/ : /^-?\d+$/).test(found) && /^(?:boolean|int)/.test(type)) {
    return 'remove the quotes';
  }
  const { properties } = node.items ?? node;
  if (!properties) return `write ${EXPECTED[type]}`;
  return `write ${node.items ? 'a list of maps' : 'a map'} with the fields ${Object.keys(properties).join(', ')}`;
}

function absenceOfKey({ path, parent }: UnknownKey): Absence | undefined {
  const key = String(path.at(-1)).toLowerCase();
  return Object.entries((parent as Shape).absentFields ?? {}).find(([name]) => name.toLowerCase() === key)?.[1];
}

/** Go writes some fields even when they are empty. Such a field asks for nothing, so nothing is lost where a release lacks it. */
function isStated(value: Json | undefined): boolean {
  return Array.isArray(value) ? value.length > 0 : (value ?? '') !== '';
}

function keyHint({ path, parent }: UnknownKey): string {
  const names = Object.keys(parent.properties!);
  return didYouMean(path.at(-1), names, `remove it, or use one of ${names.join(', ')}`);
}

function isApiVersionOf({ apiVersion: current, legacyGroup }: ProviderKind, apiVersion: Json | undefined): boolean {
  if (apiVersion === current) return true;
  return typeof apiVersion === 'string' && [groupOf(current), legacyGroup].includes(groupOf(apiVersion)) && ['v1beta1', 'v1'].includes(versionOf(apiVersion));
}

/** The provider that a value with a wrong kind is plainly meant for. That is reason enough for a warning, and too little for its other checks. */
function intendedProvider({ written }: Reading): ProviderKind | undefined {
  const [kind, apiVersion] = [fieldOf(written, 'kind'), fieldOf(written, 'apiVersion')];
  const isOfNoOtherPlatform = !kind || PROVIDER_KINDS.some(provider => provider.apiVersion === apiVersion);
  return PROVIDER_KINDS.find(({ platform, legacyGroup, telltale }) =>
    (typeof kind === 'string' && kind.toLowerCase().startsWith(platform))
    || (typeof apiVersion === 'string' && groupOf(apiVersion) === legacyGroup)
    || (isOfNoOtherPlatform && telltale !== undefined && fieldOf(written, telltale) !== undefined));
}
