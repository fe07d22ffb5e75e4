import { FORMATS } from './formats';
import { NotChecked, matcherOf } from './matcher';
import { Constraint, Shape, Violation, childOf } from './shape';
import { FieldPath } from '../../manifest/field-path';
import { Json, JsonMap, isMap, jsonEqual } from '../../manifest/json';
import type { Doubt } from '../doubts';

/** Finds the values of a decoded object that break their schema. A value that breaks several constraints gets one violation, for the first. */
export class Checker {
  public readonly violations: Violation[] = [];
  /** The maps that are Kubernetes objects of their own. */
  public readonly embedded: { readonly path: FieldPath; readonly object: JsonMap }[] = [];

  constructor(private readonly doubt: Doubt, private readonly path: (string | number)[] = []) {}

  public check(value: Json, shape: Shape): this {
    const broken = this.brokenConstraint(value, shape);
    if (broken) this.add(broken, value, shape);
    if (value === null || broken === 'type') return this;

    if (Array.isArray(value)) {
      if (shape.items) value.forEach((item, index) => this.checkChild(index, item, shape.items!));
    } else if (typeof value === 'object') {
      this.checkMap(value, shape);
    }
    if (shape.allOf ?? shape.anyOf ?? shape.oneOf ?? shape.not) this.checkBranches(value, shape);
    return this;
  }

  private brokenConstraint(value: Json, shape: Shape): Violation['keyword'] | undefined {
    for (const { keyword, holds } of shape.constraints ??= constraintsOf(shape)) {
      try {
        if (!holds(value)) return keyword;
      } catch (error) {
        if (!(error instanceof NotChecked)) throw error;
        this.doubt([...this.path], 'the pattern', error.message);
      }
    }
    return undefined;
  }

  private checkMap(map: JsonMap, shape: Shape): void {
    for (const field of shape.required ?? []) {
      if (!Object.hasOwn(map, field) || map[field] === undefined) this.add('required', map, shape, { field });
    }
    if (shape['x-kubernetes-embedded-resource']) this.embedded.push({ path: [...this.path], object: map });
    if (!shape.properties && !shape.additionalProperties) return;
    const first = this.violations.length;
    for (const key in map) {
      const child = childOf(shape, key);
      if (child && map[key] !== undefined) this.checkChild(key, map[key], child);
    }
    if (shape.properties && this.violations.length > first + 1) this.sortFrom(first, Object.keys(shape.properties));
  }

  /** Findings come in the schema's order of fields, however the manifest orders them. */
  private sortFrom(first: number, fields: readonly (string | number)[]): void {
    const rank = ({ path }: Violation): number => fields.indexOf(path[this.path.length]);
    for (const violation of this.violations.splice(first).sort((a, b) => rank(a) - rank(b))) this.violations.push(violation);
  }

  private checkChild(step: string | number, value: Json, shape: Shape): void {
    this.path.push(step);
    this.check(value, shape);
    this.path.pop();
  }

  private checkBranches(value: Json, shape: Shape): void {
    let isCertain = true;
    const violationsOf = (branch: Shape): Violation[] => new Checker((...doubt) => {
      isCertain = false;
      this.doubt(...doubt);
    }, this.path).check(value, branch).violations;

    for (const violation of shape.allOf?.flatMap(violationsOf) ?? []) this.violations.push({ ...violation, decidedAt: [...this.path] });
    for (const keyword of ['anyOf', 'oneOf'] as const) {
      const branches = shape[keyword]?.map(violationsOf) ?? [];
      const met = branches.filter(violations => violations.length === 0).length;
      if (met === 0 ? branches.length > 0 : keyword === 'oneOf' && met > 1 && isCertain) this.add(keyword, value, shape, { branches });
    }
    if (shape.not && violationsOf(shape.not).length === 0 && isCertain) this.add('not', value, shape);
  }

  private add(keyword: Violation['keyword'], value: Json, shape: Shape, details?: Partial<Violation>): void {
    this.violations.push({ keyword, path: [...this.path], value, shape, ...details });
  }
}

/** The constraints that a node states, in the order in which they are tried. Each passes a value of a type that it is not about. */
function constraintsOf(shape: Shape): Constraint[] {
  const constraints: Constraint[] = [];
  const add = (keyword: Constraint['keyword'], holds: Constraint['holds']): unknown => constraints.push({ keyword, holds });
  const { type, nullable, enum: choices, minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf, pattern } = shape;

  const hasType = shape['x-kubernetes-int-or-string'] ? isIntOrString : type && TYPES[type];
  if (hasType) add('type', nullable ? value => value === null || hasType(value) : hasType);
  // The server finds no null in an enum, even where the enum lists it.
  if (choices?.length) add('enum', value => value !== null && choices.some(choice => jsonEqual(choice, value)));
  if (maximum !== undefined) add('maximum', value => typeof value !== 'number' || (exclusiveMaximum ? value < maximum : value <= maximum));
  if (minimum !== undefined) add('minimum', value => typeof value !== 'number' || (exclusiveMinimum ? value > minimum : value >= minimum));
  if (multipleOf !== undefined) add('multipleOf', value => typeof value !== 'number' || isMultiple(value, multipleOf));
  for (const [unit, sizeOf] of SIZES) {
    const [most, least] = [shape[`max${unit}`], shape[`min${unit}`]];
    if (most !== undefined) add(`max${unit}`, value => (sizeOf(value) ?? most) <= most);
    if (least !== undefined) add(`min${unit}`, value => (sizeOf(value) ?? least) >= least);
  }
  if (pattern) {
    const matches = matcherOf(pattern);
    add('pattern', value => typeof value !== 'string' || matches(value));
  }
  if (shape.format) {
    const format = FORMATS[shape.format];
    add('format', value => value === null || (format.type !== 'any' && typeof value !== format.type) || format.validate(value as never));
  }
  return constraints;
}

export const TYPES: Record<NonNullable<Shape['type']>, Constraint['holds']> = {
  object: isMap,
  array: Array.isArray,
  string: value => typeof value === 'string',
  integer: Number.isInteger,
  number: value => typeof value === 'number',
  boolean: value => typeof value === 'boolean',
};

const SIZES: readonly ['Length' | 'Items' | 'Properties', (value: Json) => number | undefined][] = [
  ['Length', value => typeof value === 'string' ? value.length - (value.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0) : undefined],
  ['Items', value => Array.isArray(value) ? value.length : undefined],
  ['Properties', value => isMap(value) ? Object.keys(value).length : undefined],
];

function isIntOrString(value: Json): boolean {
  return typeof value === 'string' || Number.isInteger(value);
}

/** The server allows for rounding. For a whole number, it cuts off the factor's fraction. */
function isMultiple(value: number, factor: number): boolean {
  const times = value / factor;
  const tolerance = Number.isInteger(value) && Number.isInteger(factor) ? 0 : 2e-9 * Math.abs(times);
  return Math.abs(times - Math.round(times)) <= tolerance || value % Math.trunc(factor) === 0;
}
