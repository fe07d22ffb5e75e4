// Text that another program fills in before it is a manifest: Helm, Jinja, ytt, envsubst, or a person who replaces <name>.
import { ParseError, parseStream } from './parse';

/** An action of Go's templates, Jinja or ERB. It ends before the next one starts, which keeps the search linear. */
const ACTION = /\{\{(?:(?!\{\{)[^])*?\}\}|\{%(?:(?!\{%)[^])*?%\}|\{#(?:(?!\{#)[^])*?#\}|<%(?:(?!<%)[^])*?%>/g;
const ACTION_OR_VARIABLE = new RegExp(`${ACTION.source}|\\$\\{[^{}$\\n]+\\}|(?<=^ {0,80})(?:\\$\\w+|<[^<>\\n]+>)(?=\\r?$)`, 'gm');

/** An action where YAML expects a key, an item or a value. No plain manifest has one there. */
const BARE_ACTION = /^[\s-]*(?:[\w./-]+:\s+)?(?:\{[{%#]|<%)/;
/** ytt's code stands in comments: in place of a value, as a statement, or as an annotation such as `#@overlay/match`. */
const YTT_CODE = /^[\s-]*(?:[\w./-]+:\s+)?#@(?: \S|(?:data|overlay|yaml)\/)/;
const BLOCK_HEADER = /(?:^|\s)[|>][-+\d]{0,2}\s*(?:#.*)?$/;

/** Whether a file that does not parse is a template. Braces in a comment, a quoted string or a block of text do not make it one. */
export function isTemplate(text: string): boolean {
  if (hasLine(text, BARE_ACTION)) return true;
  const masked = withoutActions(text);
  try {
    return masked !== text && parseStream(masked).length > 0;
  } catch (error) {
    if (error instanceof ParseError) return false;
    throw error;
  }
}

/** A template for ytt parses as YAML, with null in place of each value that it computes. */
export function isYttTemplate(text: string): boolean {
  return text.includes('#@') && hasLine(text, YTT_CODE);
}

/** A template as YAML, with the same line numbers. Actions that fill a line go, and any other becomes a placeholder such as `$zone`. */
export function withoutActions(text: string): string {
  const words: string[] = [];
  const marked = text.replace(ACTION_OR_VARIABLE, action => {
    words.push(action.match(/[A-Za-z]\w*/g)?.slice(0, 8).join('_') ?? 'value');
    return `\0${words.length - 1}\0${'\n'.repeat(action.split('\n').length - 1)}`;
  });
  return marked.split('\n')
    .map(line => /^\s*(?:\0\d+\0\s*)+$/.test(line) ? '' : line.replace(/\0(\d+)\0/g, (_, index) => `$${words[index]}`))
    .join('\n');
}

/** Whether a line outside the blocks of text matches. */
function hasLine(text: string, pattern: RegExp): boolean {
  let blockIndent = Infinity;
  return text.split('\n').some(line => {
    const indent = line.search(/\S/);
    if (indent < 0 || indent > blockIndent) return false;
    if (line[indent] !== '#') blockIndent = BLOCK_HEADER.test(line) ? indent : Infinity;
    return pattern.test(line);
  });
}
