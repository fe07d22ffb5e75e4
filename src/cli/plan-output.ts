import { findingLine } from './findings';
import { escapeMarkdown, markdownCode } from './markdown';
import { colour, counted } from './terminal';
import { formatIdentity } from '../manifest/manifest';
import { printable } from '../manifest/printable';
import { Harm, worstOf } from '../validation/effect';
import { Severity } from '../validation/finding';
import { ChangeAction, PlanReport, PlannedChange } from '../validation/plan-report';

const MARKS = {
  [ChangeAction.CREATE]: colour.green('+ create'),
  [ChangeAction.UPDATE]: colour.yellow('~ update'),
  [ChangeAction.DELETE]: colour.red('- delete'),
};

const MARKDOWN_LABELS = { destructive: '**Destructive:**', disruptive: '**Disruptive:**', none: 'Effect:' };

export function planAsText(plan: PlanReport): string[] {
  const changes = plan.changes.flatMap(({ action, object, paths, effects }) => [
    `${MARKS[action]} ${colour.bold(printable(formatIdentity(object)))}`,
    ...paths.map(path => `    ${printable(path)}`),
    ...effects.map(effect => {
      const text = `${printable(effect.message)} [${effect.id}]`;
      if (effect.destructive) return `    ${colour.red(`${colour.bold('DESTRUCTIVE:')} ${text}`)}`;
      return `    ${effect.disruptive ? colour.yellow('disruptive:') : colour.cyan('effect:')} ${text}`;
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
    ['Destructive changes', withHarm(plan, 'destructive').flatMap(changeAsMarkdown)],
    ['Findings', findings],
    ['Disruptive changes', withHarm(plan, 'disruptive').flatMap(changeAsMarkdown)],
    ['Changes', withHarm(plan, undefined).flatMap(changeAsMarkdown)],
  ];
  return ['## Plan', '', summaryOf(plan), ...sections.flatMap(([title, lines]) => lines.length > 0 ? ['', `### ${title}`, '', ...lines] : [])];
}

/** The changes whose worst effect does this harm. */
function withHarm({ changes }: PlanReport, harm: keyof Harm | undefined): PlannedChange[] {
  return changes.filter(change => worstOf(...change.effects) === harm);
}

function changeAsMarkdown({ action, object, paths, effects }: PlannedChange): string[] {
  return [
    `- **${action}** ${markdownCode(formatIdentity(object))}`,
    ...effects.map(effect => `  - ${MARKDOWN_LABELS[worstOf(effect) ?? 'none']} ${escapeMarkdown(effect.message)} (${markdownCode(effect.id)})`),
    ...paths.length > 0 ? [`  - Fields: ${paths.map(markdownCode).join(', ')}`] : [],
  ];
}

function summaryOf(plan: PlanReport): string {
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
