import { differences, distance } from './differences';
import { Expression, Optional, expressionOf, walk } from './expression';
import { Statement } from './statement';
import { at, isMap, jsonEqual } from '../manifest/json';
import { Manifest } from '../manifest/manifest';
import { append } from '../manifest/maps';

/** Tries out the statement that is being fitted. */
export interface Trial {
  /** Which marks were dropped from the last statement of each shape. */
  readonly precedents: Map<string, readonly boolean[]>;
  /** Undefined if the construct throws. */
  render(statement: Statement): Manifest | undefined;
  /** Whether an expression is another object's construct, which is settled and must stay as it is. */
  isVariable(expression: Expression): boolean;
}

/** Leaves out the optional values that make no difference. Each try costs a render, so the answer for a like object is tried first. */
export function dropOptionals(statement: Statement, wanted: Manifest, trial: Trial): void {
  const marks: Optional[] = [];
  walkMarks(statement, trial, mark => marks.push(mark));
  const shape = `${wanted.kind} ${marks.length} ${JSON.stringify(wanted, (_, value) => typeof value === 'object' ? value : Boolean(value))}`;
  const precedent = trial.precedents.get(shape);
  const whole = trial.render(statement);

  if (whole && precedent) {
    marks.forEach((mark, index) => { mark.dropped = precedent[index]; });
    const rendered = trial.render(statement);
    if (rendered && differences(rendered, wanted).every(({ path, actual }) => jsonEqual(actual, at(whole, ...path)))) {
      dropOneByOne(statement, wanted, trial, rendered);
      // If more could go, the objects are not alike, and starting afresh may give shorter code.
      if (marks.every((mark, index) => mark.dropped === precedent[index])) return;
    }
    marks.forEach(mark => { mark.dropped = false; });
  }
  dropOneByOne(statement, wanted, trial, whole);
  trial.precedents.set(shape, marks.map(mark => mark.dropped));
}

/** Greedy, outermost mark first, and again until nothing more goes: leaving one prop out can make another needless. */
function dropOneByOne(statement: Statement, wanted: Manifest, trial: Trial, start: Manifest | undefined): void {
  const measure = (rendered: Manifest | undefined): number => rendered ? distance(rendered, wanted) : Infinity;
  let best = measure(start);
  /** The marks that were tried since the last one went. */
  const needed = new Set<Optional>();
  const groups = groupsOf(statement, trial);

  for (let again = true; again;) {
    again = false;
    walkMarks(statement, trial, mark => {
      if (needed.has(mark)) return;
      const group = groups.get(mark)!;
      for (const member of group) member.dropped = true;
      const without = measure(trial.render(statement));
      if (without <= best && without < Infinity) {
        best = without;
        again = true;
        needed.clear();
      } else {
        for (const member of group) {
          member.dropped = false;
          needed.add(member);
        }
      }
    });
  }
}

/** The marks that go or stay together with each mark. Like entries of a long list or a large map do, or each would cost a render of them all. */
function groupsOf(statement: Statement, trial: Trial): Map<Optional, Optional[]> {
  const shapeOf = (value: unknown): unknown => {
    const expression = expressionOf(value);
    if (expression) return expression.type === 'optional' ? shapeOf(expression.value) : true;
    return isMap(value) ? Object.entries(value).map(([key, child]) => [key, shapeOf(child)]) : Boolean(value);
  };
  const groups = new Map<string, Optional[]>();
  walkMarks(statement, trial, (mark, place) => append(groups, `${place} ${JSON.stringify(shapeOf(mark.value))}`, mark));
  return new Map([...groups.values()].flatMap(group => group.map(mark => [mark, group])));
}

/** Visits the statement's own marks that are not dropped. */
function walkMarks(statement: Statement, trial: Trial, visit: (mark: Optional, place: string) => void): void {
  walk([statement.creation.args, statement.followUps.map(followUp => followUp.args)], (expression, place) => {
    if (expression.type === 'optional' && !expression.dropped) visit(expression, place);
    return expression !== statement.creation && !trial.isVariable(expression);
  });
}
