import { appcat } from './appcat/api';
import { gardener } from './gardener/api';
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
