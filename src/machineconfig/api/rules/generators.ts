// A KubeletConfig or ContainerRuntimeConfig that the operator refuses also holds back every other change to its pools.
import { reportMismatches } from './decoding';
import { OPENSHIFT } from '../../../manifest/cluster';
import { parseGoDuration } from '../../../manifest/go-duration';
import { at, jsonEqual, mapAt, numberAt, stringAt } from '../../../manifest/json';
import { parseQuantity } from '../../../manifest/quantity';
import { Severity } from '../../../validation/finding';
import { Decoded, decodeGo } from '../../../validation/go-json/decode';
import { Index } from '../../../validation/inventory';
import { Rule, Subject } from '../../../validation/rule';
import { didYouMean, quote } from '../../../validation/wording';
import { KUBELET_DURATIONS, firstReleaseWith, kubeletTypeOn } from '../go-types';
import { CONTAINER_RUNTIME_CONFIG, KUBELET_CONFIG, inOperator } from '../kinds';
import { POOL_SELECTOR, isMatch, poolsAround } from '../pools';

const KUBELET_HELPERS = inOperator('pkg/controller/kubelet-config/helpers.go');
const KUBELET = ['spec', 'kubeletConfig'];
const RUNTIME = ['spec', 'containerRuntimeConfig'];
const STALLS = 'and updates none of its pools until this is mended';

/** Each field that the operator keeps for itself, and the first release in which it does. */
const FORBIDDEN = Object.entries({
  'cgroupDriver': '4.16',
  'clusterDNS': '4.16',
  'clusterDomain': '4.16',
  'featureGates': '4.16',
  'staticPodPath': '4.16',
  'failSwapOn': '4.21',
  'memorySwap.swapBehavior': '4.21',
});

function decoded({ object, cluster }: Subject): Decoded {
  return decodeGo(mapAt(object, ...KUBELET), kubeletTypeOn(cluster));
}

const forbiddenField: Rule = {
  id: 'machineconfig/kubelet-field-forbidden',
  severity: Severity.WARNING,
  summary: 'A KubeletConfig leaves the cgroup driver, DNS, feature gates and static pods to the operator, and from OpenShift 4.21 swap too.',
  source: KUBELET_HELPERS,
  kinds: [KUBELET_CONFIG],
  check(subject, report) {
    const { value } = decoded(subject);
    for (const [field, since] of FORBIDDEN) {
      const path = field.split('.');
      if (['', [], {}].some(empty => jsonEqual(at(value, ...path) ?? '', empty)) || !subject.cluster.has(OPENSHIFT, since)) continue;
      report([...KUBELET, ...path], `the operator forbids this field, ${STALLS}`, field === 'featureGates' ? 'use the cluster\'s FeatureGate' : 'remove it');
    }
  },
};

const unknownField: Rule = {
  id: 'machineconfig/kubelet-field-unknown',
  severity: Severity.WARNING,
  summary: 'A KubeletConfig has only fields that the release\'s kubelet has: the operator drops any other, and reports success.',
  source: KUBELET_HELPERS,
  kinds: [KUBELET_CONFIG],
  check(subject, report) {
    for (const { path, parent } of decoded(subject).unknownKeys) {
      const key = String(path.at(-1));
      const since = firstReleaseWith(key);
      const otherwise = ['autoSizingReserved', 'logLevel', 'tlsSecurityProfile'].includes(key) ? `move it to spec.${key}` : 'remove it';
      const hint = since ? `it came in OpenShift ${since}` : didYouMean(key, Object.keys(parent.properties!), otherwise);
      report([...KUBELET, ...path], `the kubelet of OpenShift ${subject.cluster.release(OPENSHIFT)} has no such field, so the operator drops it`, hint);
    }
  },
};

const fieldType: Rule = {
  id: 'machineconfig/kubelet-field-type',
  severity: Severity.WARNING,
  summary: 'Each kubelet field has its type, and each duration has a unit.',
  source: KUBELET_HELPERS,
  kinds: [KUBELET_CONFIG],
  check(subject, report) {
    const settings = decoded(subject);
    reportMismatches(settings, KUBELET, report);
    for (const field of Object.keys(KUBELET_DURATIONS)) {
      const text = stringAt(settings.value, field);
      if (text === undefined || parseGoDuration(text) !== undefined) continue;
      report([...KUBELET, field], `the operator cannot read ${quote(text)} as a duration, ${STALLS}`, 'write it like "90s" or "5m"');
    }
  },
};

const kubeletValue: Rule = {
  id: 'machineconfig/kubelet-value',
  severity: Severity.WARNING,
  summary: 'A KubeletConfig has a log level in range, reserves resources in one way only, and names one system cgroup.',
  source: KUBELET_HELPERS,
  kinds: [KUBELET_CONFIG],
  check({ object, cluster }, report) {
    const level = numberAt(object, 'spec', 'logLevel') ?? 1;
    // From 4.22 the schema has the range, and allows 0.
    if (!cluster.has(OPENSHIFT, '4.22') && (level < 1 || level > 10)) {
      report(['spec', 'logLevel'], `the operator refuses the level ${level}, ${STALLS}`, 'use 1 to 10');
    }
    if (at(object, 'spec', 'autoSizingReserved') === true && Object.keys(mapAt(object, ...KUBELET, 'systemReserved') ?? {}).length > 0) {
      report([...KUBELET, 'systemReserved'], `the operator refuses this together with autoSizingReserved, ${STALLS}`, 'keep one of the two');
    }
    const [reserved, system] = ['systemReservedCgroup', 'systemCgroups'].map(field => stringAt(object, ...KUBELET, field));
    if (cluster.has(OPENSHIFT, '4.22') && reserved && system && reserved !== system) {
      report([...KUBELET, 'systemReservedCgroup'], `the operator refuses a cgroup other than systemCgroups, ${STALLS}`, `use ${quote(system)}`);
    }
  },
};

const BY_POOL: Index = {
  kinds: [KUBELET_CONFIG],
  keys: (config, inventory) => poolsAround(config, inventory).filter(pool => isMatch(config.object, pool)).map(({ name }) => name),
};

const kubeletOverlap: Rule = {
  id: 'machineconfig/kubelet-configs-overlap',
  severity: Severity.WARNING,
  summary: 'A pool has one KubeletConfig: each writes the kubelet\'s whole file, so the newest replaces the others.',
  source: KUBELET_HELPERS,
  kinds: [KUBELET_CONFIG],
  check(config, report, inventory) {
    for (const pool of BY_POOL.keys(config, inventory)) {
      const peers = inventory.peers(config, BY_POOL, pool);
      if (peers[0].identity.name === config.identity.name || !peers.some(({ object }) => mapAt(object, ...KUBELET))) continue;
      report(POOL_SELECTOR, `${quote(peers[0].identity.name)} selects the pool ${quote(pool)} too, and only the kubelet settings of the newer one apply`,
        'put the pool\'s settings in one KubeletConfig');
    }
  },
};

const runtimeValue: Rule = {
  id: 'machineconfig/runtime-value',
  severity: Severity.WARNING,
  summary: 'A ContainerRuntimeConfig has limits, a log level and a runtime that the operator accepts.',
  source: inOperator('pkg/controller/container-runtime-config/helpers.go'),
  kinds: [CONTAINER_RUNTIME_CONFIG],
  check({ object }, report) {
    const settings = mapAt(object, ...RUNTIME);
    const refuse = (field: string, hint: string): void => report([...RUNTIME, field], `the operator refuses ${quote(at(settings, field))}, ${STALLS}`, hint);
    const [pids, logSize, overlaySize] = ['pidsLimit', 'logSizeMax', 'overlaySize'].map(field => parseQuantity(at(settings, field)) ?? 0);
    if (pids !== 0 && pids < 20) refuse('pidsLimit', 'use 20 or more');
    if (logSize > 0 && logSize <= 8192) refuse('logSizeMax', 'use more than 8Ki, or a negative size for no limit');
    if (overlaySize < 0) refuse('overlaySize', 'use a size of 0 or more');
    const choices = { logLevel: ['fatal', 'panic', 'error', 'warn', 'info', 'debug', 'trace'], defaultRuntime: ['crun', 'runc'] };
    for (const [field, words] of Object.entries(choices)) {
      const word = stringAt(settings, field);
      if (word && !words.includes(word)) refuse(field, didYouMean(word, words));
    }
  },
};

export const GENERATOR_RULES = [forbiddenField, unknownField, fieldType, kubeletValue, kubeletOverlap, runtimeValue];
