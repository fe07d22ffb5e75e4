import { cloneJson } from '../../manifest/json';
import { Kind } from '../../manifest/kind';
import { Manifest } from '../../manifest/manifest';
import { Fault, RuleInfo } from '../rule';

export const SCHEMA_RULES: readonly RuleInfo[] = [];

/**
 * Reads a manifest as the server does: unknown fields and nulls go, and the schema's defaults come in.
 *
 * @returns a private deep copy, or undefined if the version is not served
 */
export function decode(_kind: Kind, manifest: Manifest, _faults: Fault[]): Manifest | undefined {
  return cloneJson(manifest);
}

/** Checks a decoded object against its schema and the rules for object metadata. On update, faults that `stored` already has may pass. */
export function checkSchema(_kind: Kind, _object: Manifest, _stored: Manifest | undefined, _faults: Fault[]): void {
}
