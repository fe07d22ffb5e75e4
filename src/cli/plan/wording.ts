import { Harm, worstOf } from '../../validation/effect';
import { Severity } from '../../validation/finding';
import { ChangeAction, ChangedValue, PlanReport, PlannedChange } from '../../validation/plan-report';
import { counted } from '../terminal';

/** How much of a long value is shown, and how much of that lies before the first difference. */
const LONGEST_VALUE = 160;
const LEAD = 60;
const MOST_LINES = 40;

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
export function transitionOf({ before, after, hidden, linesOf }: ChangedValue, asCode: (text: string) => string): string {
  if (hidden) return '(secret)';
  if (linesOf !== undefined) return `${before === undefined && after === undefined ? 'no changed line in' : 'the lines of'} ${asCode(linesOf)}`;
  const [was = '', is = ''] = [before, after].map((value): string | undefined => JSON.stringify(value));
  let common = 0;
  while (common < was.length && was[common] === is[common]) common++;
  const start = Math.max(was.length, is.length) > LONGEST_VALUE ? Math.max(common - LEAD, 0) : 0;
  const excerpt = (text: string): string => `${start > 0 ? '...' : ''}${text.slice(start, start + LONGEST_VALUE)}${text.length > start + LONGEST_VALUE ? '...' : ''}`;
  return [was, is].map(text => text === '' ? '(none)' : asCode(excerpt(text))).join(' -> ');
}

/** The changed lines of a file or a unit, each after `- ` or `+ `. Any other value has none. */
export function changedLinesOf({ before, after, linesOf }: ChangedValue): string[] {
  const marked = (text: unknown, mark: string): string[] => {
    const lines = linesOf !== undefined && typeof text === 'string' ? text.split('\n') : [];
    const rest = lines.length > MOST_LINES ? [`... and ${counted(lines.length - MOST_LINES, 'more line')}`] : [];
    return [...lines.slice(0, MOST_LINES).map(line => line.length > LONGEST_VALUE ? `${line.slice(0, LONGEST_VALUE)}...` : line), ...rest]
      .map(line => `${mark} ${line}`);
  };
  return [...marked(before, '-'), ...marked(after, '+')];
}
