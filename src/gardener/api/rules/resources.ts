import { SOURCES, refusal } from './verdict';
import { GARDENER } from '../../../manifest/cluster';
import { FieldPath } from '../../../manifest/field-path';
import { Json, at, listAt, stringAt } from '../../../manifest/json';
import { Manifest } from '../../../manifest/manifest';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { didYouMean, quote } from '../../../validation/wording';
import { CONTROLLER_REGISTRATION, EXTENSION } from '../kinds';
import { compatibleClusters, resourcesOf } from '../registration';
import { SINCE } from '../releases';
import { RESOURCE_KINDS } from '../vocabulary';

const source = SOURCES.registration;
const kinds = [CONTROLLER_REGISTRATION, EXTENSION];

const CLUSTER_TYPES = ['shoot', 'seed', 'garden'];
const CLUSTER_LISTS = ['autoEnable', 'clusterCompatibility'];
const STRATEGIES = ['BeforeKubeAPIServer', 'AfterKubeAPIServer'];
const LIFECYCLE = Object.entries({ reconcile: [...STRATEGIES, 'AfterWorker'], delete: STRATEGIES, migrate: STRATEGIES });

export function resourcePath(index: number, ...fields: FieldPath): FieldPath {
  return ['spec', 'resources', index, ...fields];
}

function forEachEntry(object: Manifest, visit: (entry: Json, index: number, kind: string) => void): void {
  listAt(object, 'spec', 'resources').forEach((entry, index) => visit(entry, index, stringAt(entry, 'kind') ?? ''));
}

// The schema of a registration checks its enums. The Extension's CRD has no enums, so rules check them for an Extension.
const kindRule: Rule = {
  id: 'gardener/res-kind',
  severity: Severity.ERROR,
  summary: 'A registered resource is of one of the twelve kinds of extensions.gardener.cloud.',
  source,
  kinds: [EXTENSION],
  check: refusal(({ object, cluster }, report) => {
    forEachEntry(object, (_, index, kind) => {
      if (kind === 'SelfHostedShootExposure' && !cluster.has(GARDENER, SINCE.selfHostedShoots)) {
        const message = `Gardener ${cluster.release(GARDENER)} has no kind ${quote(kind)}, which came in ${SINCE.selfHostedShoots}`;
        report(resourcePath(index, 'kind'), message, 'remove the entry, or upgrade Gardener first');
      }
      if (!RESOURCE_KINDS.includes(kind)) report(resourcePath(index, 'kind'), `${quote(kind)} is no extension kind`, didYouMean(kind, RESOURCE_KINDS));
    });
  }),
};

const type: Rule = {
  id: 'gardener/res-type',
  severity: Severity.ERROR,
  summary: 'A registered resource has a type.',
  source,
  kinds,
  check: refusal(({ object }, report) => {
    forEachEntry(object, (entry, index) => {
      if (!at(entry, 'type')) report(resourcePath(index, 'type'), 'the type is empty', 'give the name that Shoots and Seeds ask for, such as "aws"');
    });
  }),
};

const duplicate: Rule = {
  id: 'gardener/res-duplicate',
  severity: Severity.ERROR,
  summary: 'A kind and type is not listed twice in a row among the entries of that kind.',
  source,
  kinds,
  check: refusal(({ object }, report) => {
    const lastOfKind = new Map<string, string>();
    resourcesOf(object).forEach(({ kind, pair }, index) => {
      if (lastOfKind.get(kind) === pair) report(resourcePath(index), `${quote(pair)} is listed twice`, 'remove one entry');
      lastOfKind.set(kind, pair);
    });
  }),
};

const extensionOnly: Rule = {
  id: 'gardener/res-extension-only',
  severity: Severity.ERROR,
  summary: 'Only a resource of kind Extension has autoEnable, clusterCompatibility, reconcileTimeout or lifecycle.',
  source,
  kinds,
  check: refusal(({ object }, report) => {
    forEachEntry(object, (entry, index, kind) => {
      if (kind === 'Extension') return;
      for (const field of [...CLUSTER_LISTS, 'globallyEnabled', 'reconcileTimeout', 'lifecycle']) {
        if (at(entry, field) !== undefined) report(resourcePath(index, field), `only the kind Extension has this field, not ${quote(kind)}`, 'remove it');
      }
    });
  }),
};

const endpointUpdate: Rule = {
  id: 'gardener/res-endpoint-update',
  severity: Severity.ERROR,
  summary: 'Only a resource of kind SelfHostedShootExposure has continuousEndpointUpdate.',
  source,
  kinds,
  check: refusal(({ object }, report) => {
    forEachEntry(object, (entry, index, kind) => {
      if (kind !== 'SelfHostedShootExposure' && at(entry, 'continuousEndpointUpdate') !== undefined) {
        report(resourcePath(index, 'continuousEndpointUpdate'), `only the kind SelfHostedShootExposure has this field, not ${quote(kind)}`, 'remove it');
      }
    });
  }),
};

const clusterType: Rule = {
  id: 'gardener/res-cluster-type',
  severity: Severity.ERROR,
  summary: 'autoEnable and clusterCompatibility list shoot, seed and, on an operator Extension, garden, each at most once.',
  source,
  kinds,
  check: refusal(({ object, kind: objectKind }, report) => {
    forEachEntry(object, (entry, index, kind) => {
      for (const field of kind === 'Extension' ? CLUSTER_LISTS : []) {
        const seen = new Set<Json>();
        listAt(entry, field).forEach((item, position) => {
          if (seen.has(item)) {
            report(resourcePath(index, field, position), `${quote(item)} is listed twice`, 'remove one');
          } else if (objectKind === EXTENSION && !CLUSTER_TYPES.includes(item as string)) {
            report(resourcePath(index, field, position), `${quote(item)} is no cluster type`, didYouMean(item, CLUSTER_TYPES));
          }
          seen.add(item);
        });
      }
    });
  }),
};

const autoEnable: Rule = {
  id: 'gardener/res-auto-enable',
  severity: Severity.ERROR,
  summary: 'An extension is enabled automatically only for cluster types in its clusterCompatibility.',
  source,
  kinds,
  check: refusal(({ object, cluster, kind: objectKind }, report) => {
    // Without the webhook's check, only the derived registration is validated, and that never lists the garden.
    const derivedOnly = objectKind === EXTENSION && !cluster.has(GARDENER, SINCE.extensionValidated);
    forEachEntry(object, (entry, index, kind) => {
      if (kind !== 'Extension') return;
      const compatible = derivedOnly ? compatibleClusters(entry) : listAt(entry, 'clusterCompatibility');
      listAt(entry, 'autoEnable').forEach((item, position) => {
        if (CLUSTER_TYPES.includes(item as string) && !compatible.includes(item) && !(derivedOnly && item === 'garden')) {
          report(resourcePath(index, 'autoEnable', position), `${quote(item)} is not in clusterCompatibility, which is ${quote(compatible)}`, 'add it there');
        }
      });
    });
  }),
};

const lifecycle: Rule = {
  id: 'gardener/res-lifecycle',
  severity: Severity.ERROR,
  summary: 'A lifecycle step is BeforeKubeAPIServer or AfterKubeAPIServer, and reconcile may also be AfterWorker.',
  source,
  kinds: [EXTENSION],
  check: refusal(({ object }, report) => {
    forEachEntry(object, (entry, index, kind) => {
      for (const [step, choices] of kind === 'Extension' ? LIFECYCLE : []) {
        const strategy = stringAt(entry, 'lifecycle', step);
        if (strategy !== undefined && !choices.includes(strategy)) {
          report(resourcePath(index, 'lifecycle', step), `${quote(strategy)} is no strategy for ${step}`, didYouMean(strategy, choices));
        }
      }
    });
  }),
};

const primaryImmutable: Rule = {
  id: 'gardener/primary-immutable',
  severity: Severity.ERROR,
  summary: 'Whether a registered kind and type is primary never changes.',
  source,
  kinds,
  operations: ['update'],
  check({ object, stored }, report) {
    const before = new Map(resourcesOf(stored).map(({ pair, primary }) => [pair, primary]));
    resourcesOf(object).forEach(({ pair, primary }, index) => {
      if (before.get(pair) === !primary) {
        report(resourcePath(index, 'primary'), `cannot change from ${!primary} to ${primary} for ${quote(pair)}`, 'remove the entry in one apply, and add it again in the next');
      }
    });
  },
};

export const RESOURCE_RULES = [kindRule, type, duplicate, extensionOnly, endpointUpdate, clusterType, autoEnable, lifecycle, primaryImmutable];
