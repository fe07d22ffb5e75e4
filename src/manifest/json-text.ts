// The text of a JSON file, before it is parsed as YAML.

/** Whether a file is JSON objects and nothing else. Only those may follow one another without a separator. */
export function isJsonText(text: string): boolean {
  return /^\s*(?:\{\s*"|(?:\{\s*)?\/[/*])/.test(text) && !text.includes('\n---');
}

/** JSON objects may simply follow one another, as `jq` prints them. */
export function* splitJson(text: string): Generator<[start: number, end: number]> {
  let start = 0;
  let depth = 0;
  for (const { 0: brace, index } of /\}\s*\{/.test(text) ? outsideStrings(text, /[{}]/) : []) {
    depth += brace === '{' ? 1 : -1;
    if (depth === 0) yield [start, start = index + 1];
  }
  yield [start, text.length];
}

/** Where the first comment starts. YAML would take it for a part of the next key. */
export function commentOffset(text: string): number | undefined {
  const comment = /(?<![^\s,[{])\/[/*]/;
  const [first] = comment.test(text) ? outsideStrings(text, comment) : [];
  return first?.index;
}

function* outsideStrings(text: string, wanted: RegExp): Generator<RegExpExecArray> {
  let quoted = false;
  for (const match of text.matchAll(new RegExp(`\\\\.|"|(${wanted.source})`, 'g'))) {
    if (match[0] === '"') quoted = !quoted;
    if (!quoted && match[1]) yield match;
  }
}
