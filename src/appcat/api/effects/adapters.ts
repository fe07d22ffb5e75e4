import { Manifest } from '../../../manifest/manifest';
import { Effect } from '../../../validation/effect';

/** Adapts a description of a claim's removal. It returns false where the effect does not apply. */
export function onDelete(describe: (claim: Manifest) => string | false): Effect['describe'] {
  return ({ before }) => (before && describe(before.object)) || undefined;
}

/** Adapts a description of an update. It returns false where the effect does not apply. */
export function onUpdate(describe: (before: Manifest, after: Manifest) => string | false): Effect['describe'] {
  return ({ before, after }) => (before && after && describe(before.object, after.object)) || undefined;
}
