import { Manifest, annotationOf } from '../../manifest/manifest';

/** The only name that the operators read. */
export const SINGLETON_NAME = 'cluster';

export const SERVICE_CA = ['spec', 'useMoreSecureServiceCA'];

export const ARGO_SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';
export const FLUX_PRUNE = 'kustomize.toolkit.fluxcd.io/prune';

/** The entries of Argo CD's comma-separated annotation. */
export function syncOptions(annotation: string | undefined): string[] {
  return (annotation ?? '').split(',').map(option => option.trim()).filter(Boolean);
}

/** The GitOps tools that leave this object in the cluster when it leaves the repository. */
export function sparedBy(manifest: Manifest): string[] {
  return [
    ...syncOptions(annotationOf(manifest, ARGO_SYNC_OPTIONS)).includes('Prune=false') ? ['Argo CD'] : [],
    ...annotationOf(manifest, FLUX_PRUNE) === 'disabled' ? ['Flux'] : [],
  ];
}
