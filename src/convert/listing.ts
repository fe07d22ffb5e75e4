import { Draft, DraftChart } from './draft';
import { Expression, Invocation, PACKAGE, standIn, symbolic, walk } from './expression';
import { Namer, camelCase, chartVariablesOf } from './naming';
import { Printer, comment } from './printer';
import { Source } from './source';
import { invocationOf } from './statement';
import * as core from '../tools/validation';
import { Finding } from '../validation/finding';

const Validation = symbolic('Validation', core.Validation);

const SUPPRESSION_REASON = 'The converted manifest already had this error';
const CHECKS_ADVICE = 'Remove this call once a Cluster states the release, because the call beats the Cluster.';

/** The text of a program. */
export interface Listing {
  readonly text: string;
  /** Each object's share of it. */
  readonly code: ReadonlyMap<Source, string>;
  /** The statements that state the releases, and that make and suppress the objects, in order. */
  readonly invocations: readonly Invocation[];
}

/** @param errors those of the input, each of which gets a suppression */
export function listProgram(draft: Draft, errors: ReadonlyMap<Source, readonly Finding[]>): Listing {
  const lines = new Map<Source, (Invocation | string)[]>();
  for (const [source, statement] of draft.statements) {
    const findings = errors.get(source) ?? [];
    const suppressions = [...new Set(findings.map(finding => finding.rule))].flatMap(rule => [
      ...findings.filter(finding => finding.rule === rule).map(({ path, message, hint }) => comment(`FIXME ${path}: ${message}; ${hint}`)),
      invocationOf(Validation.suppress(statement.variable(), rule, SUPPRESSION_REASON)),
    ]);
    lines.set(source, [statement.creation, ...statement.followUps, ...suppressions]);
  }

  const checks = draft.checks ? [invocationOf(draft.checks)] : [];
  const invocations = [...checks, ...[...lines.values()].flat().filter(line => typeof line !== 'string')];
  const printer = new Printer(nameVariables(draft, invocations));
  const code = new Map([...lines].map(([source, own]) => [source, own.map(line => typeof line === 'string' ? line : printer.statement(line)).join('\n')]));
  const print = (statement: unknown): string => printer.statement(invocationOf(statement));

  // Each chart is declared above its first object.
  const body = [[draft.app, ...draft.cluster ? [draft.cluster] : []].map(print).join('\n')];
  for (const call of checks) body.push(`${comment(CHECKS_ADVICE)}\n${printer.statement(call)}`);
  const declared = new Set<DraftChart>();
  for (const [source, text] of code) {
    const owner = draft.chartOf.get(source)!;
    if (!declared.has(owner)) body.push(draft.charts.length === 1 ? `${body.pop()}\n${print(owner.chart)}` : print(owner.chart));
    declared.add(owner);
    body.push(text);
  }
  body.push(print(draft.app.synth()));
  const imports = ['cdk8s', PACKAGE].map(module => `import { ${[...printer.imports.get(module) ?? []].sort().join(', ')} } from '${module}';`);
  return { text: `${[imports.join('\n'), ...body].join('\n\n')}\n`, code, invocations };
}

/** Only a construct that another line uses gets a variable, so that the program has no unused one. */
function nameVariables(draft: Draft, invocations: readonly Invocation[]): Map<Expression, string> {
  const creations = new Set<Expression>([...draft.statements.values()].map(statement => statement.creation));
  const used = new Set<Expression>();
  const imported = new Set<string>();
  for (const { callee, args } of invocations) {
    walk([standIn(callee), args], expression => {
      if (expression.type === 'name') imported.add(expression.name);
      if (creations.has(expression)) used.add(expression);
      return !creations.has(expression);
    });
  }

  const namer = Namer.forVariables(imported);
  const variables = new Map<Expression, string>([[invocationOf(draft.app), namer.take('app')]]);
  if (draft.cluster) variables.set(invocationOf(draft.cluster), namer.take('cluster'));
  for (const { id, chart } of draft.charts) {
    variables.set(invocationOf(chart), namer.take(...draft.charts.length === 1 ? ['chart'] : chartVariablesOf(id)));
  }
  for (const [source, { creation }] of draft.statements) {
    const id = draft.ids.get(source)!;
    if (used.has(creation)) variables.set(creation, namer.take(camelCase(id), camelCase(`${id} ${source.identity.kind}`) || 'object'));
  }
  return variables;
}
