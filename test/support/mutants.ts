import fc from 'fast-check';
import { loadCases } from './cases';
import { Crd } from '../../projenrc/schemas/crd';
import { createRegistry } from '../../src/catalog';
import { cloneJson, isMap, setKey } from '../../src/manifest/json';
import { SchemaNode } from '../../src/validation/schema/node';

/** Text that sits on either side of the patterns, formats and name rules of our kinds. */
const STRINGS = [
  '', ' ', 'a', 'abc', 'Abc', 'a b', 'a:b', 'a.b', 'a.', '-a', 'a-', 'a_', 'a/b', 'a/b/c', 'A/b', 'example.org/Hook', 'é', '😀😀', 'abc\n', 'master',
  '0', '1', '06', '17', '31.0', '0.5', '0\n5', '40%', '101%', '5m', '1h30m', '1.5s', '5µs', '5', '5d', '-5m', 'm5', 'Managed', 'Force', 'Removed',
  '30 2 * * *', '*/5 * * * 7', '0 2 * * 1-5', '9:30:00', '24:00:00', 'me@example.org', 'me@example', 'v1', 'apps/v1', 'apps/', 'orphan',
  '2025-03-01T12:00:00Z', '2024-02-29T12:00:00+01:00', '2025-02-29T12:00:00Z', '2025-03-01t12:00:00.5z', '2025-03-01T24:00:00Z', '2025-03-01',
  ...[63, 64, 253, 254].map(length => 'a'.repeat(length)),
];
const OTHERS = [null, true, false, 0, 1, -1, 3, 1.5, 2 ** 31, 2 ** 53, 1e19, [], {}, [null], ['a'], [1], [{}], [[]], { a: null }, { a: 'b' }, { a: 1 }];
const UNKNOWN_KEYS = ['typo', 'Name', 'namespace', 'spec', '', 'constructor', '__proto__'];

const STRING: SchemaNode = { type: 'string' };
const STRING_MAP: SchemaNode = { type: 'object', additionalProperties: STRING };
const FLAG: SchemaNode = { type: 'boolean' };

/** The part of ObjectMeta that a manifest states. It is spelt out again here, so that a slip in the product's copy shows. */
const METADATA: SchemaNode = {
  type: 'object',
  properties: {
    name: STRING,
    generateName: STRING,
    labels: STRING_MAP,
    annotations: STRING_MAP,
    finalizers: { type: 'array', items: STRING },
    ownerReferences: {
      type: 'array',
      items: {
        type: 'object',
        required: ['apiVersion', 'kind', 'name', 'uid'],
        properties: { apiVersion: STRING, kind: STRING, name: STRING, uid: STRING, controller: FLAG, blockOwnerDeletion: FLAG },
      },
    },
  },
};

/** The objects of all the case files. */
export function caseObjects(): any[] {
  return createRegistry().families.flatMap(({ name }) => loadCases(`${name}/cases.yaml`)).flatMap(({ objects, previous = [] }) => [...objects, ...previous]);
}

/** Makes objects from a schema, and small random changes to them. The same seed gives the same ones. */
export class Mutator {
  private readonly numbers: Iterator<number>;

  constructor(seed: number) {
    [this.numbers] = fc.sample(fc.noBias(fc.infiniteStream(fc.nat())), { seed, numRuns: 1 });
  }

  public pick<T>(choices: readonly T[]): T {
    return choices[this.numbers.next().value % choices.length];
  }

  public chance(percent: number): boolean {
    return this.numbers.next().value % 100 < percent;
  }

  /** An object that fits the schema, and has about this share of the optional fields. */
  public objectOf({ spec: { group, names, versions } }: Crd, percent: number): any {
    const version = this.pick(versions.filter(({ served }) => served));
    const { apiVersion, kind, metadata, status, ...fields } = version.schema.openAPIV3Schema.properties!;
    const body = Object.fromEntries(Object.entries(fields).map(([name, node]) => [name, this.fitting(node, percent)]));
    return { apiVersion: `${group}/${version.name}`, kind: names.kind, metadata: { name: 'subject' }, ...body };
  }

  /** A copy of an object with one to three changes, of which some keep to the schema and some do not. */
  public mutate(object: any, crd: Crd): any {
    const schema = crd.spec.versions.find(({ name }) => object.apiVersion.endsWith(`/${name}`))!.schema.openAPIV3Schema;
    const { apiVersion, kind, metadata, status, ...fields } = schema.properties!;
    const mutant = cloneJson(object);
    for (let count = this.pick([1, 1, 1, 2, 3]); count > 0; count--) {
      this.changeMap(mutant, { properties: this.chance(12) ? { metadata: METADATA } : fields }, 95);
    }
    return mutant;
  }

  private changeMap(map: any, node: SchemaNode, descent: number): void {
    const fields = Object.keys(node.properties ?? {});
    // Maps and lists hide most of a schema, so they get more turns than scalars do.
    const weighted = fields.flatMap(name => Array(['object', 'array'].includes(node.properties![name].type ?? '') ? 3 : 1).fill(name));
    const key = this.pick(fields.length > 0 ? weighted : [...Object.keys(map), ...Object.keys(map), 'key', this.pick(STRINGS)]);
    const value = this.changed(Object.hasOwn(map, key) ? map[key] : undefined, node.properties?.[key] ?? node.additionalProperties ?? {}, descent);
    if (value === undefined) {
      delete map[key];
    } else {
      setKey(map, key, value);
    }
  }

  private changed(value: any, node: SchemaNode, descent: number = 85): any {
    if (node.type === 'object' && this.chance(descent)) {
      const map = isMap(value) ? value : this.fitting(node, 20);
      if (this.chance(4)) {
        setKey(map, this.pick(UNKNOWN_KEYS), cloneJson(this.pick(OTHERS)));
      } else {
        this.changeMap(map, node, 85);
      }
      return map;
    }
    if (node.items && this.chance(descent)) {
      const list = Array.isArray(value) && value.length > 0 ? value : [this.fitting(node.items, 20)];
      const index = this.pick([...list.keys()]);
      if (this.chance(25)) return [...list, this.chance(60) ? cloneJson(list[index]) : this.fitting(node.items, 20)].reverse();
      return list.map((item, position) => position === index ? this.changed(item, node.items!) : item).filter(item => item !== undefined);
    }
    const nearMiss = () => this.nearMiss(node);
    return this.pick([() => undefined, () => null, () => this.fitting(node, 50), nearMiss, nearMiss, () => this.stray()])();
  }

  private stray(): any {
    return cloneJson(this.pick<any>(this.chance(30) ? STRINGS : OTHERS));
  }

  /** A value of the right type, at or just past a limit. */
  private nearMiss(node: SchemaNode): any {
    const around = (...limits: (number | undefined)[]) => limits.flatMap(limit => limit === undefined ? [] : [limit - 1, limit, limit + 1]);
    if (node.type === 'integer') return this.pick([...around(node.minimum, node.maximum, 0, 4), 2 ** 31 - 1, 2 ** 31, 2 ** 53, 1e19, 0.5]);
    if (node.enum && this.chance(50)) return String(this.pick(node.enum)).toLowerCase();
    const lengths = around(node.minLength, node.maxLength).filter(length => length >= 0);
    if (lengths.length > 0 && this.chance(50)) return this.pick(['a', 'a', '😀']).repeat(this.pick(lengths));
    return node.type === 'string' || node['x-kubernetes-int-or-string'] ? this.pick(STRINGS) : this.stray();
  }

  private fitting(node: SchemaNode, percent: number): any {
    if (node.enum) return this.pick(node.enum);
    if (node['x-kubernetes-int-or-string'] && this.chance(50)) return 2;
    if (node.type === 'string' || node['x-kubernetes-int-or-string']) return this.fittingText(node);
    if (node.type === 'integer' || node.type === 'number') return this.pick([node.minimum ?? 0, node.maximum ?? 7]);
    if (node.type === 'boolean') return this.chance(50);
    if (node.items) return [this.fitting(node.items, percent)];
    if (node.additionalProperties) return { key: this.fitting(node.additionalProperties, percent) };
    if (!node.properties) return node['x-kubernetes-preserve-unknown-fields'] ? { free: { form: 1 } } : {};
    const present = Object.entries(node.properties).filter(([name]) => node.required?.includes(name) || node.minProperties || this.chance(percent));
    return Object.fromEntries(present.map(([name, child]) => [name, this.fitting(child, percent)]));
  }

  private fittingText({ format, pattern, minLength = 0, maxLength = Infinity }: SchemaNode): string {
    if (format) return { 'byte': 'H4sI', 'go-duration': '3m' }[format] ?? '2025-03-01T12:00:00Z';
    if (!pattern) return this.pick(['abc', 'def']);
    return this.pick(STRINGS.filter(text => text.length >= minLength && text.length <= maxLength && new RegExp(pattern, 'u').test(text)));
  }
}
