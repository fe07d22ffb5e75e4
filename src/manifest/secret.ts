import { mapAt } from './json';
import { Manifest } from './manifest';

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
  return [...new Set(['data', 'stringData', 'binaryData'].flatMap(field => Object.keys(mapAt(manifest, field) ?? {})))];
}
