import { Step } from './api/jsonpath-parser';
import { NAME_PATH } from './api/mapping';

/** Containers in a list are told apart by their names. One that has a field to itself often has none. */
export function defaultNamePath(steps: readonly Step[]): string | undefined {
  const last = steps.at(-1);
  const picksItems = last?.type === 'union' ? last.parts.every(defaultNamePath) : last?.type === 'slice' || last?.type === 'filter';
  return picksItems ? NAME_PATH : undefined;
}

/** Whether a path goes through all keys of a map, which Go does in random order. */
export function walksMaps(steps: readonly Step[]): boolean {
  return steps.some(step => step.type === 'union' ? step.parts.some(walksMaps) : step.type === 'wildcard' || step.type === 'descent');
}
