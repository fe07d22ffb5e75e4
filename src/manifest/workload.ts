import { FieldPath } from './field-path';
import { JsonMap, isMap, listAt } from './json';
import { groupKindOf, kindKey } from './kind';
import { Manifest } from './manifest';

/** A container, and its place in the workload. */
export interface LocatedContainer {
  readonly path: FieldPath;
  readonly container: JsonMap;
}

const POD_SPECS: ReadonlyMap<string, FieldPath> = new Map([
  ['/Pod', ['spec']],
  ['batch/CronJob', ['spec', 'jobTemplate', 'spec', 'template', 'spec']],
]);

/** The containers of a Pod, a CronJob, or any object with a pod template at `spec.template`. */
export function podContainers(manifest: Manifest): LocatedContainer[] {
  const podSpec = POD_SPECS.get(kindKey(groupKindOf(manifest))) ?? ['spec', 'template', 'spec'];
  return ['initContainers', 'containers'].flatMap(field => listAt(manifest, ...podSpec, field)
    .flatMap((container, index) => isMap(container) ? [{ path: [...podSpec, field, index], container }] : []));
}
