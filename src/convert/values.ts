import * as cdk8s from 'cdk8s';
import { enumMember, symbolic } from './expression';
import { LabelOperator, LabelSelector } from '../core/label-selector';
import { parseGoDuration } from '../manifest/go-duration';
import { Json, at, isMap, stringAt } from '../manifest/json';
import { parseQuantity } from '../manifest/quantity';

// Readers for converters. Each gives a value of the prop's type, or undefined if the manifest holds anything else.

export const Size = symbolic('Size', cdk8s.Size, 'cdk8s');
export const Duration = symbolic('Duration', cdk8s.Duration, 'cdk8s');

const SIZE_UNITS = [['tebibytes', 2 ** 40], ['gibibytes', 2 ** 30], ['mebibytes', 2 ** 20], ['kibibytes', 2 ** 10]] as const;
const TIME_UNITS = [['hours', 3_600_000], ['minutes', 60_000], ['seconds', 1000], ['millis', 1]] as const;

/** A field that counts GiB or MiB. */
export function sizeFromCount(count: Json | undefined, unit: 'GiB' | 'MiB'): cdk8s.Size | undefined {
  return typeof count === 'number' ? sizeFromQuantity(count * (unit === 'GiB' ? 2 ** 30 : 2 ** 20)) : undefined;
}

/** A Kubernetes quantity such as `20Gi`. */
export function sizeFromQuantity(quantity: Json | undefined): cdk8s.Size | undefined {
  const bytes = parseQuantity(quantity) ?? 0;
  const unit = SIZE_UNITS.find(([, size]) => bytes > 0 && bytes % size === 0);
  return unit && Size[unit[0]](bytes / unit[1]);
}

/** A Go duration such as `1h30m`. */
export function durationFrom(text: Json | undefined): cdk8s.Duration | undefined {
  const millis = typeof text === 'string' ? parseGoDuration(text) ?? -1 : -1;
  if (millis === 0) return Duration.seconds(0);
  const unit = TIME_UNITS.find(([, length]) => millis > 0 && millis % length === 0);
  return unit && Duration[unit[0]](millis / unit[1]);
}

export function stringsFrom(list: Json | undefined): string[] | undefined {
  return Array.isArray(list) && list.every(item => typeof item === 'string') ? list as string[] : undefined;
}

/** The entries of a map whose values are strings. */
export function stringMapFrom(map: Json | undefined): Record<string, string> | undefined {
  return isMap(map) ? Object.fromEntries(Object.entries(map).filter((entry): entry is [string, string] => typeof entry[1] === 'string')) : undefined;
}

/** A list, if every item can be read. */
export function listFrom<T>(list: Json | undefined, read: (item: Json) => T | undefined): T[] | undefined {
  const items = Array.isArray(list) ? list.map(read) : undefined;
  return items?.every(item => item !== undefined) ? items as T[] : undefined;
}

export function selectorFrom(selector: Json | undefined): LabelSelector | undefined {
  if (!isMap(selector)) return undefined;
  const operators = symbolic('LabelOperator', LabelOperator);
  return {
    matchLabels: stringMapFrom(selector.matchLabels),
    matchExpressions: listFrom(selector.matchExpressions, term => {
      const key = stringAt(term, 'key');
      const operator = enumMember(operators, at(term, 'operator'));
      return key !== undefined && operator !== undefined ? { key, operator, values: stringsFrom(at(term, 'values')) } : undefined;
    }),
  };
}
