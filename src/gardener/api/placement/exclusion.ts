import { ClusterContext, GARDENER } from '../../../manifest/cluster';
import { isExport } from '../../../manifest/cluster-fields';
import { JsonMap, stringAt } from '../../../manifest/json';
import { Manifest, labelsOf } from '../../../manifest/manifest';
import { SELECTOR_OPERATORS, SelectorTerm, formatTerm, selectorMatches, selectorTerms, unmetTerms } from '../../../manifest/selector';
import { Registration, isDeleting, nameOf } from '../registration';
import { SINCE } from '../releases';

/** The server adds a label with this prefix for each extension that is enabled for a seed. Only the whole garden shows which those are. */
const ENABLED_EXTENSION = 'extensions.extensions.gardener.cloud/';

/** A seed on a self-hosted shoot shares its installations with that shoot. Gardener places those by other rules. */
export function isSelfHosted(seed: Manifest): boolean {
  return labelsOf(seed)['seed.gardener.cloud/self-hosted-shoot-cluster'] !== undefined;
}

/** The prefixes of the labels that the server removes from a Seed, and then sets from its spec. */
const MAINTAINED = /^(extensions|provider|dnsrecord)\.extensions\.gardener\.cloud\//;

/** A seed's labels, as the server stores them. */
function storedLabels(seed: Manifest, cluster: ClusterContext): JsonMap {
  if (isExport(seed)) return labelsOf(seed);
  const labels: JsonMap = Object.fromEntries(Object.entries(labelsOf(seed)).filter(([key]) => !MAINTAINED.test(key)));
  const provider = stringAt(seed, 'spec', 'provider', 'type');
  if (cluster.has(GARDENER, SINCE.seedLabels)) {
    labels['seed.gardener.cloud/provider'] = provider ?? labels['seed.gardener.cloud/provider'];
    labels['seed.gardener.cloud/region'] = stringAt(seed, 'spec', 'provider', 'region') ?? labels['seed.gardener.cloud/region'];
  }
  const flags = [
    ['name.seed.gardener.cloud', nameOf(seed)],
    ['provider.extensions.gardener.cloud', provider],
    ['provider.extensions.gardener.cloud', stringAt(seed, 'spec', 'backup', 'provider')],
    ['dnsrecord.extensions.gardener.cloud', stringAt(seed, 'spec', 'dns', 'provider', 'type')],
  ];
  for (const [prefix, name] of flags) {
    if (name) labels[`${prefix}/${name}`] = 'true';
  }
  return labels;
}

/** Whether the input shows if a seed meets a term. */
export function isDecidable({ key, operator }: SelectorTerm, seed: Manifest, cluster: ClusterContext): boolean {
  return SELECTOR_OPERATORS.includes(operator) && (isExport(seed) || !key.startsWith(ENABLED_EXTENSION) || !cluster.has(GARDENER, SINCE.seedLabels));
}

/** Whether the input shows that a seed matches a registration's selector. */
export function surelySelects({ selector }: Registration, seed: Manifest, cluster: ClusterContext): boolean {
  return selectorTerms(selector).every(term => isDecidable(term, seed, cluster)) && selectorMatches(selector, storedLabels(seed, cluster));
}

/**
 * Why Gardener does not want a registration on a seed, whatever shoots and backups there are. Undefined if it may want it.
 *
 * @param seed undefined if the Seed is not in the input
 * @param required whether an installation reports that the seed still has objects of the extension's kinds
 */
export function exclusionOf(registration: Registration, seed: Manifest | undefined, required: boolean, cluster: ClusterContext): string | undefined {
  if (seed && isSelfHosted(seed)) return undefined;
  const { selector } = registration;
  const unmet = seed && selector && unmetTerms(selector, storedLabels(seed, cluster)).find(term => isDecidable(term, seed, cluster));
  if (unmet) return `the seed does not match the selector ${formatTerm(unmet)}`;

  if (registration.resources.length > 0 || required) return undefined;
  if (registration.deleting) return 'the registration is being deleted';
  if (registration.policy === 'OnDemand') return 'the policy is OnDemand, and there is no resource to demand';
  return registration.policy === 'Always' && isDeleting(seed) ? 'the seed is being deleted' : undefined;
}
