import { Json, JsonMap, isMap, setKey } from '../manifest/json';

/**
 * Code as data, so that one value can be both printed and run.
 *
 * Arguments are plain values, in which a stand-in (see `symbolic`) may appear at any depth.
 */
export type Expression =
  | { readonly type: 'name'; readonly name: string; readonly module?: string; readonly value: unknown }
  | { readonly type: 'member'; readonly object: Expression; readonly key: string }
  | Invocation
  | Optional;

export interface Invocation {
  readonly type: 'call' | 'new';
  readonly callee: Expression;
  readonly args: unknown[];
}

/** A value that stays in the program only if it makes a difference. */
export interface Optional {
  readonly type: 'optional';
  readonly value: unknown;
  dropped: boolean;
}

export const PACKAGE = 'cdk8s-platform';

const EXPRESSIONS = new WeakMap<object, Expression>();

/**
 * A stand-in for an import of the generated program. It has the type of the real thing, and records what is done with it:
 * `new machineapi.MachineSet(scope, id, { ... })` builds that expression instead of a construct.
 *
 * So the compiler checks a converter exactly as it will check the converter's output.
 */
export function symbolic<T extends object>(name: string, value: T, module: string = PACKAGE): T {
  return standIn({ type: 'name', name, module, value });
}

/**
 * Marks a prop that may be the construct's default. It is left out unless the manifest comes out closer to the input with it.
 * Marks may nest, and each costs one trial render.
 */
export function optional<T>(value: T): T | undefined {
  return value === undefined ? undefined : standIn({ type: 'optional', value, dropped: false });
}

/** The member of a symbolic enum that has this value, if one has. */
export function enumMember<E extends object>(enumeration: E, value: unknown): E[keyof E] | undefined {
  const [key] = Object.entries(evaluate(enumeration, new Map()) as object).find(([, member]) => member === value) ?? [];
  return key === undefined ? undefined : enumeration[key as keyof E];
}

export function standIn<T>(expression: Expression): T {
  const proxy = new Proxy(function () {}, {
    get: (_target, key) => typeof key === 'string' ? standIn({ type: 'member', object: expression, key }) : undefined,
    apply: (_target, _this, args) => standIn({ type: 'call', callee: expression, args }),
    construct: (_target, args) => standIn<object>({ type: 'new', callee: expression, args }),
  });
  EXPRESSIONS.set(proxy, expression);
  return proxy as T;
}

/** The expression behind a stand-in, and undefined for a plain value. */
export function expressionOf(value: unknown): Expression | undefined {
  return typeof value === 'function' ? EXPRESSIONS.get(value) : undefined;
}

/** A value without its optional mark: undefined once the mark is dropped. */
export function settled(value: unknown): unknown {
  const expression = expressionOf(value);
  if (expression?.type !== 'optional') return value;
  return expression.dropped ? undefined : settled(expression.value);
}

/** How many entries a list or a map may have before they count as alike. No construct has this many props. */
const FEW = 48;

/**
 * Visits the expressions in a value, outermost first. It enters one only if `visit` returns true.
 *
 * @param visit also gets the keys that lead to the expression. All entries of a long list or a large map have the same key.
 */
export function walk(value: unknown, visit: (expression: Expression, place: string) => boolean, place: string = ''): void {
  const enter = (expression: Expression): void => {
    if (!visit(expression, place)) return;
    if (expression.type === 'member') {
      enter(expression.object);
    } else if (expression.type === 'optional') {
      if (!expression.dropped) walk(expression.value, visit, `${place}?`);
    } else if (expression.type !== 'name') {
      enter(expression.callee);
      walk(expression.args, visit, place);
    }
  };
  const expression = expressionOf(value);
  if (expression) {
    enter(expression);
  } else if (typeof value === 'object' && value !== null) {
    const entries = Object.entries(value);
    for (const [key, child] of entries) walk(child, visit, `${place}.${entries.length > FEW ? '*' : key}`);
  }
}

/**
 * Runs the code in a value.
 *
 * @param results what each invocation gave. One that is in here is not run again, as with a variable.
 * @param onResult called after each invocation that did run
 */
export function evaluate(value: unknown, results: Map<Expression, unknown>, onResult?: (invocation: Invocation) => void): unknown {
  const ofValue = (item: unknown): unknown => {
    const expression = expressionOf(item);
    if (expression) return ofExpression(expression);
    if (Array.isArray(item)) return item.map(ofValue);
    if (!isMap(item)) return item;
    const map: JsonMap = {};
    for (const key of Object.keys(item)) {
      const child = ofValue(item[key]);
      if (child !== undefined) setKey(map, key, child as Json);
    }
    return map;
  };

  const ofExpression = (expression: Expression): unknown => {
    if (expression.type === 'name') return expression.value;
    if (expression.type === 'optional') return expression.dropped ? undefined : ofValue(expression.value);
    if (expression.type === 'member') return Reflect.get(ofExpression(expression.object) as object, expression.key);
    if (!results.has(expression)) {
      const { callee } = expression;
      const receiver = callee.type === 'member' ? ofExpression(callee.object) : undefined;
      const target = ofExpression(callee) as (...args: unknown[]) => unknown;
      const args = expression.args.map(ofValue);
      results.set(expression, expression.type === 'new' ? Reflect.construct(target, args) : target.apply(receiver, args));
      onResult?.(expression);
    }
    return results.get(expression);
  };

  return ofValue(value);
}
