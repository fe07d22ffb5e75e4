import { ApiObject, App, IResolver, ImplicitTokenResolver, LazyResolver, NumberStringUnionResolver, ResolutionContext } from 'cdk8s';
import { formatPath } from '../manifest/field-path';
import { Json, JsonMap, setKey } from '../manifest/json';

/** What `Lazy.any` returns. It is recognised by its shape, so that one from a second copy of cdk8s works too. */
export interface LazyValue {
  produce(): unknown;
}

export function isLazy(value: unknown): value is LazyValue {
  return typeof value === 'object' && value !== null && typeof (value as Partial<LazyValue>).produce === 'function';
}

/**
 * Turns props into plain JSON in one pass: it resolves tokens, sorts keys and copies.
 *
 * cdk8s takes three passes over the same data. Unlike those, this one keeps nulls, maps without a prototype and keys such as `constructor`.
 */
export class Renderer {
  /** The Lazy values that reached the output. */
  public readonly produced = new Set<LazyValue>();
  private readonly resolvers: readonly IResolver[];
  private readonly sorted = !process.env.CDK8S_DISABLE_SORT;
  private path: (string | number)[] = [];

  constructor(private readonly owner: ApiObject) {
    const { resolvers = [] } = owner.node.root as Partial<App>;
    this.resolvers = resolvers.filter(resolver => !isBuiltIn(resolver));
  }

  /** @param path where the value will lie, for resolvers and error messages */
  public render(value: unknown, ...path: string[]): Json | undefined {
    this.path = path;
    return this.visit(value);
  }

  private visit(value: unknown): Json | undefined {
    if (value === undefined || value === null) return value;
    const replacement = this.resolvers.length > 0 ? this.resolve(value) : undefined;
    if (replacement) return this.visit(replacement.replacedValue);

    switch (typeof value) {
      case 'string':
      case 'boolean':
        return value;
      case 'number':
        return Number.isFinite(value) ? value : this.refuse(String(value));
      case 'object':
        return Array.isArray(value) ? value.map((item, index) => this.descend(index, item) ?? null) : this.visitObject(value);
      default:
        return this.refuse(this.path.at(-1) === 'produce' ? 'a Lazy in place of a whole map' : `a ${typeof value}`);
    }
  }

  private resolve(value: unknown): ResolutionContext | undefined {
    const context = new ResolutionContext(this.owner, this.path.map(String), value);
    const replaced = this.resolvers.some(resolver => {
      resolver.resolve(context);
      return context.replaced;
    });
    return replaced ? context : undefined;
  }

  private visitObject(value: { resolve?: unknown; value?: unknown }): Json | undefined {
    if (typeof value.resolve === 'function') return this.visit(value.resolve());

    // Comparing with Object.prototype would turn away objects from another realm, as under jest.
    const prototype: unknown = Object.getPrototypeOf(value);
    if (prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null) {
      const map: JsonMap = {};
      const keys = Object.keys(value);
      if (this.sorted && !isSorted(keys)) keys.sort();
      for (let index = 0; index < keys.length; index++) {
        const key = keys[index];
        const given = (value as Record<string, unknown>)[key];
        const child = given === undefined ? given : this.descend(key, given);
        if (child !== undefined) setKey(map, key, child);
      }
      return map;
    }

    if (isLazy(value)) {
      this.produced.add(value);
      return this.visit(value.produce());
    }
    if (value instanceof Date) return value.toISOString();
    // The int-or-string and quantity classes of any L1.
    if (typeof value.value === 'string' || typeof value.value === 'number') return value.value;
    return this.refuse(`an instance of ${value.constructor.name}`);
  }

  private descend(step: string | number, value: unknown): Json | undefined {
    if (typeof value === 'string' && this.resolvers.length === 0) return value;
    this.path.push(step);
    const rendered = this.visit(value);
    this.path.pop();
    return rendered;
  }

  private refuse(what: string): never {
    throw new Error(`${formatPath(this.path)} is ${what}, which a manifest cannot hold; give a string, number, boolean, list or plain map`);
  }
}

/** The L1 converters give their keys in order, and sorting allocates even then. */
function isSorted(keys: readonly string[]): boolean {
  for (let index = 1; index < keys.length; index++) {
    if (keys[index - 1] > keys[index]) return false;
  }
  return true;
}

function isBuiltIn(resolver: IResolver): boolean {
  return [LazyResolver, ImplicitTokenResolver, NumberStringUnionResolver].some(builtIn => resolver.constructor === builtIn);
}
