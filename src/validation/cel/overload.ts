import { cel } from './library';
import { Failure, Opaque, Work, checkReadable } from './values';

/** A function for arguments of particular types. */
export type Implementation = (this: Work, ...args: never[]) => unknown;

/**
 * Functions by signature, such as `isURL(string)`. A method's name starts with a dot, and its receiver comes first: `.find(string, string)`.
 * The type `any` stands for every type, and a `?` marks an argument that may be left out.
 */
export type Overloads = Readonly<Record<string, Implementation>>;

export function typeOf(value: unknown): string {
  if (typeof value !== 'object') return { bigint: 'int', number: 'double', boolean: 'bool' }[typeof value as string] ?? typeof value;
  if (value instanceof Opaque) return value.type;
  if (value instanceof cel.Optional) return 'optional';
  if (value instanceof cel.Duration) return 'duration';
  if (value instanceof Date) return 'timestamp';
  return Array.isArray(value) ? 'list' : value instanceof Map ? 'map' : value instanceof Uint8Array ? 'bytes' : value === null ? 'null' : 'other';
}

export function fail(message: string): never {
  throw new Failure(message);
}

/** The library's errors for arguments that none of its own overloads takes. */
const NO_OVERLOAD = /^no_(?:such|matching)_overload$/;

/** Picks the overload of a function that fits its arguments. */
export class Dispatcher {
  private readonly byName = new Map<string, { readonly types: readonly string[]; readonly least: number; readonly run: Implementation }[]>();

  constructor(overloads: Overloads) {
    for (const [signature, run] of Object.entries(overloads)) {
      const [name, ...types] = signature.split(/[(), ]+/).filter(Boolean);
      const overload = { types: types.map(type => type.replace('?', '')), least: types.filter(type => !type.endsWith('?')).length, run };
      this.byName.set(name, [...this.byName.get(name) ?? [], overload]);
    }
  }

  public has(name: string): boolean {
    return this.byName.has(name);
  }

  public call(work: Work, name: string, args: readonly unknown[]): unknown {
    for (const value of args) work.spend(typeof value === 'string' || value instanceof Uint8Array ? value.length / 10 : 0);
    args.forEach(checkReadable);
    const actual = args.map(typeOf);
    const candidates = this.byName.get(name)?.filter(({ types, least }) => actual.length >= least && actual.length <= types.length) ?? [];
    const overload = candidates.find(({ types }) => actual.every((type, index) => types[index] === type || types[index] === 'any'));
    try {
      if (overload) return overload.run.apply(work, args as never[]);
    } catch (error) {
      if (!NO_OVERLOAD.test((error as { code?: string }).code ?? '')) throw error;
    }
    const signature = `${name.replace(/^[.@]|_$/g, '')}(${actual.join(', ')})`;
    // The server has compiled the expression, so only an int-or-string or a field without a type can bring it a wrong one.
    const isMismatch = candidates.length > 0 && actual.every(type => type === 'int' || type === 'string');
    return isMismatch ? work.mismatch(`there is no ${signature}`) : work.giveUp(`${signature} is not implemented`);
  }
}
