import { EXTENSION } from './kinds';
import { FieldPath } from '../../manifest/field-path';
import { Json, at, isMap } from '../../manifest/json';
import { isKind, versionOf } from '../../manifest/kind';
import { Manifest } from '../../manifest/manifest';

/** A field, and its place in the manifest. */
export interface Located {
  readonly path: FieldPath;
  readonly value: Json;
}

/** Who renders a chart: gardenlet on a seed, or the operator for the runtime cluster or for an admission webhook. */
export type ChartUse = 'seed' | 'runtime' | 'admission';

export interface ChartField extends Located {
  readonly use: ChartUse;
}

/** Where one kind and version keeps what belongs to its charts. */
export interface ChartLayout {
  readonly helm?: FieldPath;
  readonly archive?: FieldPath;
  readonly repositories: readonly (readonly [ChartUse, FieldPath])[];
  readonly values: readonly (readonly [ChartUse, FieldPath])[];
  readonly references?: FieldPath;
}

const V1: ChartLayout = {
  helm: ['helm'],
  archive: ['helm', 'rawChart'],
  repositories: [['seed', ['helm', 'ociRepository']]],
  values: [['seed', ['helm', 'values']]],
  references: ['resources'],
};

const V1_BETA1: ChartLayout = {
  helm: ['providerConfig'],
  archive: ['providerConfig', 'chart'],
  repositories: [['seed', ['providerConfig', 'ociRepository']]],
  values: [['seed', ['providerConfig', 'values']]],
};

const CUSTOM: ChartLayout = { repositories: [], values: [] };

const OPERATOR: ChartLayout = {
  repositories: [
    ['seed', ['spec', 'deployment', 'extension', 'helm', 'ociRepository']],
    ['admission', ['spec', 'deployment', 'admission', 'runtimeCluster', 'helm', 'ociRepository']],
    ['admission', ['spec', 'deployment', 'admission', 'virtualCluster', 'helm', 'ociRepository']],
  ],
  values: [
    ['seed', ['spec', 'deployment', 'extension', 'values']],
    ['runtime', ['spec', 'deployment', 'extension', 'runtimeClusterValues']],
    ['admission', ['spec', 'deployment', 'admission', 'values']],
  ],
  references: ['spec', 'deployment', 'resources'],
};

export function isLegacyDeployment(manifest: Manifest): boolean {
  return versionOf(manifest.apiVersion) === 'v1beta1';
}

/** @param manifest a ControllerDeployment or an Extension */
export function layoutOf(manifest: Manifest): ChartLayout {
  if (isKind(manifest, EXTENSION)) return OPERATOR;
  if (!isLegacyDeployment(manifest)) return V1;
  return manifest.type === 'helm' ? V1_BETA1 : CUSTOM;
}

/** The `ociRepository` maps that a manifest has. */
export function repositoriesOf(manifest: Manifest): ChartField[] {
  return present(manifest, layoutOf(manifest).repositories).filter(({ value }) => isMap(value));
}

/** The Helm values that a manifest has. */
export function valuesOf(manifest: Manifest): ChartField[] {
  return present(manifest, layoutOf(manifest).values);
}

/** The entries that give a Secret or ConfigMap an alias for placeholders. */
export function referencesOf(manifest: Manifest): Located[] {
  const { references } = layoutOf(manifest);
  const list = references && at(manifest, ...references);
  return references && Array.isArray(list) ? list.map((value, index) => ({ path: [...references, index], value })) : [];
}

function present(manifest: Manifest, places: ChartLayout['values']): ChartField[] {
  return places.flatMap(([use, path]) => {
    const value = at(manifest, ...path);
    return value === undefined || value === null ? [] : [{ use, path, value }];
  });
}
