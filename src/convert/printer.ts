import { Expression, Invocation, expressionOf, settled } from './expression';

const WIDTH = 110;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
/** What an editor may change or a reader cannot see: controls, invisible marks, unusual spaces and halves of surrogate pairs. */
const INVISIBLE = /(?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}]/gu;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Prints expressions as TypeScript, and notes what they import. */
export class Printer {
  /** The names used so far, by module. */
  public readonly imports = new Map<string, Set<string>>();

  /** @param variables the invocations that have a name */
  constructor(private readonly variables: ReadonlyMap<Expression, string>) {}

  /** The statement that runs an invocation, and declares its variable if it has one. */
  public statement(invocation: Invocation): string {
    const name = this.variables.get(invocation);
    const declaration = name === undefined ? '' : `const ${name} = `;
    return `${declaration}${this.invocation(invocation, '', declaration.length)};`;
  }

  /** @param column where on its line the value starts */
  private value(given: unknown, indent: string, column: number): string {
    const value = settled(given);
    const expression = expressionOf(value);
    if (expression) return this.expression(expression, indent, column);
    if (typeof value === 'string') return stringLiteral(value);
    if (typeof value !== 'object' || value === null) return String(value);

    const inner = `${indent}  `;
    if (Array.isArray(value)) {
      const items = value.map(item => this.value(item, inner, inner.length));
      return fits(`[${items.join(', ')}]`, column) ?? `[\n${items.map(item => `${inner}${item},\n`).join('')}${indent}]`;
    }
    const entries = Object.entries(value).filter(([, child]) => settled(child) !== undefined).map(([key, child]) => {
      const label = `${keyLiteral(key)}: `;
      return label + this.value(child, inner, inner.length + label.length);
    });
    if (entries.length === 0) return '{}';
    return fits(`{ ${entries.join(', ')} }`, column) ?? `{\n${entries.map(entry => `${inner}${entry},\n`).join('')}${indent}}`;
  }

  private expression(expression: Expression, indent: string, column: number): string {
    switch (expression.type) {
      case 'name':
        if (expression.module) this.imports.set(expression.module, (this.imports.get(expression.module) ?? new Set<string>()).add(expression.name));
        return expression.name;
      case 'member':
        return `${this.expression(expression.object, indent, column)}.${expression.key}`;
      case 'optional':
        return this.value(expression.dropped ? undefined : expression.value, indent, column);
      default:
        return this.variables.get(expression) ?? this.invocation(expression, indent, column);
    }
  }

  private invocation({ type, callee, args }: Invocation, indent: string, column: number): string {
    let text = `${type === 'new' ? 'new ' : ''}${this.expression(callee, indent, column)}(`;
    const count = args.map(arg => settled(arg) !== undefined).lastIndexOf(true) + 1;
    args.slice(0, count).forEach((arg, index) => {
      if (index > 0) text += ', ';
      text += this.value(arg, indent, text.includes('\n') ? text.length - text.lastIndexOf('\n') : column + text.length);
    });
    return `${text})`;
  }
}

/** A line comment that no text can break out of. */
export function comment(text: string): string {
  return `// ${escapeInvisible(text)}`;
}

function fits(text: string, column: number): string | undefined {
  return column + text.length <= WIDTH && !text.includes('\n') ? text : undefined;
}

function keyLiteral(key: string): string {
  // Only as a computed key does `__proto__` make an entry.
  if (key === '__proto__') return '[\'__proto__\']';
  return IDENTIFIER.test(key) ? key : quoted(key);
}

function stringLiteral(text: string): string {
  const lines = text.split('\n');
  if (lines.length < 3) return quoted(text);
  // A space at the end of a line is escaped, since editors strip it.
  return `\`${lines.map(line => escapeInvisible(line.replace(/[\\`]|\$(?=\{)/g, '\\$&')).replace(/ $/, '\\x20')).join('\n')}\``;
}

function quoted(text: string): string {
  return `'${escapeInvisible(text.replace(/[\\']/g, '\\$&'))}'`;
}

function escapeInvisible(text: string): string {
  return text.replace(INVISIBLE, character => SHORT_ESCAPES[character] ?? `\\u{${character.codePointAt(0)!.toString(16)}}`);
}
