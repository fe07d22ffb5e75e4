import { Step } from './check';
import { ConditionPredicate, Field, Path, Predicate, TextMatch } from './predicate';
import { HealthStatus } from './status';

/**
 * A decision list as one CEL expression that yields the verdict's word. Its variables are the object's top-level keys, as in Flux.
 *
 * @param reported maps a step's verdict to the one that the tool is told
 */
export function toCel(steps: readonly Step[], reported: (health: HealthStatus) => HealthStatus): string {
  return steps.map(({ when, health }) => `${when ? `${expression(when)} ? ` : ''}${literal(reported(health))}`).join(' :\n');
}

function expression(predicate: Predicate): string {
  switch (predicate.op) {
    case 'all': return predicate.of.map(operand).join(' && ');
    case 'any': return predicate.of.map(operand).join(' || ');
    case 'not': return `!(${expression(predicate.of)})`;
    case 'present': return presence(predicate.path);
    case 'emptyList': return `size(${list(predicate.path)}) == 0`;
    case 'text': return matching(value({ path: predicate.path, fallback: '' }), predicate.match);
    case '==':
    case '>=': return `${value(predicate.left)} ${predicate.op} ${value(predicate.right)}`;
    case 'itemDiffers': return `${list(predicate.list)}.exists(item, ${value(predicate.item, 'item')} != ${value(predicate.from)})`;
    case 'condition': return search(predicate);
  }
}

function operand(predicate: Predicate): string {
  return predicate.op === 'any' ? `(${expression(predicate)})` : expression(predicate);
}

function search({ lists, fields, fresh, last }: ConditionPredicate): string {
  const parts = lists.map(list).map(all => last ? `(size(${all}) == 0 ? [] : [${all}[size(${all}) - 1]])` : all);
  const entries = parts.length === 1 ? parts[0] : `(${parts.join(' + ')})`;
  const tests = fields.map(([name, match]) => matching(value({ path: [name], fallback: '' }, 'c'), match));
  if (fresh) tests.push('(c.?observedGeneration.orValue(0) == 0 || !has(metadata.generation) || c.observedGeneration == metadata.generation)');
  return `${entries}.exists(c, ${tests.join(' && ')})`;
}

function matching(subject: string, { oneOf, noneOf, endsWith, contains }: TextMatch): string {
  const among = (words: readonly string[]): string => `${subject} in [${words.map(literal).join(', ')}]`;
  return [
    oneOf && (oneOf.length === 1 ? `${subject} == ${literal(oneOf[0])}` : among(oneOf)),
    noneOf && (noneOf.length === 1 ? `${subject} != ${literal(noneOf[0])}` : `!(${among(noneOf)})`),
    endsWith && `(${endsWith.map(suffix => `${subject}.endsWith(${literal(suffix)})`).join(' || ')})`,
    contains && `${subject}.contains(${literal(contains)})`,
  ].filter(Boolean).join(' && ');
}

function presence(path: Path): string {
  return path.length === 2 && isIdentifier(path[1]) ? `has(${path.join('.')})` : `${optional(path)}.hasValue()`;
}

function list(path: Path): string {
  return `${optional(path)}.orValue([])`;
}

/** @param root the variable that the field's path starts from. By default the path starts at the object. */
function value(source: Field | number, root?: string): string {
  if (typeof source === 'number') return literal(source);
  return `${optional(root ? [root, ...source.path] : source.path)}.orValue(${literal(source.fallback)})`;
}

function optional([variable, ...keys]: Path): string {
  return variable + keys.map(key => isIdentifier(key) ? `.?${key}` : `[?${literal(key)}]`).join('');
}

function isIdentifier(key: string): boolean {
  return /^[A-Za-z]\w*$/.test(key);
}

/** Every escape that JSON writes is valid in CEL too. */
function literal(constant: string | number): string {
  return typeof constant === 'number' ? String(constant) : `'${JSON.stringify(constant).slice(1, -1).replaceAll("'", "\\'")}'`;
}
