import { findingLine } from './findings';
import { escapeMarkdown, markdownCode } from './markdown';
import { colour, counted } from './terminal';
import { formatIdentity } from '../manifest/manifest';
import { printable } from '../manifest/printable';
import { Severity } from '../validation/finding';
import { ChangeAction, PlanReport, PlannedChange } from '../validation/plan-report';

const MARKS = {
  [ChangeAction.CREATE]: colour.green('+ create'),
  [ChangeAction.UPDATE]: colour.yellow('~ update'),
  [ChangeAction.DELETE]: colour.red('- delete'),
};

export function planAsText(plan: PlanReport): string[] {
  const changes = plan.changes.flatMap(({ action, object, paths, effects }) => [
    `${MARKS[action]} ${colour.bold(printable(formatIdentity(object)))}`,
    ...paths.map(path => `    ${printable(path)}`),
    ...effects.map(({ id, destructive, message }) => {
      const text = `${printable(message)} [${id}]`;
      return `    ${destructive ? colour.red(`${colour.bold('DESTRUCTIVE:')} ${text}`) : `${colour.cyan('effect:')} ${text}`}`;
    }),
  ]);
  return [changes, plan.findings.map(findingLine)].flatMap(lines => lines.length > 0 ? [...lines, ''] : []).concat(summaryOf(plan));
}

/** For a pull-request comment. The destructive changes come first, where a reviewer cannot miss them. */
export function planAsMarkdown(plan: PlanReport): string[] {
  const findings = plan.findings.map(({ severity, file, line, object, path, message, hint, rule }) => {
    const place = [`${file}:${line}`, formatIdentity(object), path].filter(Boolean).map(markdownCode).join(' ');
    return `- **${severity}** ${place}: ${escapeMarkdown(`${message}; ${hint}`)} (${markdownCode(rule)})`;
  });
  const sections: [string, string[]][] = [
    ['Destructive changes', plan.changes.filter(isDestructive).flatMap(changeAsMarkdown)],
    ['Findings', findings],
    ['Changes', plan.changes.filter(change => !isDestructive(change)).flatMap(changeAsMarkdown)],
  ];
  return ['## Plan', '', summaryOf(plan), ...sections.flatMap(([title, lines]) => lines.length > 0 ? ['', `### ${title}`, '', ...lines] : [])];
}

export function isDestructive(change: PlannedChange): boolean {
  return change.effects.some(effect => effect.destructive);
}

function changeAsMarkdown({ action, object, paths, effects }: PlannedChange): string[] {
  return [
    `- **${action}** ${markdownCode(formatIdentity(object))}`,
    ...effects.map(({ id, destructive, message }) => `  - ${destructive ? '**Destructive:**' : 'Effect:'} ${escapeMarkdown(message)} (${markdownCode(id)})`),
    ...paths.length > 0 ? [`  - Fields: ${paths.map(markdownCode).join(', ')}`] : [],
  ];
}

function summaryOf({ changes, findings }: PlanReport): string {
  const counts = Object.values(ChangeAction).map(action => `${changes.filter(change => change.action === action).length} to ${action}`);
  const destructive = changes.filter(isDestructive).length;
  const errors = findings.filter(finding => finding.severity === Severity.ERROR).length;
  return [
    changes.length > 0 ? `${counts.join(', ')}.` : 'No changes.',
    ...destructive > 0 ? [`${counted(destructive, 'destructive change')}.`] : [],
    ...errors > 0 ? [`The cluster would refuse this: ${counted(errors, 'error')}.`] : [],
  ].join(' ');
}
