import { Filter, Slice, Step } from './jsonpath-parser';
import { FieldPath } from '../../manifest/field-path';
import { Json, at, isMap } from '../../manifest/json';

/** Unions and descents multiply, so a short path can visit more values than any workload has. */
export const MAX_VISITS = 100_000;

/** What a path selects. */
export interface Selection {
  readonly matches: readonly { readonly path: FieldPath; readonly value: Json }[];
  /** Whether the order of the matches depends on Go's random order of map keys. */
  readonly unordered: boolean;
}

interface Node {
  readonly value: Json;
  readonly parent?: Node;
  readonly key?: string | number;
  /** It was reached by walking all keys of a map. */
  readonly shuffled?: boolean;
  /** It is a literal such as `1.0`, which Go does not compare with an integer. */
  readonly float?: boolean;
}

/** A step that fails still returns nodes. An existence test looks only at the nodes, and ignores the failure. */
interface Outcome {
  readonly nodes: readonly Node[];
  readonly failed?: boolean;
}

class TooManyVisits extends Error {
}

/**
 * Evaluates a path as client-go does. The controller takes any error to mean that nothing matches.
 *
 * @returns undefined if the path visits more than `MAX_VISITS` values
 */
export function select(steps: readonly Step[], root: Json): Selection | undefined {
  try {
    const { nodes, failed } = new Walk().run(steps, [{ value: root }]);
    if (failed) return { matches: [], unordered: false };
    return { matches: nodes.map(node => ({ path: pathOf(node), value: node.value })), unordered: isUnordered(nodes) };
  } catch (error) {
    if (error instanceof TooManyVisits) return undefined;
    throw error;
  }
}

class Walk {
  private visits = 0;

  public run(steps: readonly Step[], input: readonly Node[]): Outcome {
    let outcome: Outcome = { nodes: input };
    for (const step of steps) {
      outcome = this.apply(step, outcome.nodes);
      if (outcome.failed) break;
    }
    return outcome;
  }

  private apply(step: Step, input: readonly Node[]): Outcome {
    switch (step.type) {
      case 'field': {
        const nodes = input.flatMap(node => at(node.value, step.name) === undefined ? [] : [this.child(node, step.name)]);
        return { nodes, failed: input.length > 0 && nodes.length === 0 };
      }
      case 'word':
        return { nodes: input, failed: true };
      case 'literal': {
        const literal = { value: step.value, float: step.float };
        return { nodes: typeof step.value === 'string' ? [literal] : input.map(() => literal) };
      }
      case 'wildcard':
        return { nodes: input.flatMap(node => this.children(node)) };
      case 'descent':
        return { nodes: this.descend(input) };
      case 'union': {
        const parts = step.parts.map(part => this.run(part, input));
        return parts.some(part => part.failed) ? { nodes: input, failed: true } : { nodes: parts.flatMap(part => part.nodes) };
      }
      case 'slice':
        return this.slice(step, input);
      case 'filter':
        return this.filter(step, input);
    }
  }

  /** Every value at or below the input that holds something, parents first. */
  private descend(input: readonly Node[]): Node[] {
    const nodes: Node[] = [];
    const pending = [...input].reverse();
    for (let node; (node = pending.pop());) {
      const children = typeof node.value === 'string' ? [] : this.children(node);
      if (children.length > 0 || (typeof node.value === 'string' && node.value !== '')) nodes.push(node);
      for (const child of children.reverse()) pending.push(child);
    }
    return nodes;
  }

  private slice({ start, end, stride }: Slice, input: readonly Node[]): Outcome {
    const nodes: Node[] = [];
    for (const node of input) {
      if (node.value === null) continue;
      if (!Array.isArray(node.value)) return { nodes: input, failed: true };
      const { length } = node.value;
      const from = start < 0 ? start + length : start;
      const to = end === 'next' ? from + 1 : end === undefined ? length : end < 0 ? end + length : end;
      // Upstream returns here, so the lists after an empty one are lost.
      if (from === to) break;
      if (from < 0 || to > length || from > to || stride <= 0) return { nodes: input, failed: true };
      for (let index = from; index < to; index += stride) nodes.push(this.child(node, index));
    }
    return { nodes };
  }

  private filter(filter: Filter, input: readonly Node[]): Outcome {
    const nodes: Node[] = [];
    for (const node of input) {
      if (!Array.isArray(node.value)) return { nodes: input, failed: true };
      for (const item of this.children(node)) {
        const passed = this.passes(filter, item);
        if (passed === undefined) return { nodes: input, failed: true };
        if (passed) nodes.push(item);
      }
    }
    return { nodes };
  }

  /** Undefined for an error. */
  private passes({ left, comparison }: Filter, item: Node): boolean | undefined {
    if (!comparison) return this.run(left, [item]).nodes.length > 0;
    const operands: Node[] = [];
    for (const side of [left, comparison.right]) {
      const { nodes, failed } = this.run(side, [item]);
      if (failed || nodes.length > 1) return undefined;
      if (nodes.length === 0) return false;
      operands.push(nodes[0]);
    }
    return compare(operands[0], comparison.operator, operands[1]);
  }

  private children(node: Node): Node[] {
    const { value } = node;
    if (Array.isArray(value)) return value.map((_, index) => this.child(node, index));
    if (isMap(value)) return Object.keys(value).filter(key => value[key] !== undefined).map(key => ({ ...this.child(node, key), shuffled: true }));
    // Go walks a string as its bytes.
    return typeof value === 'string' ? [...Buffer.from(value)].map(byte => this.visit({ value: byte, parent: node })) : [];
  }

  private child(parent: Node, key: string | number): Node {
    return this.visit({ value: at(parent.value, key) ?? null, parent, key });
  }

  private visit(node: Node): Node {
    if (++this.visits > MAX_VISITS) throw new TooManyVisits();
    return node;
  }
}

/** Undefined where Go's templates refuse: different types, a map, a list, null, ordered booleans or an unknown operator. */
function compare(left: Node, operator: string, right: Node): boolean | undefined {
  const [a, b] = [left.value, right.value];
  if (typeof a === 'object' || typeof b === 'object' || typeof a !== typeof b || isFloat(left) !== isFloat(right)) return undefined;
  if (operator === '==') return a === b;
  if (operator === '!=') return a !== b;
  if (typeof a === 'boolean') return undefined;
  return ({ '<': a < b, '<=': a <= b, '>': a > b, '>=': a >= b } as Record<string, boolean | undefined>)[operator];
}

function isFloat({ value, float }: Node): boolean {
  return typeof value === 'number' && (float === true || !Number.isInteger(value));
}

function pathOf(match: Node): FieldPath {
  const path: (string | number)[] = [];
  for (let node: Node | undefined = match; node; node = node.parent) {
    if (node.key !== undefined) path.push(node.key);
  }
  return path.reverse();
}

function isUnordered(matches: readonly Node[]): boolean {
  const keyTaken = new Map<Node | undefined, Node['key']>();
  for (const match of matches) {
    for (let node: Node | undefined = match; node; node = node.parent) {
      if (!node.shuffled) continue;
      if ((keyTaken.get(node.parent) ?? node.key) !== node.key) return true;
      keyTaken.set(node.parent, node.key);
    }
  }
  return false;
}
