import { Harm, worstOf } from '../../validation/effect';
import { Severity } from '../../validation/finding';
import { ChangeAction, ChangedValue, PlanReport, PlannedChange } from '../../validation/plan-report';
import { counted } from '../terminal';

/** How much of a long value is shown, and how much of that lies before the first difference. */
const LONGEST_VALUE = 160;
const LEAD = 60;

/** The changes whose worst effect does this harm. */
export function withHarm({ changes }: PlanReport, harm: keyof Harm | undefined): PlannedChange[] {
  return changes.filter(change => worstOf(...change.effects) === harm);
}

export function summaryOf(plan: PlanReport): string {
  const { changes, findings } = plan;
  const counts = Object.values(ChangeAction).map(action => `${changes.filter(change => change.action === action).length} to ${action}`);
  const harms = (['destructive', 'disruptive'] as const).map(harm => ({ harm, count: withHarm(plan, harm).length }));
  const errors = findings.filter(finding => finding.severity === Severity.ERROR).length;
  return [
    changes.length > 0 ? `${counts.join(', ')}.` : 'No changes.',
    ...harms.flatMap(({ harm, count }) => count > 0 ? `${counted(count, `${harm} change`)}.` : []),
    ...errors > 0 ? [`The cluster would refuse this: ${counted(errors, 'error')}.`] : [],
  ].join(' ');
}

/**
 * `1 -> 3`. A long value is cut around the place where the two differ.
 *
 * @param asCode marks up the text of a value
 */
export function transitionOf({ before, after, hidden }: ChangedValue, asCode: (text: string) => string): string {
  if (hidden) return '(secret)';
  const [was = '', is = ''] = [before, after].map((value): string | undefined => JSON.stringify(value));
  let common = 0;
  while (common < was.length && was[common] === is[common]) common++;
  const start = Math.max(was.length, is.length) > LONGEST_VALUE ? Math.max(common - LEAD, 0) : 0;
  const excerpt = (text: string): string => `${start > 0 ? '...' : ''}${text.slice(start, start + LONGEST_VALUE)}${text.length > start + LONGEST_VALUE ? '...' : ''}`;
  return [was, is].map(text => text === '' ? '(none)' : asCode(excerpt(text))).join(' -> ');
}
