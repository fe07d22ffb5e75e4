// Whether a new template outdates the control plane's machines, as the operator decides it
// (openshift/cluster-control-plane-machine-set-operator pkg/machineproviders/providers/openshift/machine/v1beta1).
import { Json, JsonMap, cloneJson, isMap, listAt, mapAt, mergePatch, numberAt, stringAt } from '../../../manifest/json';
import { ChangeContext } from '../../../validation/effect';
import { Inventory } from '../../../validation/inventory';
import { Subject } from '../../../validation/rule';
import { FAILURE_DOMAINS, REPLICAS } from '../machine-spec';
import { ProviderKind } from '../provider-kinds';
import { addProviderDefaults } from '../value/defaults';
import { readingOf } from '../value/reading';

export interface Comparison {
  /** Whether the boot image counts on AWS, Azure and GCP, as it does before OpenShift 4.21. */
  readonly withBootImage: boolean;
}

/** Assumes that the running machines match the old template, and are spread evenly over its failure domains. */
export function outdatesMachines(before: Subject, after: Subject, context: ChangeContext, comparison: Comparison): boolean {
  const [old, wanted] = [placementsOf(before, context.before, comparison), placementsOf(after, context.after, comparison)];
  // A machine also moves when its failure domain holds more than its share. So a spare failure domain moves none.
  const replicas = numberAt(after.object, ...REPLICAS) ?? 3;
  const shareAmong = ({ size }: Set<string>): number => Math.ceil(replicas / size);
  return [...old].some(placement => !wanted.has(placement)) || shareAmong(old) > shareAmong(wanted);
}

/** The provider value that a machine must have in each failure domain, as text that is equal if Go finds the values equal. */
function placementsOf(controlPlane: Subject, inventory: Inventory, { withBootImage }: Comparison): Set<string> {
  const { provider, decoded, written } = readingOf(controlPlane, inventory);
  const listed = Object.values(mapAt(controlPlane.object, ...FAILURE_DOMAINS) ?? {}).flatMap(list => listAt(list)).filter(isMap);
  const traits = provider?.controlPlane;

  return new Set((listed.length > 0 ? listed : [undefined]).map(domain => {
    if (!provider || !traits || !decoded) return JSON.stringify(canonical([written ?? null, domain ?? null], '', () => true));
    // The operator compares the value that comes back from a dry run of the Machine webhook, so the defaults are part of it.
    const value = cloneJson(domain ? inFailureDomain(decoded.value, domain, provider) : decoded.value);
    addProviderDefaults(provider, value, controlPlane.cluster);
    const compared = { ...value, ...traits.narrow?.(value), ...!withBootImage && traits.withoutBootImage?.(value) };
    return JSON.stringify(canonical(compared, '.value', field => traits.keptWhenEmpty.some(kept => field.endsWith(`.${kept}`))));
  }));
}

function inFailureDomain(value: JsonMap, domain: JsonMap, { failureDomains, zone: zonePath = ['failureDomain'] }: ProviderKind): JsonMap {
  const supplied = { ...value, ...failureDomains?.supplies?.(domain, value) };
  const zone = failureDomains && stringAt(domain, ...failureDomains.zone);
  // Where a value names no zone, the domain's name stands for the settings that only the cluster knows.
  return zone ? mergePatch(supplied, zonePath.reduceRight<Json>((inner, key) => ({ [key]: inner }), zone) as JsonMap) : supplied;
}

/**
 * A value with sorted keys, and without the fields whose empty value Go cannot tell from an absent one.
 *
 * @param field the value's path, as `.value.a.b`, without the indexes of lists
 */
function canonical(value: Json, field: string, isKept: (field: string) => boolean): Json {
  if (Array.isArray(value)) return value.map(item => canonical(item, field, isKept));
  if (!isMap(value)) return value;
  const result: JsonMap = Object.create(null);
  for (const key of Object.keys(value).sort()) {
    const child = canonical(value[key] ?? null, `${field}.${key}`, isKept);
    const isEmpty = !child || (typeof child === 'object' && Object.keys(child).length === 0);
    if (child !== null && (!isEmpty || isKept(`${field}.${key}`))) result[key] = child;
  }
  return result;
}
