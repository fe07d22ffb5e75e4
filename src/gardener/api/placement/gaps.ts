import { Landscape } from './landscape';
import { Need, isWorkerless, needsOf } from './needs';
import { isKind } from '../../../manifest/kind';
import { Manifest } from '../../../manifest/manifest';
import { RegisteredResource, registrationOf, resourcesOf } from '../registration';
import { GARDEN, SEED, SHOOT } from '../vocabulary';

/** A need that the registrations or Extensions do not meet. */
export interface Gap extends Need {
  /** Why, and what Gardener does about it. */
  readonly reason: string;
}

export function gapsOf(user: Manifest, landscape: Landscape): Gap[] {
  return needsOf(user, landscape).flatMap(need => {
    const reason = reasonAgainst(need, landscape);
    return reason === undefined ? [] : [{ ...need, reason }];
  });
}

/** Why a need is not met, or undefined if it is. */
export function reasonAgainst(need: Need, landscape: Landscape): string | undefined {
  if (isKind(need.user, GARDEN)) return reasonAgainstGarden(need, landscape);
  const cause = refusalOf(need, landscape);
  return cause && `${cause}, so Gardener refuses the ${need.user.kind} and every change to its spec`;
}

/** plugin/pkg/global/extensionvalidation/admission.go */
function refusalOf({ user, kind, pair }: Need, landscape: Landscape): string | undefined {
  const offers = landscape.offersOf(pair);
  const primaries = offers.filter(({ resource }) => resource.primary);
  if (offers.length === 0) return `no registration serves ${pair}`;
  if (primaries.length === 0) return `no registration is primary for ${pair}`;

  const clusterType = isKind(user, SEED) ? 'seed' : 'shoot';
  if (!primaries.some(({ resource }) => resource.compatible.includes(clusterType))) {
    return `${primaries[0].registration.name} does not list ${clusterType} in the clusterCompatibility of ${pair}`;
  }
  const needsSupport = kind === 'Extension' && isKind(user, SHOOT) && isWorkerless(user);
  return needsSupport && !offers.some(({ resource }) => resource.workerlessSupported) ? `the Shoot has no workers, and ${pair} lacks workerlessSupported` : undefined;
}

/** The webhook checks `spec.extensions` (pkg/api/operator/v1alpha1/validation/garden.go). The operator then waits for a chart for each need. */
function reasonAgainstGarden({ kind, pair }: Need, { extensions }: Landscape): string | undefined {
  const entriesOf = (extension: Manifest): RegisteredResource[] => resourcesOf(extension).filter(resource => resource.pair === pair);
  const serving = extensions.filter(extension => entriesOf(extension).length > 0);
  if (kind === 'Extension' && !serving.flatMap(entriesOf).some(({ inGarden }) => inGarden)) {
    return `no operator Extension lists garden in the clusterCompatibility of ${pair}, so the operator refuses the Garden`;
  }
  return serving.some(registrationOf) ? undefined : `no operator Extension has a chart for ${pair}, so the Garden waits for it forever`;
}
