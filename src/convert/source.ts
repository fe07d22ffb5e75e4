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
export function prepareSource(document: Document, converter: Converter | undefined, tidy: boolean): Source {
  const { manifest } = document;
  const identity = identify(manifest);
  const notes: Note[] = [];
  const note = (text: string, level: Note['level'] = 'note'): void => void notes.push({ level, text });

  const wanted = cloneJson(withoutClusterFields(manifest));
  for (const path of converter?.clusterFields ?? []) remove(wanted, path);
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
  for (const warning of roundingWarnings(wanted)) note(warning, 'warning');
  return { document, identity, wanted, converter, notes };
}

function missingPaths(after: Manifest, before: Manifest): string[] {
  // A map that goes with its only entry is better named by that entry.
  const named = (path: FieldPath): FieldPath => path.at(-1) === 'annotations' ? [...path, ...Object.keys(mapAt(before, ...path) ?? {})] : path;
  return differences(after, before).map(({ path }) => formatPath(named(path)));
}

function remove(manifest: Manifest, path: FieldPath): void {
  const parent = at(manifest, ...path.slice(0, -1));
  if (isMap(parent)) delete parent[path[path.length - 1]];
}

/** Go writes this for every embedded `metadata` that was never stored. */
function removeNullTimestamps(value: Json | undefined): void {
  if (typeof value !== 'object' || value === null) return;
  if (isMap(value) && value.creationTimestamp === null) delete value.creationTimestamp;
  Object.values(value).forEach(removeNullTimestamps);
}
