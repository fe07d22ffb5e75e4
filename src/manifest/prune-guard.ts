import { Manifest, annotationOf } from './manifest';

const ARGO_SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';
const FLUX_PRUNE = 'kustomize.toolkit.fluxcd.io/prune';

/**
 * The annotations that stop Argo CD and Flux from deleting an object.
 *
 * @param stated the user's own annotations. A choice that they make is kept, and so are Argo CD's other sync options.
 */
export function pruneGuard(stated: Readonly<Record<string, string>> = {}): Record<string, string> {
  const options = syncOptions(stated[ARGO_SYNC_OPTIONS]);
  const guards = ['Prune', 'Delete'].filter(name => !options.some(option => option.startsWith(`${name}=`)));
  return {
    [FLUX_PRUNE]: stated[FLUX_PRUNE] ?? 'disabled',
    [ARGO_SYNC_OPTIONS]: [...options, ...guards.map(name => `${name}=false`)].join(','),
  };
}

/** The GitOps tools that leave this object in the cluster when it leaves the repository. */
export function sparedBy(manifest: Manifest): string[] {
  return [
    ...syncOptions(annotationOf(manifest, ARGO_SYNC_OPTIONS)).includes('Prune=false') ? ['Argo CD'] : [],
    ...annotationOf(manifest, FLUX_PRUNE) === 'disabled' ? ['Flux'] : [],
  ];
}

function syncOptions(annotation: string = ''): string[] {
  return annotation.split(',').map(option => option.trim()).filter(Boolean);
}
