import { OPENSHIFT } from '../../../manifest/cluster';
import { FieldPath } from '../../../manifest/field-path';
import { Json } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Report, Rule } from '../../../validation/rule';
import { anyOf, didYouMean, quote } from '../../../validation/wording';
import { ProviderKind } from '../provider-kinds';
import { Reading, readingOf } from '../value/reading';
import { asSpelt } from '../value/spelling';

/** Checks a decoded provider value. Its paths are relative to the value, and spelt as the schema spells them. */
export type ValueCheck<V> = (value: V, report: Report, reading: Reading) => void;

/** Runs a check on the value of one provider, if the webhook can decode that value. */
export function onValue<V>(provider: ProviderKind, check: ValueCheck<V>): Rule['check'] {
  return (subject, report, inventory) => {
    const reading = readingOf(subject, inventory);
    if (reading.provider !== provider || !reading.judged) return;
    check(reading.judged as V, (path, message, hint, options) => report(pathTo(reading, path), message, hint, options), reading);
  };
}

/** The place of a decoded field in the manifest. */
export function pathTo({ layout, written }: Reading, path: FieldPath): FieldPath {
  return [...layout.value, ...asSpelt(path, written)];
}

/** For a fault that the webhook refuses only from a release on. Earlier releases admit it and then start no VM, so there it is a warning. */
export function refusedSince(release: string, { subject }: Reading, report: Report): Report {
  return subject.cluster.has(OPENSHIFT, release) ? report : (path, message, hint) => report(path, message, hint, { severity: Severity.WARNING });
}

export function checkRequired(value: string | undefined, path: FieldPath, report: Report, hint: string): void {
  if (!value) report(path, 'is required, and is missing or empty', hint);
}

/** For a field that must hold one of the choices. */
export function checkChoice(value: string | undefined, choices: readonly string[], path: FieldPath, report: Report): void {
  if (value === undefined || !choices.includes(value)) report(path, `must be ${anyOf(choices)}, got ${quote(value)}`, didYouMean(value, choices));
}

/** For a field that may also be absent or empty. */
export function checkOptionalChoice(value: string | undefined, choices: readonly string[], path: FieldPath, report: Report): void {
  if (value) checkChoice(value, choices, path, report);
}

/** An absent number is 0 to the webhook. */
export function checkRange(value: number | undefined, min: number, max: number, path: FieldPath, report: Report): void {
  if ((value ?? 0) < min || (value ?? 0) > max) report(path, `must be from ${min} to ${max}, got ${quote(value)}`, 'use a number in that range');
}

export function checkCount(list: readonly unknown[] | undefined, min: number, max: number, path: FieldPath, report: Report): void {
  const count = list?.length ?? 0;
  if (count < min) report(path, `needs at least ${min} entry, got none`, 'add one');
  if (count > max) report(path, `takes at most ${max === 1 ? '1 entry' : `${max} entries`}, got ${count}`, `remove ${count - max}`);
}

/** For a size below which the webhook doubts that a node will run. */
export function checkEnough(value: number | undefined, least: number, path: FieldPath, report: Report): void {
  if ((value ?? 0) < least) report(path, `a node may not start with less than ${least}, got ${quote(value)}`, `use ${least} or more`);
}

/** The indexes of the items whose key an earlier item has. */
export function repeats<T>(items: readonly T[] | undefined, keyOf: (item: T) => Json): number[] {
  if (!items || items.length < 2) return [];
  const seen = new Set<Json>();
  return items.flatMap((item, index) => seen.size === seen.add(keyOf(item)).size ? [index] : []);
}
