import { adoptionOf } from './adoption';
import { Converter } from './converter';
import { differences } from './differences';
import { withoutClusterFields } from '../manifest/cluster-fields';
import { FieldPath, formatPath } from '../manifest/field-path';
import { Json, at, cloneJson, isMap, mapAt } from '../manifest/json';
import { SECRET, isKind } from '../manifest/kind';
import { Document, Manifest, ObjectIdentity, identify } from '../manifest/manifest';
import { roundingWarnings } from '../manifest/rounding';
import { dataKeys } from '../manifest/secret';

/** One object of the input, and what the program must give for it. */
export interface Source {
  readonly document: Document;
  readonly identity: ObjectIdentity;
  readonly wanted: Manifest;
  readonly converter?: Converter;
  /** They do not name the object. */
  readonly notes: Note[];
}

/** Something that the user must be told. */
export interface Note {
  readonly level: 'note' | 'warning';
  readonly text: string;
}

/** Takes out what a cluster wrote, and with `tidy` what it reads as unset, and notes each field that goes. */
export function prepareSource(document: Document, converter: Converter | undefined, tidy: boolean, input: readonly Manifest[] = []): Source {
  const { manifest } = document;
  const identity = identify(manifest);
  const notes: Note[] = [];
  const note = (text: string, level: Note['level'] = 'note'): void => void notes.push({ level, text });

  const wanted = cloneJson(withoutClusterFields(manifest));
  const { leftOut, warnings } = adoptionOf(manifest, converter, input);
  for (const path of [...converter?.clusterFields ?? [], ...leftOut]) remove(wanted, path);
  removeNullTimestamps(wanted);
  const written = missingPaths(wanted, manifest);
  if (written.length > 0) note(`left out what a cluster wrote: ${written.join(', ')}`);

  if (tidy && converter?.tidy) {
    const untidy = cloneJson(wanted);
    converter.tidy(wanted);
    const unset = missingPaths(wanted, untidy);
    if (unset.length > 0) note(`tidied away what makes no difference: ${unset.join(', ')}`);
  }

  if (isKind(manifest, SECRET) && dataKeys(manifest).length > 0) {
    note('the data of this Secret is now in the code; move it to a secret store before you commit the program', 'warning');
  }
  for (const warning of [warnings, converter?.warningOn?.(manifest) ?? [], roundingWarnings(wanted)].flat()) note(warning, 'warning');
  return { document, identity, wanted, converter, notes };
}

function missingPaths(after: Manifest, before: Manifest): string[] {
  // Annotations that all go are named one by one.
  const named = (path: FieldPath): FieldPath[] => {
    const keys = path.at(-1) === 'annotations' ? Object.keys(mapAt(before, ...path) ?? {}) : [];
    return keys.length > 0 ? keys.map(key => [...path, key]) : [path];
  };
  return differences(after, before).flatMap(({ path }) => named(path).map(formatPath));
}

/** A map below `metadata` or `spec` goes with its last entry. */
function remove(manifest: Manifest, path: FieldPath): void {
  const parent = mapAt(manifest, ...path.slice(0, -1));
  if (!parent || at(manifest, ...path) === undefined) return;
  delete parent[path[path.length - 1]];
  if (path.length > 2 && Object.keys(parent).length === 0) remove(manifest, path.slice(0, -1));
}

/** Go writes this for every embedded `metadata` that was never stored. */
function removeNullTimestamps(value: Json | undefined): void {
  if (typeof value !== 'object' || value === null) return;
  if (isMap(value) && value.creationTimestamp === null) delete value.creationTimestamp;
  Object.values(value).forEach(removeNullTimestamps);
}
