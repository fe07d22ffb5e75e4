// Checks arguments at run time, because tsx and plain JavaScript check no types, and a wrong prop can do the opposite of what was meant.
// The build derives each signature from the jsii assembly, and wraps every public constructor and method (projenrc/argument-checks.ts).
import { Construct, IConstruct } from 'constructs';
import { FieldPath, formatPath } from '../manifest/field-path';
import { printable } from '../manifest/printable';
import { isLazy } from '../synth/render';
import { anyOf, closest } from '../validation/wording';

/** A primitive's name, a key of `Signatures.types`, or a collection. */
export type TypeRef = string | { readonly list: TypeRef } | { readonly map: TypeRef };

export type NamedType = { readonly name: string } & (
  | { readonly kind: 'struct'; readonly props: Record<string, TypeRef> }
  | { readonly kind: 'enum'; readonly members: Record<string, string | number> }
  /** `example` says how to make an instance. */
  | { readonly kind: 'class' | 'interface'; readonly members: string[]; readonly example?: string }
);

export interface Signature {
  readonly parameters: readonly { readonly name: string; readonly type: TypeRef; readonly variadic?: boolean }[];
  /** The field names in the YAML of the object that the call describes. */
  readonly fields: readonly string[];
}

export interface Signatures {
  readonly types: Record<string, NamedType>;
  readonly calls: Record<string, Signature>;
}

const JSII_TYPE = Symbol.for('jsii.rtti');
const WANTED: Record<string, string> = { string: 'a string', number: 'a number', boolean: 'true or false' };

const warned = new Set<string>();
let depth = 0;

/**
 * Starts a call. Only the user's own calls are checked, and not those that this library makes within them.
 *
 * @param call such as `machineapi.Provider.aws`
 */
export function enter(call: string, self: unknown, values: ArrayLike<unknown>): void {
  if (depth++ > 0) return;
  const { types, calls }: Signatures = require('#signatures'); // eslint-disable-line @typescript-eslint/no-require-imports
  const { parameters, fields } = calls[call];
  const check = new ArgumentCheck(types, fields);
  for (let index = 0; index < values.length; index++) {
    const parameter = parameters[index] ?? (parameters.at(-1)?.variadic ? parameters.at(-1) : undefined);
    if (parameter) check.argument(parameter.name, values[index], parameter.type);
  }
  if (check.errors.length + check.warnings.length === 0) return;

  const [scope, id] = Array.from(values);
  const isNew = Construct.isConstruct(scope) && parameters[1]?.name === 'id';
  const owner = isNew ? [scope.node.path, id].filter(Boolean).join('/') : Construct.isConstruct(self) ? (self as IConstruct).node.path || call : call;
  for (const line of check.warnings.map(warning => printable(`warning: [${owner}] ${warning}`))) {
    if (!warned.has(line)) process.stderr.write(`${line}\n`);
    warned.add(line);
  }
  if (check.errors.length > 0) throw new Error(check.errors.map(error => printable(`${owner}: ${error}`)).join('\n'));
}

export function leave(): void {
  depth--;
}

class ArgumentCheck {
  public readonly errors: string[] = [];
  public readonly warnings: string[] = [];
  private path: (string | number)[] = [];

  constructor(private readonly types: Signatures['types'], private readonly fields: readonly string[]) {}

  public argument(name: string, value: unknown, type: TypeRef): void {
    // The props of a struct go by their own names.
    this.path = typeof type === 'string' && this.types[type]?.kind === 'struct' && isPlain(value) ? [] : [name];
    this.visit(value, type);
  }

  private visit(value: unknown, type: TypeRef): void {
    if (value === undefined || value === null || typeof value === type || type === 'any' || isToken(value)) return;
    if (typeof type !== 'string') return 'list' in type ? this.visitList(value, type.list) : this.visitMap(value, type.map);
    const named = this.types[type];
    switch (named?.kind) {
      case undefined: return this.visitScalar(value, type);
      case 'struct': return this.visitStruct(value, named.props);
      case 'enum': return this.visitEnum(value, named.name, named.members);
      default: return this.visitInstance(value, type, named);
    }
  }

  private descend(step: string | number, value: unknown, type: TypeRef): void {
    this.path.push(step);
    this.visit(value, type);
    this.path.pop();
  }

  private visitList(value: unknown, item: TypeRef): void {
    if (!Array.isArray(value)) return this.mismatch(this.errors, 'a list', value, 'put it in [ ]');
    value.forEach((child, index) => this.descend(index, child, item));
  }

  private visitMap(value: unknown, entry: TypeRef): void {
    if (!isPlain(value)) return this.mismatch(this.errors, 'a map', value, 'write it as { key: value }');
    if (entry !== 'any') for (const key in value) this.descend(key, value[key], entry);
  }

  /** A value that plainly means one of the right type has always been passed on, and the checks of the manifest then judge it. */
  private visitScalar(value: unknown, type: string): void {
    if (typeof value === 'object' && !isPlain(value) && !Array.isArray(value) && jsiiTypesOf(value!).length === 0) return; // a resolver's token
    const meant = meaningOf(value, type);
    const isHarmless = meant !== undefined && (type !== 'boolean' || meant === Boolean(value));
    // A fraction has lost its last zeros by now, so the release 4.20 would come back as "4.2".
    const fix = typeof value === 'number' && !Number.isInteger(value) ? 'put it in quotes' : `write ${JSON.stringify(meant)}`;
    this.mismatch(isHarmless ? this.warnings : this.errors, WANTED[type], value, meant === undefined ? undefined : fix);
  }

  /** A value that is no slip for a member may be one of a newer release, which the checks of the manifest then judge. */
  private visitEnum(value: unknown, name: string, members: Record<string, string | number>): void {
    const names = Object.keys(members);
    if (names.some(member => members[member] === value)) return;
    const slip = typeof value === 'string' ? names.find(member => closest(value, [member, String(members[member])])) : undefined;
    const fix = `write ${anyOf((slip ? [slip] : names).map(member => `${name}.${member}`))}`;
    this.mismatch(typeof value === 'string' && !slip ? this.warnings : this.errors, `a ${name}`, value, fix);
  }

  /** Another installed copy has classes of its own, so instances are told by jsii's name for their type. */
  private visitInstance(value: unknown, type: string, { kind, name, members, example }: NamedType & { kind: 'class' | 'interface' }): void {
    const hasMembers = typeof value === 'object' && members.every(member => member in value!);
    if (kind === 'interface' ? hasMembers : typeof value === 'object' && jsiiTypesOf(value!).includes(type)) return;
    this.mismatch(hasMembers && members.length > 0 ? this.warnings : this.errors, `a ${name}`, value, example && `make one with ${example}`);
  }

  private visitStruct(value: unknown, props: Record<string, TypeRef>): void {
    const names = Object.keys(props);
    const shape = (): string => `a map with props such as ${anyOf(names.slice(0, 4))}`;
    if (typeof value !== 'object' || Array.isArray(value) || jsiiTypesOf(value!).some(type => /^cdk8s\.(?:Size|Duration)$/.test(type))) {
      return this.mismatch(this.errors, shape(), value, typeof value === 'boolean' && props.enabled ? `write { enabled: ${value} }` : undefined);
    }

    const given = value as Record<string, unknown>;
    const unknown: string[] = [];
    let known = 0;
    for (const key in given) {
      if (Object.hasOwn(props, key)) {
        known++;
        this.descend(key, given[key], props[key]);
      } else if (given[key] !== undefined) {
        unknown.push(key);
      }
    }
    if (unknown.length === 0 || !isPlain(given)) return;

    const unused = names.filter(name => given[name] === undefined);
    // No compiler lets this through: it is a map of another sort, such as labels in place of a selector.
    if (known === 0 && this.path.length > 0 && !unknown.some(key => this.renamed(key, unused) ?? closest(key, unused))) {
      return this.mismatch(this.errors, shape(), value, `did you mean { ${names.find(name => isMapType(props[name])) ?? names[0]}: ... }?`);
    }
    for (const key of unknown) this.unknownKey([...this.path, key], key, unused);
  }

  /** A typed program may spread a wider object into its props, so an unknown key is an error only where it is plainly meant for a prop. */
  private unknownKey(path: FieldPath, key: string, unused: readonly string[]): void {
    const renamed = this.renamed(key, unused);
    const slip = closest(key, unused);
    if (renamed) {
      this.errors.push(`there is no prop ${formatPath(path)}, though the YAML may spell it so; write ${renamed}`);
    } else {
      this.warnings.push(`there is no prop ${formatPath(path)}, so it is ignored; ${slip ? `did you mean ${slip}?` : 'remove it, or set the field through overrides'}`);
    }
  }

  /** The prop that stands for a field of the YAML under another name, as `version` does for `majorVersion`. */
  private renamed(key: string, unused: readonly string[]): string | undefined {
    const words = wordsOf(key);
    const sameLetters = unused.find(name => name.toLowerCase() === key.toLowerCase());
    if (sameLetters || !this.fields.includes(key)) return sameLetters;
    const withSize = key.replace(/(?:Size)?(?:[GM]i?[Bb])$/, 'Size');
    return unused.filter(name => name === withSize || wordsOf(name).every(word => words.includes(word))).sort((a, b) => b.length - a.length)[0];
  }

  private mismatch(list: string[], wanted: string, value: unknown, fix?: string): void {
    list.push(`${formatPath(this.path)} must be ${wanted}, got ${describe(value)}${fix ? `; ${fix}` : ''}`);
  }
}

function meaningOf(value: unknown, type: string): string | number | boolean | undefined {
  if (typeof value === 'object' || typeof value === 'function') return undefined;
  if (type === 'string') return String(value);
  if (type === 'number') return typeof value === 'string' && /^-?\d+(?:\.\d+)?$/.test(value) ? Number(value) : undefined;
  return /^(?:true|yes|on|1|enabled)$/i.test(String(value)) || (/^(?:false|no|off|0|disabled|)$/i.test(String(value)) ? false : undefined);
}

/** Strings are shown only when they are short words, because a longer one may be a password. */
function describe(value: unknown): string {
  if (typeof value === 'string') return /^[\w.%+-]{0,12}$/.test(value) ? JSON.stringify(value) : 'a string';
  if (typeof value !== 'object') return typeof value === 'function' ? 'a function' : String(value);
  if (Array.isArray(value)) return 'a list';
  return isPlain(value) ? `a map with ${Object.keys(value).slice(0, 3).join(', ') || 'no keys'}` : `a ${value!.constructor.name}`;
}

function isToken(value: unknown): boolean {
  return isLazy(value) || typeof (value as { resolve?: unknown }).resolve === 'function';
}

function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function isMapType(type: TypeRef): boolean {
  return typeof type !== 'string' && 'map' in type;
}

/** The names of an instance's class and its base classes. */
function jsiiTypesOf(value: object): string[] {
  const types: string[] = [];
  for (let owner = value.constructor; owner; owner = Object.getPrototypeOf(owner)) {
    if (Object.hasOwn(owner, JSII_TYPE)) types.push(Reflect.get(owner, JSII_TYPE).fqn);
  }
  return types;
}

function wordsOf(name: string): string[] {
  return name.split(/(?<=[a-z0-9])(?=[A-Z])/).map(word => word.toLowerCase());
}
