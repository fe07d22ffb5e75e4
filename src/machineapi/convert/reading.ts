import { Duration as RealDuration } from 'cdk8s';
import * as api from '..';
import { symbolic } from '../../convert/expression';
import { Duration, durationFrom } from '../../convert/values';
import { FieldPath } from '../../manifest/field-path';
import { Json, at, stringAt } from '../../manifest/json';

export const machineapi = symbolic('machineapi', api);

const ONE_TERM = /^(\d{1,9}(?:\.\d{1,6})?)(ms|s|m|h)$/;
const FACTORIES = { ms: 'millis', s: 'seconds', m: 'minutes', h: 'hours' } as const;

/** The boolean behind `Enabled` and `Disabled`. */
export function switchAt(root: Json | undefined, ...path: FieldPath): boolean | undefined {
  const value = at(root, ...path);
  return value === 'Enabled' ? true : value === 'Disabled' ? false : undefined;
}

/** The struct, if it has all of these fields. */
export function complete<T extends object, K extends keyof T>(struct: T, ...required: K[]): (T & { [P in K]-?: NonNullable<T[P]> }) | undefined {
  return required.every(key => struct[key] !== undefined) ? struct as T & { [P in K]-?: NonNullable<T[P]> } : undefined;
}

/** A struct of strings that the props spell as the manifest does, if it has them all. */
export function stringsNamed<K extends string>(root: Json | undefined, ...keys: K[]): Record<K, string> | undefined {
  const entries = keys.map(key => [key, stringAt(root, key)]);
  return entries.every(([, value]) => value !== undefined) ? Object.fromEntries(entries) : undefined;
}

/** A duration in the unit of its text, which the constructs keep. */
export function durationAt(root: Json | undefined, ...path: FieldPath): RealDuration | undefined {
  const text = stringAt(root, ...path);
  const [, amount, unit] = ONE_TERM.exec(text ?? '') ?? [];
  return unit ? Duration[FACTORIES[unit as keyof typeof FACTORIES]](Number(amount)) : durationFrom(text);
}

export function secondsAt(root: Json | undefined, ...path: FieldPath): RealDuration | undefined {
  const seconds = at(root, ...path);
  return typeof seconds === 'number' && Number.isInteger(seconds) && seconds >= 0 ? Duration.seconds(seconds) : undefined;
}
