import { groupBy } from '../manifest/maps';

const MAX_ID_LENGTH = 60;
/** A chart's variable starts every statement in it. */
const MAX_CHART_VARIABLE_LENGTH = 30;

/** `Default` and `Resource` would make a construct its chart's default child. */
const RESERVED_IDS = ['Default', 'Resource'];

const RESERVED_VARIABLES = `
  abstract any arguments as async await boolean break case catch class const continue debugger declare default delete do else enum eval
  export exports extends false finally for function global if implements import in instanceof interface let module new null number
  package private process protected public require return static string super switch symbol this throw true try type typeof undefined
  var void while with yield`.trim().split(/\s+/);

/** Hands out names, none twice. */
export class Namer {
  public static forIds(): Namer {
    return new Namer(RESERVED_IDS);
  }

  /** @param imported the names that the program imports */
  public static forVariables(imported: Iterable<string>): Namer {
    return new Namer([...RESERVED_VARIABLES, ...imported]);
  }

  /** The last number that was appended to each name that is taken. */
  private readonly taken: Map<string, number>;

  private constructor(reserved: readonly string[]) {
    this.taken = new Map(reserved.map(name => [name, 1]));
  }

  /** The first candidate that is free, or else the last one with a number. */
  public take(...candidates: string[]): string {
    let name = candidates.find(candidate => candidate !== '' && !this.taken.has(candidate));
    const base = candidates[candidates.length - 1];
    while (name === undefined || this.taken.has(name)) {
      const number = (this.taken.get(base) ?? 1) + 1;
      this.taken.set(base, number);
      name = `${base}${number}`;
    }
    this.taken.set(name, 1);
    return name;
  }
}

export function pascalCase(text: string): string {
  return wordsOf(text).map(word => word[0].toUpperCase() + word.slice(1)).join('').slice(0, MAX_ID_LENGTH);
}

/** An identifier, or the empty string if the text has no letter. */
export function camelCase(text: string): string {
  return pascalCase(text).replace(/^\d+/, '').replace(/^[A-Z]+(?![a-z])|^[A-Z]/, start => start.toLowerCase());
}

/** An id for the chart of each file or folder: its name, after those of the folders that tell it from its namesakes. */
export function chartIdsOf(paths: readonly string[]): string[] {
  const charts = paths.map(path => ({ folders: path.replace(/(\.k8s)?\.(ya?ml|json)$/i, '').split(/[\\/]/), words: [] as string[] }));
  const extend = (group: typeof charts, depth: number): void => {
    const byName = groupBy(group.filter(({ folders }) => folders.length >= depth), ({ folders }) => folders.at(-depth)!);
    for (const [name, namesakes] of byName) {
      if (depth === 1 || namesakes.length < group.length) namesakes.forEach(({ words }) => words.unshift(...wordsOf(name)));
      if (namesakes.length > 1) extend(namesakes, depth + 1);
    }
  };
  extend(charts, 1);
  const namer = Namer.forIds();
  return charts.map(({ words }) => namer.take(words.join('-').toLowerCase().slice(0, MAX_ID_LENGTH).replace(/-$/, '') || 'main'));
}

/** Names for a chart's variable: the last words of its id, and then more of them. */
export function chartVariablesOf(id: string): string[] {
  const words = [...wordsOf(id), 'chart'];
  const names = words.slice(0, -1).map((_, start) => camelCase(words.slice(start).join(' '))).reverse();
  const fitting = names.filter(name => name.length <= MAX_CHART_VARIABLE_LENGTH).length;
  return names.slice(Math.max(fitting - 1, 0));
}

function wordsOf(text: string): string[] {
  return text.match(/[A-Za-z0-9]+/g) ?? [];
}
