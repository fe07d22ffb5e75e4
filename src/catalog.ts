import { appcat } from './appcat/api';
import { gardener } from './gardener/api';
import type { HealthCheck } from './health/check';
import type { HealthRegistry } from './health/registry';
import { machineapi } from './machineapi/api';
import { openshift } from './openshift/api';
import { servicebinding } from './servicebinding/api';
import { Engine } from './validation/engine';

/** The one list of families. */
export const FAMILIES = [gardener, openshift, machineapi, appcat, servicebinding];

let engine: Engine | undefined;

/** The validator for all families. */
export function loadEngine(): Engine {
  return engine ??= new Engine(FAMILIES);
}

let health: HealthRegistry | undefined;

/** The health checks of all families. Their code is loaded on first use, so that validation does not pay for it. */
export function loadHealth(): HealthRegistry {
  if (health) return health;
  /* eslint-disable @typescript-eslint/no-require-imports */
  const registry: { HealthRegistry: typeof HealthRegistry } = require('./health/registry');
  const families: { HEALTH_CHECKS: HealthCheck[] }[] = [
    require('./gardener/api/health'),
    require('./openshift/api/health'),
    require('./machineapi/api/health'),
    require('./appcat/api/health'),
    require('./servicebinding/api/health'),
  ];
  /* eslint-enable @typescript-eslint/no-require-imports */
  return health = new registry.HealthRegistry(families.flatMap(family => family.HEALTH_CHECKS));
}
