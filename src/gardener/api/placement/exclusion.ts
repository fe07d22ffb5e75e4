import { isExport } from '../../../manifest/cluster-fields';
import { JsonMap, stringAt } from '../../../manifest/json';
import { Manifest, labelsOf } from '../../../manifest/manifest';
import { SELECTOR_OPERATORS, SelectorTerm, formatTerm, unmetTerms } from '../../../manifest/selector';
import { Registration, isDeleting, nameOf } from '../registration';

/** The server adds a label with this prefix for each extension that is enabled for a seed. Only the whole garden shows which those are. */
const ENABLED_EXTENSION = 'extensions.extensions.gardener.cloud/';

/** A seed on a self-hosted shoot shares its installations with that shoot. Gardener places those by other rules. */
export function isSelfHosted(seed: Manifest): boolean {
  return labelsOf(seed)['seed.gardener.cloud/self-hosted-shoot-cluster'] !== undefined;
}

/** A seed's labels, with those that the server adds when it stores one. */
function storedLabels(seed: Manifest): JsonMap {
  if (isExport(seed)) return labelsOf(seed);
  const provider = stringAt(seed, 'spec', 'provider', 'type');
  const labels: JsonMap = {
    'seed.gardener.cloud/provider': provider,
    'seed.gardener.cloud/region': stringAt(seed, 'spec', 'provider', 'region'),
    ...labelsOf(seed),
  };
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
export function isDecidable({ key, operator }: SelectorTerm, seed: Manifest): boolean {
  return SELECTOR_OPERATORS.includes(operator) && (isExport(seed) || !key.startsWith(ENABLED_EXTENSION));
}

/**
 * Why Gardener does not want a registration on a seed, whatever shoots and backups there are. Undefined if it may want it.
 *
 * @param seed undefined if the Seed is not in the input
 * @param required whether an installation reports that the seed still has objects of the extension's kinds
 */
export function exclusionOf(registration: Registration, seed: Manifest | undefined, required: boolean): string | undefined {
  if (seed && isSelfHosted(seed)) return undefined;
  const unmet = seed && registration.selector && unmetTerms(registration.selector, storedLabels(seed)).find(term => isDecidable(term, seed));
  if (unmet) return `the seed does not match the selector ${formatTerm(unmet)}`;

  if (registration.resources.length > 0 || required) return undefined;
  if (registration.deleting) return 'the registration is being deleted';
  if (registration.policy === 'OnDemand') return 'the policy is OnDemand, and there is no resource to demand';
  return registration.policy === 'Always' && isDeleting(seed) ? 'the seed is being deleted' : undefined;
}
