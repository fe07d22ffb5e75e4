// The CEL library. It is an ES module, so the build bundles it (projenrc/schemas/compile.ts). This is the part of it that is used.

/** A node of a parsed expression. */
export type Node = { readonly start: number; readonly end: number } & (
  | { readonly op: 'value'; readonly args: unknown }
  | { readonly op: 'id'; readonly args: string }
  | { readonly op: '.' | '.?'; readonly args: [Node, string] }
  | { readonly op: 'call'; readonly args: [string, Node[]] }
  | { readonly op: 'rcall'; readonly args: [string, Node, Node[]] }
  | { readonly op: '!_' | '-_'; readonly args: Node }
  | { readonly op: 'map'; readonly args: [Node, Node][] }
  | { readonly op: 'list' | '[]' | '[?]' | '?:' | '&&' | '||' | '-' | '*' | '/' | '%'; readonly args: Node[] }
  | { readonly op: '==' | '!=' | 'in' | '+' | '<' | '<=' | '>' | '>='; readonly args: Node[] }
);

export interface Program {
  (variables: object): unknown;
  readonly ast: Node;
}

export interface Environment {
  parse(source: string): Program;
  registerType(name: string, type: unknown): Environment;
  registerFunction(signature: string, handler: (...args: never[]) => unknown): Environment;
}

export interface Optional {
  hasValue(): boolean;
  value(): unknown;
}

/** Its `valueOf` gives milliseconds. */
export interface Duration {
  readonly seconds: bigint;
  valueOf(): number;
}

interface Library {
  readonly Environment: new (options: object) => Environment;
  readonly Optional: (new () => Optional) & { of(value: unknown): Optional; none(): Optional };
  readonly Duration: (new () => Duration) & { fromMilliseconds(millis: number): Duration };
  readonly UnsignedInt: new () => { readonly value: bigint };
}

export const cel: Library = require('#cel'); // eslint-disable-line @typescript-eslint/no-require-imports
