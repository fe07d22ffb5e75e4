import { Duration as RealDuration } from 'cdk8s';
import * as api from '..';
import { ConvertContext } from '../../convert/converter';
import { optional, symbolic } from '../../convert/expression';
import { Duration, durationFrom, stringsFrom } from '../../convert/values';
import { SecretRef } from '../../core/references';
import { FieldPath } from '../../manifest/field-path';
import { Json, JsonMap, at, stringAt } from '../../manifest/json';
import { MACHINE_API_NAMESPACE } from '../api/keys';
import { ProviderKind } from '../api/provider-kinds';

export const machineapi = symbolic('machineapi', api);

/** A provider, and what its value says about the machine that the provider's props do not. */
export interface ReadProvider {
  readonly provider: api.Provider;
  readonly zone?: string;
  readonly spot?: boolean;
}

/** What a provider's reader knows beside the value. */
export interface ProviderContext {
  readonly infrastructureId?: string;
  /** The props of every provider. They come first, so that `useDefaults` is tried while all other props are still stated. */
  readonly common: api.CommonProviderProps;
}

const ONE_TERM = /^(\d{1,9}(?:\.\d{1,6})?)(ms|s|m|h)$/;
const FACTORIES = { ms: 'millis', s: 'seconds', m: 'minutes', h: 'hours' } as const;

export function commonProps(value: JsonMap, kind: ProviderKind, context: ConvertContext): api.CommonProviderProps {
  const secret = (field: string): SecretRef | undefined => {
    const name = stringAt(value, field, 'name');
    return name === undefined ? undefined : optional(context.secretRef(name, MACHINE_API_NAMESPACE));
  };
  return {
    useDefaults: optional(false),
    apiVersion: value.apiVersion === kind.apiVersion ? undefined : stringAt(value, 'apiVersion'),
    userDataSecret: secret('userDataSecret'),
    credentialsSecret: secret('credentialsSecret'),
  };
}

/** A string that has a default, which an empty one switches off. */
export function defaultedString(root: Json | undefined, ...path: FieldPath): string | undefined {
  return optional(stringAt(root, ...path) ?? '');
}

/** Likewise for a list of strings. */
export function defaultedStrings(root: Json | undefined, ...path: FieldPath): string[] | undefined {
  return optional(stringsFrom(at(root, ...path)) ?? []);
}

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
