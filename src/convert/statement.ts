import * as cdk8s from 'cdk8s';
import { IConstruct } from 'constructs';
import { Expression, Invocation, evaluate, expressionOf, standIn, symbolic } from './expression';
import { Manifest } from '../manifest/manifest';

export const JsonPatch = symbolic('JsonPatch', cdk8s.JsonPatch, 'cdk8s');

/** The code for one object of the input. */
export class Statement {
  public readonly creation: Invocation;
  /** Calls on the construct that follow its creation. */
  public readonly followUps: Invocation[] = [];
  /** Whether it took `overrides` or a patch to get the input back. */
  public mended = false;

  /**
   * @param construct a stand-in for the call that makes the construct
   * @param isL2 false for a plain ApiObject
   */
  constructor(construct: unknown, public readonly isL2: boolean) {
    this.creation = invocationOf(construct);
  }

  /** The construct, to use in other expressions. */
  public variable<T>(): T {
    return standIn(this.creation);
  }
}

/** One run of some of a program's statements, in an app of its own. What they refer to runs on demand. */
export class Execution {
  private readonly results = new Map<Expression, unknown>();

  /** @param statements the settled statements, by their creation */
  constructor(private readonly statements: ReadonlyMap<Expression, Statement>) {}

  public value<T>(code: T): T {
    return evaluate(code, this.results, invocation => {
      for (const followUp of this.statements.get(invocation)?.followUps ?? []) this.value(standIn(followUp));
    }) as T;
  }

  public run(statement: Statement): IConstruct {
    const construct = this.value(statement.variable<IConstruct>());
    for (const followUp of statement.followUps) this.value(standIn(followUp));
    return construct;
  }

  /** What a statement gives. It throws what the construct throws, and if there is more than one object. */
  public render(statement: Statement): Manifest {
    const objects = this.run(statement).node.findAll().filter(cdk8s.ApiObject.isApiObject);
    if (objects.length !== 1) throw new Error(`the construct makes ${objects.length} objects`);
    return objects[0].toJson();
  }
}

export function invocationOf(code: unknown): Invocation {
  const expression = expressionOf(code);
  if (expression?.type !== 'call' && expression?.type !== 'new') throw new Error('a statement must be a call on a symbolic value');
  return expression;
}
