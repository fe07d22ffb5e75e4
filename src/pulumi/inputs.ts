import * as pulumi from '@pulumi/pulumi';
import { Json, JsonMap, at, isMap, leaves } from '../manifest/json';

/** An input of a chart function, once Pulumi has settled it. */
export interface SettledInput {
  readonly key: string;
  /** For an unknown input, its stand-in. */
  readonly value: Json | undefined;
  readonly isKnown: boolean;
  readonly isSecret: boolean;
}

/** @param standIns values for the inputs that are unknown. The first map that has a key counts. */
export function settle(inputs: pulumi.Inputs, standIns: readonly (JsonMap | undefined)[]): Promise<SettledInput[]> {
  return Promise.all(Object.entries(inputs).map(async ([key, input]) => {
    let value: Json | undefined = standIns.map(map => at(map, key)).find(found => found !== undefined) ?? `unknown-${key.toLowerCase()}`;
    let isKnown = false;
    // Pulumi skips the callback for an unknown value. Whether the result is secret settles after that, either way.
    const isSecret = await pulumi.isSecret(pulumi.output(input).apply(known => {
      value = known;
      isKnown = true;
    }));
    return { key, value, isKnown, isSecret };
  }));
}

/** The inputs' values by key. Those that `alters` picks are replaced by other values of the same shape. */
export function valuesOf(inputs: readonly SettledInput[], alters: (input: SettledInput) => boolean = () => false): JsonMap {
  return Object.fromEntries(inputs.map(input => [input.key, alters(input) ? altered(input.value) : input.value]));
}

/** The strings in a value, longest first. */
export function textsIn(value: Json | undefined): string[] {
  return [...leaves(value)].flatMap(([, leaf]) => typeof leaf === 'string' && leaf !== '' ? leaf : []).sort((a, b) => b.length - a.length);
}

/** Every part of a string changes, and so does its length. Only separators stay, so that a name or an address is still one. */
function altered(value: Json | undefined): Json | undefined {
  if (typeof value === 'string') return `${value.replace(/[^-_./:@]/gu, otherCharacter)}x`;
  if (typeof value === 'number') return value + 1;
  if (typeof value === 'boolean') return !value;
  if (Array.isArray(value)) return value.map(item => altered(item) ?? null);
  return isMap(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, altered(item)])) : value;
}

/** The next letter or digit, so that different strings stay different. */
function otherCharacter(character: string): string {
  if (/[a-yA-Y0-8]/.test(character)) return String.fromCharCode(character.charCodeAt(0) + 1);
  return { Z: 'A', 9: '0' }[character] ?? 'a';
}
