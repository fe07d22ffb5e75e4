import type { Converter, WrittenField } from './converter';
import { isExport } from '../manifest/cluster-fields';
import { FieldPath } from '../manifest/field-path';
import { at, listAt, stringAt } from '../manifest/json';
import { Manifest, identify } from '../manifest/manifest';
import { lastAppliedOf } from '../validation/apply';

/** What taking an export into Git involves. */
export interface Adoption {
  /** The fields that controllers wrote, and that the program must not state. */
  readonly leftOut: readonly FieldPath[];
  readonly warnings: readonly string[];
}

/** An owner is named by its uid, so a manifest that kept one would be garbage collected on any other cluster. */
const ON_EVERY_KIND: readonly FieldPath[] = [['metadata', 'ownerReferences'], ['metadata', 'deletionTimestamp'], ['metadata', 'deletionGracePeriodSeconds']];

/** Argo CD and Flux add these as they apply, so they are in the last applied configuration though no one wrote them. */
const TRACKING: readonly FieldPath[] = [
  ['metadata', 'annotations', 'argocd.argoproj.io/tracking-id'],
  ['metadata', 'labels', 'kustomize.toolkit.fluxcd.io/name'],
  ['metadata', 'labels', 'kustomize.toolkit.fluxcd.io/namespace'],
];

/**
 * A manifest that is no export is all the user's own. In an export, so is each field that kubectl last applied.
 *
 * @param input all manifests that are being converted
 */
export function adoptionOf(manifest: Manifest, converter: Converter | undefined, input: readonly Manifest[]): Adoption {
  if (!isExport(manifest)) return { leftOut: [], warnings: [] };
  const lastApplied = lastAppliedOf(manifest);
  const wasApplied = ({ path }: WrittenField): boolean => at(lastApplied, ...path) !== undefined;
  // On other kinds a finalizer may be a user's choice, as on an Argo CD Application.
  const common = [...ON_EVERY_KIND, ...converter ? [['metadata', 'finalizers']] : []].map((path): WrittenField => ({ path }));
  const written = [...common, ...converter?.writtenInExport?.(manifest, input) ?? []].filter(field => field.ifApplied || !wasApplied(field));
  return {
    leftOut: [...TRACKING, ...written.map(({ path }) => path)],
    warnings: [...ownerWarning(manifest, converter), ...written.filter(wasApplied).flatMap(({ ifApplied }) => ifApplied ?? [])],
  };
}

function ownerWarning(manifest: Manifest, converter: Converter | undefined): string[] {
  const owner = listAt(manifest, 'metadata', 'ownerReferences').find(reference => at(reference, 'controller') === true);
  if (!owner || converter?.kind.installedNames?.includes(identify(manifest).name)) return [];
  return [`its ${stringAt(owner, 'kind') ?? 'owner'} makes and deletes it, and a manifest in Git would bring it back; remove it from the program`];
}
