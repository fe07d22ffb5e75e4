/* eslint-disable @typescript-eslint/no-require-imports -- importing the package must not load every rule */
import type { HealthCheck } from './health/check';
import type { HealthRegistry } from './health/registry';
import type { Engine } from './validation/engine';
import type { FamilyRules } from './validation/family';

interface Family {
  rules(): FamilyRules;
  health(): { readonly HEALTH_CHECKS: readonly HealthCheck[] };
}

/** The one list of families. */
const FAMILIES: readonly Family[] = [
  { rules: () => require('./gardener/api').gardener, health: () => require('./gardener/api/health') },
  { rules: () => require('./openshift/api').openshift, health: () => require('./openshift/api/health') },
  { rules: () => require('./machineapi/api').machineapi, health: () => require('./machineapi/api/health') },
  { rules: () => require('./appcat/api').appcat, health: () => require('./appcat/api/health') },
  { rules: () => require('./servicebinding/api').servicebinding, health: () => require('./servicebinding/api/health') },
];

let families: readonly FamilyRules[] | undefined;
let engine: Engine | undefined;
let health: HealthRegistry | undefined;

/** The kinds, rules and effects of each family. */
export function loadFamilies(): readonly FamilyRules[] {
  return families ??= FAMILIES.map(family => family.rules());
}

/** The validator for all families. */
export function loadEngine(): Engine {
  return engine ??= new (require('./validation/engine').Engine as typeof Engine)(loadFamilies());
}

/** The health checks of all families. */
export function loadHealth(): HealthRegistry {
  return health ??= new (require('./health/registry').HealthRegistry as typeof HealthRegistry)(FAMILIES.flatMap(family => family.health().HEALTH_CHECKS));
}
