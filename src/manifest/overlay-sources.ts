// Kustomize does not say which file a field came from. A source that states the same value in an object of that kind and name is taken for it.
import { relative } from 'node:path';
import { FieldPath } from './field-path';
import { isManifestName, valuesIn } from './files';
import { at, jsonEqual } from './json';
import type { Overlay } from './kustomize';
import { Document, Manifest, identify, isManifest } from './manifest';
import { groupBy } from './maps';

interface Source {
  readonly file: string;
  readonly manifest: Manifest;
  readonly lineOf: (path: FieldPath) => number;
}

/** Gives the `sourceOf` of each object that an overlay builds. The sources are read when the first finding needs them. */
export function sourceLocator({ sources }: Overlay): (built: Manifest) => Document['sourceOf'] {
  let byKind: Map<string, Source[]> | undefined;
  return built => path => {
    byKind ??= groupBy([...new Set(sources)].filter(isManifestName).flatMap(sourcesIn), source => source.manifest.kind);
    const candidates = namesakesOf(built, byKind.get(built.kind) ?? []);
    const value = at(built, ...path);
    // Patches come after their bases. A field that is missing, or a map that several files make up, belongs to the base.
    const stating = value === undefined ? undefined : candidates.filter(({ manifest }) => jsonEqual(at(manifest, ...path), value)).at(-1);
    const source = stating ?? (value === undefined || typeof value === 'object' ? candidates[0] : undefined);
    return source && { file: source.file, line: source.lineOf(path) };
  };
}

function sourcesIn(file: string): Source[] {
  return valuesIn(file).flatMap(({ value, lineOf }) => isManifest(value) ? [{ file: relative('.', file), manifest: value, lineOf }] : []);
}

/** An overlay may have put a prefix and a suffix on the name. */
function namesakesOf(built: Manifest, sources: readonly Source[]): Source[] {
  const { name, namespace } = identify(built);
  const nameOf = ({ manifest }: Source): string => identify(manifest).name;
  const within = sources.filter(source => name.includes(nameOf(source)));
  const longest = within.reduce((length, source) => Math.max(length, nameOf(source).length), 0);
  const named = within.filter(source => nameOf(source).length === longest);
  const local = named.filter(({ manifest }) => (identify(manifest).namespace ?? namespace) === namespace);
  return local.length > 0 ? local : named;
}
