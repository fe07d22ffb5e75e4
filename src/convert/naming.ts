const MAX_ID_LENGTH = 60;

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

export function kebabCase(text: string): string {
  return wordsOf(text).join('-').toLowerCase().slice(0, MAX_ID_LENGTH).replace(/-$/, '');
}

function wordsOf(text: string): string[] {
  return text.match(/[A-Za-z0-9]+/g) ?? [];
}
