/* eslint-disable @typescript-eslint/no-require-imports -- importing the package must not load every rule */
import type { HealthCheck } from './health/check';
import type { HealthRegistry } from './health/registry';
import type * as engine from './validation/engine';
import type { FamilyRules } from './validation/family';
import type { Registry } from './validation/registry';

interface Family {
  rules(): FamilyRules;
  health(): { readonly HEALTH_CHECKS: readonly HealthCheck[] };
}

/** The one list of families. */
const FAMILIES: readonly Family[] = [
  { rules: () => require('./gardener/api').gardener, health: () => require('./gardener/api/health') },
  { rules: () => require('./openshift/api').openshift, health: () => require('./openshift/api/health') },
  { rules: () => require('./machineapi/api').machineapi, health: () => require('./machineapi/api/health') },
  { rules: () => require('./machineconfig/api').machineconfig, health: () => require('./machineconfig/api/health') },
  { rules: () => require('./appcat/api').appcat, health: () => require('./appcat/api/health') },
  { rules: () => require('./servicebinding/api').servicebinding, health: () => require('./servicebinding/api/health') },
];

/** A new registry with the kinds, rules and effects of every family. */
export function createRegistry(): Registry {
  return new (require('./validation/registry').Registry as typeof Registry)(FAMILIES.map(family => family.rules()));
}

/** Runs the rule engine, which is loaded by the first check. */
export const validate: typeof engine.validate = (...args) => require('./validation/engine').validate(...args);

/** A new registry with the health checks of every family. */
export function createHealthRegistry(): HealthRegistry {
  return new (require('./health/registry').HealthRegistry as typeof HealthRegistry)(FAMILIES.flatMap(family => family.health().HEALTH_CHECKS));
}
