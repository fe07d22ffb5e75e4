import type { Resource, ResourceProps } from './resource';
import { pruneGuard } from '../manifest/prune-guard';

/** Tells Argo CD and Flux never to delete a construct's object, unless its props turn the guard off. */
export function guardAgainstPruning(resource: Resource, props: ResourceProps & { readonly pruneGuard?: boolean }): void {
  if (props.pruneGuard === false) return;
  for (const [key, value] of Object.entries(pruneGuard(props.metadata?.annotations))) resource.metadata.addAnnotation(key, value);
}
