import { FieldPath } from '../../../manifest/field-path';
import { Json } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Report, Rule, RuleInfo } from '../../../validation/rule';
import { anyOf, didYouMean, quote } from '../../../validation/wording';
import { MACHINE_KINDS } from '../machine-spec';
import { ProviderKind } from '../provider-kinds';
import { MACHINE_WEBHOOK } from '../sources';
import { Reading, readingOf } from '../value/reading';
import { asSpelt } from '../value/spelling';

/** A rule about one provider's value. */
export interface ProviderRule<V> extends Omit<RuleInfo, 'source'> {
  /** The Machine webhook, unless stated. */
  readonly source?: string;
  /** The value is decoded, so it holds to the provider's schema. Paths are relative to it, in the schema's spelling. */
  check(value: V, report: Report, reading: Reading): void;
}

/** Makes rules that run on the decoded values of one provider, in all three kinds that have one. */
export function forProvider<V>(provider: ProviderKind, rules: readonly ProviderRule<V>[]): Rule[] {
  return rules.map(rule => ({
    source: MACHINE_WEBHOOK,
    ...rule,
    kinds: MACHINE_KINDS,
    check(subject, report, inventory): void {
      const reading = readingOf(subject, inventory);
      if (reading.provider === provider && reading.judged) rule.check(reading.judged as V, fromWebhook(rule, reading, report), reading);
    },
  }));
}

/** A control plane's webhook passes on only the refusals of the Machine webhook. */
function fromWebhook({ severity }: Pick<RuleInfo, 'severity'>, reading: Reading, report: Report): Report {
  return (path, message, hint, options) => {
    if (!reading.isControlPlane || (options?.severity ?? severity) === Severity.ERROR) report(pathTo(reading, path), message, hint, options);
  };
}

/** The place of a decoded field in the manifest. */
export function pathTo({ layout, written }: Reading, path: FieldPath): FieldPath {
  return [...layout.value, ...asSpelt(path, written)];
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
