/** What tells one kind from another. Kind names repeat across groups, and the version does not matter. */
export interface GroupKind {
  /** Empty for the core group. */
  readonly group: string;
  readonly kind: string;
}

/** A kind that one of the families serves. */
export interface Kind extends GroupKind {
  readonly plural: string;
  /** The served versions, the preferred one first. */
  readonly versions: readonly string[];
  readonly namespaced: boolean;
  /** The names of the objects that a cluster's installation makes, and that belong to the cluster. Pulumi patches them, and never deletes them. */
  readonly installedNames?: readonly string[];
}

export const SECRET: GroupKind = { group: '', kind: 'Secret' };
export const CONFIG_MAP: GroupKind = { group: '', kind: 'ConfigMap' };

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(apiVersion.indexOf('/'), 0));
}

export function versionOf(apiVersion: string): string {
  return apiVersion.slice(apiVersion.indexOf('/') + 1);
}

export function apiVersionOf(kind: Pick<Kind, 'group' | 'versions'>, version: string = kind.versions[0]): string {
  return kind.group ? `${kind.group}/${version}` : version;
}

export function groupKindOf(object: { readonly apiVersion: string; readonly kind: string }): GroupKind {
  return { group: groupOf(object.apiVersion), kind: object.kind };
}

export function isKind(object: { readonly apiVersion: string; readonly kind: string }, kind: GroupKind): boolean {
  return object.kind === kind.kind && groupOf(object.apiVersion) === kind.group;
}

export function guessPlural(kind: string): string {
  const word = kind.toLowerCase();
  if (/(?:[sxz]|[cs]h)$/.test(word)) return `${word}es`;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : `${word}s`;
}

/** A key for maps by kind. */
export function kindKey({ group, kind }: GroupKind): string {
  return `${group}/${kind}`;
}
