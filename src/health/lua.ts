import { Step, citesOf, listLabel } from './check';
import { withLibrary } from './lua-library';
import { ConditionPredicate, Field, Path, Predicate, TextMatch } from './predicate';
import { HealthStatus } from './status';

/**
 * A decision list as a health script for Argo CD. The script gives the same messages as `decide`.
 *
 * @param reported maps a step's verdict to the one that the tool is told
 */
export function toLua(steps: readonly Step[], reported: (health: HealthStatus) => HealthStatus): string {
  const lines: string[] = [];
  const variables = new Map<string, string>();

  /** Each search of the conditions runs once, just before the first step that needs it. */
  const found = (predicate: ConditionPredicate): string => {
    const search = searchFor(predicate);
    if (!variables.has(search)) {
      variables.set(search, `found${variables.size + 1}`);
      lines.push(`local ${variables.get(search)} = ${search}`);
    }
    return variables.get(search)!;
  };

  for (const step of steps) {
    const test = step.when && expression(step.when, found);
    const cited = citesOf(step).map(found);
    const status = reported(step.health).replace(/^./, letter => letter.toUpperCase());
    const citation = cited.length > 0 ? `, {${cited.join(', ')}}, ${step.health !== HealthStatus.HEALTHY}` : '';
    const result = `return verdict(${literal(status)}, ${statement(step)}${citation})`;
    lines.push(test ? `if ${test} then\n  ${result}\nend` : result);
  }
  return withLibrary(`${lines.join('\n')}\n`);
}

function expression(root: Predicate, found: (predicate: ConditionPredicate) => string): string {
  const write = (predicate: Predicate): string => {
    switch (predicate.op) {
      case 'all': return predicate.of.map(operand).join(' and ');
      case 'any': return predicate.of.map(operand).join(' or ');
      case 'not': return `not (${write(predicate.of)})`;
      case 'present': return `get(obj, ${literals(predicate.path)}) ~= nil`;
      case 'emptyList': return `#${list(predicate.path)} == 0`;
      case 'text': return matching(value({ path: predicate.path, fallback: '' }), predicate.match);
      case '==':
      case '>=': return `${value(predicate.left)} ${predicate.op} ${value(predicate.right)}`;
      case 'itemDiffers': return `some(${list(predicate.list)}, function(item) return ${value(predicate.item, 'item')} ~= ${value(predicate.from)} end)`;
      case 'condition': return `#${found(predicate)} > 0`;
    }
  };
  const operand = (predicate: Predicate): string => predicate.op === 'any' ? `(${write(predicate)})` : write(predicate);
  return write(root);
}

function searchFor({ lists, fields, fresh, last }: ConditionPredicate): string {
  const sources = lists.map(path => `{${last ? `newest(${list(path)})` : list(path)}${listLabel(path) && `, label = ${literal(listLabel(path))}`}}`);
  // Testing for equality with a word cannot fail on a value of another type, so that test reads the field directly.
  const tests = fields.map(([name, match]) => matching(match.oneOf?.every(Boolean) ? `c.${name}` : value({ path: [name], fallback: '' }, 'c'), match));
  return `conditions({${sources.join(',\n    ')}}, function(c)\n  return ${[...tests, ...fresh ? ['fresh(c)'] : []].join(' and ')}\nend)`;
}

function matching(subject: string, { oneOf, noneOf, endsWith, contains }: TextMatch): string {
  return [
    oneOf && (oneOf.length === 1 ? `${subject} == ${literals(oneOf)}` : `among(${subject}, {${literals(oneOf)}})`),
    noneOf && `not among(${subject}, {${literals(noneOf)}})`,
    endsWith && `endsWith(${subject}, {${literals(endsWith)}})`,
    contains && `contains(${subject}, ${literal(contains)})`,
  ].filter(Boolean).join(' and ');
}

function statement({ says = [''], details }: Step): string {
  const sentence = says.map(part => value(part)).join(' .. ');
  return details ? `join({${[sentence, ...details.map(detail => value(detail))].join(', ')}}, ": ")` : sentence;
}

function list(path: Path): string {
  return `field({}, obj, ${literals(path)})`;
}

function value(source: Field | string | number, root: string = 'obj'): string {
  return typeof source === 'object' ? `field(${literal(source.fallback)}, ${root}, ${literals(source.path)})` : literal(source);
}

function literals(words: readonly string[]): string {
  return words.map(literal).join(', ');
}

/** Lua 5.1 has only decimal escapes, a byte each. */
function literal(constant: string | number): string {
  if (typeof constant === 'number') return String(constant);
  return `"${constant.replace(/[^ -~]|["\\]/gu, character => [...Buffer.from(character)].map(byte => `\\${String(byte).padStart(3, '0')}`).join(''))}"`;
}
