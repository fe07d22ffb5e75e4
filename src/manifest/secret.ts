import { FieldPath } from './field-path';
import { mapAt } from './json';
import { SECRET, isKind } from './kind';
import { Manifest } from './manifest';

const DATA_FIELDS: readonly string[] = ['data', 'stringData', 'binaryData'];

/** A Secret that another object holds as text, as a policy's raw template does. Text within text has its quotes escaped. */
export const SECRET_AS_TEXT = /kind[\\"']*\s*:\s*[\\"']*Secret\b/;

/** A Secret that will exist once an object is applied: the object itself, or one that its controller writes. It never holds values. */
export interface YieldedSecret {
  readonly name: string;
  readonly namespace?: string;
  /** Every key that the Secret can have. */
  readonly keys: readonly string[];
  /** The key for each file name of the Service Binding specification, where the two differ. Every key here exists. */
  readonly files?: Readonly<Record<string, string>>;
}

/** The keys of a Secret or ConfigMap. */
export function dataKeys(manifest: Manifest): string[] {
  return [...new Set(DATA_FIELDS.flatMap(field => Object.keys(mapAt(manifest, field) ?? {})))];
}

/** As much of a path as may be shown. A Secret's value in unquoted braces reads as a map, whose keys are then the secret. */
export function showablePath(manifest: Manifest, path: FieldPath): FieldPath {
  return isKind(manifest, SECRET) && DATA_FIELDS.includes(String(path[0])) ? path.slice(0, 2) : path;
}
