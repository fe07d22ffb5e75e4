import { ADDRESS_FUNCTIONS } from './addresses';
import { COLLECTION_FUNCTIONS, orderOf } from './collections';
import { Duration, Program, cel } from './library';
import { MEASURE_FUNCTIONS } from './measures';
import { Dispatcher, Implementation, Overloads, fail } from './overload';
import { Rewriter, WORK } from './rewrite';
import { STRING_FUNCTIONS } from './strings';
import { Failure, Opaque, Work, concat, equals } from './values';
import { parseGoDuration } from '../../manifest/go-duration';
import { FORMATS } from '../schema/formats';
import { NotChecked } from '../schema/matcher';

/** The library's errors that the server has too. Any other may be a gap of the library, and so gives no verdict. */
const FAILURES = /^(?:no_such_key|index_out_of_bounds|(?:division|modulo)_by_zero|numeric_overflow|optional_value_missing|\w+_conversion_error)$/;

/** The server ignores a longer message. */
const LONGEST_MESSAGE = 5 * 1024;

const environment = new cel.Environment({
  unlistedVariablesAreDyn: true,
  enableOptionalTypes: true,
  homogeneousAggregateLiterals: false,
  limits: { maxDepth: 1000, maxListElements: 100_000, maxMapEntries: 100_000 },
})
  .registerType('Opaque', Opaque)
  .registerType('Work', Work)
  .registerFunction('kubernetes(dyn, string, dyn): dyn', (work: Work, name: string, args: unknown[]) => functions.call(work, name, args));

/** Leaves an operation on the values `a` and `b` to the library. */
function builtIn(source: string): (a: unknown, b?: unknown) => unknown {
  let program: Program | undefined;
  return (a, b) => (program ??= environment.parse(source))({ a, b });
}

function ordered(holds: (order: number) => boolean): Implementation {
  return function (a: unknown, b: unknown) {
    return holds(orderOf(this, a, b));
  };
}

function asksAuthorizer(this: Work): never {
  return this.giveUp('it asks the authorizer, which needs a live request');
}

const plus = builtIn('a + b');
const toUint = builtIn('uint(a)');
const toDouble = builtIn('double(a)');

const OPERATORS: Overloads = {
  '@==(any, any)'(a: unknown, b: unknown) {
    return equals(a, b, this);
  },
  '@!=(any, any)'(a: unknown, b: unknown) {
    return !equals(a, b, this);
  },
  '@<(any, any)': ordered(order => order < 0),
  '@<=(any, any)': ordered(order => order <= 0),
  '@>(any, any)': ordered(order => order > 0),
  '@>=(any, any)': ordered(order => order >= 0),
  '@+(list, list)'(a: unknown[], b: unknown[]) {
    return concat(a, b, this);
  },
  ...Object.fromEntries([...'+-*/%'].map(operator => [`@${operator}(any, any)`, builtIn(`a ${operator} b`)])),
  '@-_(any)': builtIn('-a'),
  '.sum(list)'(list: unknown[]) {
    this.spend(list.length);
    return list.length === 0 ? 0n : list.reduce((sum, item) => plus(sum, item));
  },
  '.size(any)': builtIn('size(a)'),
  'duration(string)': (text: string) => cel.Duration.fromMilliseconds(parseGoDuration(text) ?? fail('the text is no duration')),
  'timestamp(string)': (text: string) => FORMATS['go-time'].validate(text as never) ? new Date(text) : fail('the text is no timestamp'),
  'int(string)': (text: string) => (
    /^[+-]?0*\d{1,19}$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text) ? BigInt(text) : fail('the text is no integer')
  ),
  'uint(string)': (text: string) => /^\d+$/.test(text) ? toUint(text) : fail('the text is no unsigned integer'),
  'double(string)': (text: string) => /^0[box]|\s/i.test(text) ? fail('the text is no number') : toDouble(text),
  'duration(duration)': (duration: Duration) => duration,
  'timestamp(timestamp)': (time: Date) => time,
  'string(duration)': (duration: Duration) => `${duration.valueOf() / 1000}s`,
  'int(duration)': (duration: Duration) => BigInt(Math.round(duration.valueOf() * 1e6)),
  'int(timestamp)': (time: Date) => BigInt(Math.floor(time.valueOf() / 1000)),
  ...Object.fromEntries(['bool', 'bytes', 'double', 'int', 'string', 'timestamp', 'uint'].map(type => [`${type}(any)`, builtIn(`${type}(a)`)])),
  ...Object.fromEntries(['.group(map, string)', '.path(map, string)', '.serviceAccount(map, string, string)'].map(name => [name, asksAuthorizer])),
};

const functions: Dispatcher = new Dispatcher({
  ...STRING_FUNCTIONS, ...COLLECTION_FUNCTIONS, ...ADDRESS_FUNCTIONS, ...MEASURE_FUNCTIONS, ...OPERATORS,
});

/** A CEL expression with Kubernetes' functions. */
export class Expression {
  private readonly program: Program | NotChecked;
  private readonly names?: ReadonlySet<string>;

  /** It never throws: an expression that does not parse has no value. */
  constructor(public readonly source: string) {
    try {
      const rewriter = new Rewriter(source, name => functions.has(name));
      this.program = environment.parse(rewriter.write(environment.parse(source).ast));
      this.names = rewriter.names;
    } catch (error) {
      this.program = new NotChecked(`it does not parse (${summaryOf(error)})`);
    }
  }

  public mentions(variable: string): boolean {
    return this.names?.has(variable) ?? this.source.includes(variable);
  }

  /** Throws a `Failure` where the server's evaluation fails too, and `NotChecked` where the result is unknown. */
  public evaluate(variables: ReadonlyMap<string, unknown>, work: Work): unknown {
    if (this.program instanceof NotChecked) throw this.program;
    try {
      return this.program(new Map(variables).set(WORK, work));
    } catch (error) {
      if (error instanceof NotChecked) throw error;
      if (!(error instanceof Failure || FAILURES.test((error as { code?: string }).code ?? ''))) throw new NotChecked(summaryOf(error));
      throw work.doubt ?? new Failure(summaryOf(error));
    }
  }

  /** Evaluates a condition. It returns what `evaluate` throws. */
  public test(variables: ReadonlyMap<string, unknown>, work: Work): boolean | Failure | NotChecked {
    work.startExpression();
    try {
      const result = this.evaluate(variables, work);
      return typeof result === 'boolean' ? result : new NotChecked('its value is neither true nor false');
    } catch (error) {
      return error as Failure | NotChecked;
    }
  }

  /** Evaluates a `messageExpression`. Undefined if it gives no message that the server would use. */
  public message(variables: ReadonlyMap<string, unknown>, work: Work): string | undefined {
    work.startExpression();
    try {
      const result = this.evaluate(variables, work);
      const text = typeof result === 'string' ? result.trim() : '';
      return text !== '' && text.length <= LONGEST_MESSAGE && !text.includes('\n') ? text : undefined;
    } catch {
      return undefined;
    }
  }
}

/** The library's messages go on to quote the rewritten source. */
function summaryOf(error: unknown): string {
  return (error as Error).message.split('\n')[0].replace(/^[A-Z](?=[a-z])/, letter => letter.toLowerCase());
}

/** An expression on one line, for a message. */
export function oneLine(source: string): string {
  const line = source.trim().replace(/\s+/g, ' ');
  return line.length > 200 ? `${line.slice(0, 197)}...` : line;
}
