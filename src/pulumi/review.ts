// What a preview says about a chart.
import { Build, Trace } from './build';
import { Secrets } from './secrets';
import { FieldPath, formatPath } from '../manifest/field-path';
import { formatIdentity } from '../manifest/manifest';
import { groupBy } from '../manifest/maps';
import { printable } from '../manifest/printable';
import { Problem } from '../synth/checks';
import { Harm, worstOf } from '../validation/effect';
import { Finding, Severity, formatFinding } from '../validation/finding';
import { PlanReport } from '../validation/plan-report';

/** Lines for Pulumi's log, by level. An error stops the run. */
export type Review = Record<'error' | 'warn' | 'info', string[]>;

export interface Evidence {
  readonly build: Build;
  readonly plan: PlanReport;
  readonly secrets: Secrets;
  /** Undefined if every input is known. */
  readonly unknowns?: Trace;
  readonly failOn?: keyof Harm;
}

export function reviewOf({ build, plan, secrets, unknowns, failOn }: Evidence): Review {
  const review: Review = { error: [], warn: [], info: [...build.verdict.notices] };
  const add = (level: keyof Review, constructPath: string | undefined, text: string): void => {
    review[level].push(printable(secrets.redact(constructPath === undefined ? text : `[${constructPath}] ${text}`)));
  };
  const byConstruct = groupBy(build.objects, ({ document }) => document.constructPath as string | undefined);
  const describe = (finding: Finding): string => {
    const isSecret = byConstruct.get(finding.constructPath)?.some(object => touches(finding, secrets.pathsIn(object)));
    // A message may quote a part of the value, or an encoding of it.
    return formatFinding(isSecret ? { ...finding, message: 'the value is secret', hint: '"cdk8s-platform rules" explains the rule' } : finding);
  };

  const keyOf = ({ construct, finding, text }: Problem): string =>
    JSON.stringify([construct.node.path, finding ? [finding.rule, finding.path, finding.message] : text]);
  const recurring = new Set([...unknowns?.contrast?.verdict.problems ?? [], ...unknowns?.contrast?.verdict.warnings ?? []].map(keyOf));
  const report = (problem: Problem, level: keyof Review): void => {
    const { construct: { node: { path } }, finding } = problem;
    const text = finding ? describe(finding) : problem.text;
    if (!unknowns) return add(level, path, text);
    // A stand-in may be the cause. It is not if other stand-ins give the same words, about a field that none of them is in.
    const unknown = byConstruct.get(path)?.flatMap(object => unknowns.pathsIn(object) ?? [[]]);
    if (recurring.has(keyOf(problem)) && !(finding && touches(finding, unknown ?? []))) add(finding && unknown?.length === 0 ? level : 'warn', path, text);
  };
  const inScope = new Set(build.scope.node.findAll());
  for (const problem of build.verdict.problems) report(problem, 'error');
  for (const warning of build.verdict.warnings.filter(({ construct }) => inScope.has(construct))) report(warning, 'warn');
  for (const object of build.objects) secrets.exposuresIn(object).forEach(text => add('error', object.document.constructPath, text));

  for (const finding of plan.findings) add(finding.severity === Severity.ERROR ? 'error' : 'warn', finding.constructPath, describe(finding));
  for (const { id, message, constructPath } of plan.notices) add('info', constructPath, `${message} [${id}]`);
  for (const { action, object, effects } of plan.changes) {
    for (const effect of effects) {
      const harm = worstOf(effect);
      add(failOn && effect[failOn] ? 'error' : harm ? 'warn' : 'info', undefined,
        `${action} ${formatIdentity(object)}${harm ? ` (${harm})` : ''}: ${effect.message} [${effect.id}]`);
    }
  }
  return review;
}

/** Whether a finding is about one of the fields, about a part of one, or about a map that holds one. */
function touches(finding: Finding, paths: readonly FieldPath[]): boolean {
  const contains = (outer: string, inner: string): boolean => outer === '' || (inner.startsWith(outer) && /^($|[.[])/.test(inner.slice(outer.length)));
  return paths.map(formatPath).some(path => contains(path, finding.path) || contains(finding.path, path));
}
