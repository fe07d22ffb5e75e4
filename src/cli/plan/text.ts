import { changedLinesOf, summaryOf, transitionOf } from './wording';
import { formatIdentity } from '../../manifest/manifest';
import { printable } from '../../manifest/printable';
import { ChangeAction, PlanReport } from '../../validation/plan-report';
import { findingLine } from '../findings';
import { colour } from '../terminal';

const MARKS = {
  [ChangeAction.CREATE]: colour.green('+ create'),
  [ChangeAction.UPDATE]: colour.yellow('~ update'),
  [ChangeAction.DELETE]: colour.red('- delete'),
};

export function planAsText(plan: PlanReport): string[] {
  const changes = plan.changes.flatMap(({ action, object, cluster, file, values, effects }) => [
    `${MARKS[action]} ${colour.bold(printable(formatIdentity(object)))}${printable(`${cluster === undefined ? '' : ` in ${cluster}`} (${file})`)}`,
    ...values.flatMap(value => [`    ${value.path}: ${transitionOf(value, String)}`, ...changedLinesOf(value).map(line => `      ${line}`)].map(printable)),
    ...effects.map(effect => {
      const text = `${printable(effect.message)} [${effect.id}]`;
      if (effect.destructive) return `    ${colour.red(`${colour.bold('DESTRUCTIVE:')} ${text}`)}`;
      return `    ${effect.disruptive ? colour.yellow('disruptive:') : colour.cyan('effect:')} ${text}`;
    }),
  ]);
  return [changes, plan.findings.map(findingLine)].flatMap(lines => lines.length > 0 ? [...lines, ''] : []).concat(summaryOf(plan));
}
