// The `x-kubernetes-validations` of a CRD, as apiextensions-apiserver's pkg/apiserver/schema/cel evaluates them.
import { Expression, oneLine } from './expression';
import { cel } from './library';
import { Converter, Failure, Work } from './values';
import { isExport } from '../../manifest/cluster-fields';
import { FieldPath } from '../../manifest/field-path';
import { Json, JsonMap, at, isMap, mapAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';
import { groupBy } from '../../manifest/maps';
import type { Doubt } from '../doubts';
import { Fault, fault } from '../rule';
import { keyOf } from '../schema/keyed-lists';
import { CelRule } from '../schema/node';
import type { Ratchet } from '../schema/ratchet';
import { celRule } from '../schema/rules';
import { Schema, Shape, childOf } from '../schema/shape';

interface Request {
  readonly object: Manifest;
  readonly stored?: Manifest;
  readonly ratchet?: Ratchet;
}

const expressions = new WeakMap<CelRule, Expression>();

/** Adds a fault for each rule that a value breaks. A rule is parsed when it first has a value to judge. */
export function checkRules(schema: Schema, request: Request, faults: Fault[], doubt: Doubt): void {
  new RuleRun(schema, request, faults, doubt).run();
}

/** An object as admission sees it. The server has by then made a name from `generateName`. */
export function withName(object: Manifest): Manifest {
  const metadata = mapAt(object, 'metadata');
  if (metadata?.name || typeof metadata?.generateName !== 'string') return object;
  return { ...object, metadata: { ...metadata, name: `${metadata.generateName.slice(0, 58)}xxxxx` } };
}

class RuleRun {
  private readonly work = new Work(true);
  private readonly converter = new Converter();
  /** The server would convert the stored object with a webhook, so its old values are unknown. */
  private readonly isOldUnknown: boolean;
  /** The object exists, so its controller may have written a status, which the manifest last applied does not show. */
  private readonly isStatusUnknown: boolean;

  constructor(private readonly schema: Schema, private readonly request: Request, private readonly faults: Fault[], private readonly doubt: Doubt) {
    this.isOldUnknown = request.stored !== undefined && request.stored.apiVersion !== request.object.apiVersion;
    this.isStatusUnknown = schema.dropsStatus && request.stored !== undefined && request.stored.status === undefined && !isExport(request.stored);
  }

  public run(): void {
    this.visit(withName(this.request.object), this.request.stored, this.schema.shape, this.schema.shape, []);
  }

  /** @param typing the shape that gives the value its type, which differs from `shape` inside an `allOf` */
  private visit(value: Json | undefined, old: Json | undefined, shape: Shape | undefined, typing: Shape | undefined, path: FieldPath): void {
    if (value === undefined || value === null || !shape?.hasRules) return;
    for (const rule of shape['x-kubernetes-validations'] ?? []) this.judge(rule, value, old ?? undefined, typing, path);
    for (const branch of shape.allOf ?? []) this.visit(value, old, branch, typing, path);

    if (Array.isArray(value) && shape.items?.hasRules) {
      // Only an item of a keyed list has an old value.
      const candidates = typing?.['x-kubernetes-list-map-keys'] && Array.isArray(old) ? old : [];
      const olds = groupBy(candidates, item => keyOf(item, typing!));
      const oldOf = (item: Json): Json | undefined => olds.size > 0 ? olds.get(keyOf(item, typing!))?.[0] : undefined;
      value.forEach((item, index) => this.visit(item, oldOf(item), shape.items, typing?.items, [...path, index]));
    } else if (isMap(value)) {
      this.visitFields(value, old, shape, typing, path);
    }
  }

  private visitFields(map: JsonMap, old: Json | undefined, shape: Shape, typing: Shape | undefined, path: FieldPath): void {
    for (const key in map) {
      if (path.length === 0 && key === 'status' && this.schema.dropsStatus) continue;
      this.visit(map[key], at(old, key), childOf(shape, key), childOf(typing, key), [...path, key]);
    }
  }

  private judge(rule: CelRule, value: Json, old: Json | undefined, typing: Shape | undefined, path: FieldPath): void {
    if (!expressions.has(rule)) expressions.set(rule, new Expression(rule.rule));
    const expression = expressions.get(rule)!;
    const title = `the rule \`${oneLine(rule.rule)}\``;
    const isTransition = expression.mentions('oldSelf');
    if (isTransition && this.isOldUnknown) return this.doubt(path, title, 'the previous object has another version, which only the cluster can convert');
    if (isTransition && old === undefined && !rule.optionalOldSelf) return;

    const variables = new Map([['self', this.converter.valueOf(value, typing)]]);
    const oldSelf = isTransition && old !== undefined ? this.converter.valueOf(old, typing) : undefined;
    if (isTransition) variables.set('oldSelf', rule.optionalOldSelf ? cel.Optional.of(oldSelf) : oldSelf);
    const result = expression.test(variables, this.work);

    if (result !== true && path.length === 0 && this.isStatusUnknown && /\b(?:self|oldSelf)\.\??status\b/.test(rule.rule)) {
      this.doubt(path, title, 'it reads the status, which only an export from the cluster shows');
    } else if (result instanceof Failure) {
      this.faults.push(fault(celRule, path, `the CRD's rule cannot be evaluated: ${result.message}`, rule.message?.trim() || `meet ${title}`));
    } else if (result instanceof Error) {
      this.doubt(path, title, result.message);
    } else if (!result && (isTransition || !this.request.ratchet?.isUnchanged(path))) {
      const computed = rule.messageExpression ? new Expression(rule.messageExpression).message(variables, this.work) : undefined;
      const message = computed ?? (rule.message?.trim() || 'breaks a rule of its CRD');
      this.faults.push(fault(celRule, [...path, ...stepsOf(rule.fieldPath)], message, `meet ${title}`));
    }
  }
}

/** The steps of a rule's `fieldPath`, such as `.labels['a.b']`. */
function stepsOf(fieldPath: string | undefined): string[] {
  return [...(fieldPath ?? '').matchAll(/\.([^.[\]]+)|\['((?:[^'\\]|\\.)*)'\]/g)].map(([, name, quoted]) => name ?? quoted.replace(/\\(.)/g, '$1'));
}
