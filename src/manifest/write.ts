import {
  COLLECTION_STYLE, DUMP_SCHEMA, Node, PresenterOptions, SCALAR_STYLE, ScalarLayout, ScalarNode, ScalarStyle,
  boolCoreTag, floatCoreTag, mapTag, nullCoreTag, present, seqTag, strTag,
} from 'js-yaml';
import { NUMBER_STARTS, readNumber } from './kubectl-schema';

/** kubectl takes some of these for line breaks and refuses the others, unless they are escaped. */
const NEEDS_ESCAPE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/;
/** kubectl cannot tell the indentation of a block that starts with a tab, and blanks at the end of one are easily lost. */
const UNFIT_FOR_BLOCK = /^\n*\t|^\s*$|\n[\t ]+$/;
/** What cdk8s also quotes, taking it for a number or a date. */
const QUOTED_BY_CDK8S = /^[-+]?(?:\d[\d_]*)?(?:\.[\d_]*)?[eE][-+]?\d+$|^\d{4}-\d\d?-\d\d?$/;

/** js-yaml's patterns for the styles of a string overflow at about two million characters. */
const LONGEST_STYLED = 500_000;

/** A longer string, which js-yaml gets to see only once its style is chosen. */
interface LongScalar extends ScalarNode {
  readonly withheld?: string;
}

/** One tag stands for every number, so a string is quoted if kubectl or any version of YAML would read it as one. */
const NUMBER = {
  ...floatCoreTag,
  implicitFirstChars: [...NUMBER_STARTS, 'e', 'E'],
  checkPattern: (text: string): boolean =>
    readNumber(text) !== undefined || DUMP_SCHEMA.checkImplicitScalarTag(text) !== strTag || QUOTED_BY_CDK8S.test(text),
};

const OPTIONS: PresenterOptions = {
  schema: DUMP_SCHEMA.withTags(NUMBER, { ...NUMBER, tagName: 'tag:yaml.org,2002:int', implicit: false }),
  lineWidth: -1,
  scalarStyleRules: [applyStyle],
};

/** Documents as one YAML stream, laid out as cdk8s does it, in which every string reaches the cluster unchanged. */
export function toYaml(documents: readonly unknown[]): string {
  return [...toYamlPieces(documents)].join('');
}

/** The text of `toYaml`, a document at a time. */
export function* toYamlPieces(documents: readonly unknown[]): Generator<string> {
  for (const [index, document] of documents.entries()) yield (index === 0 ? '' : '---\n') + writeOne(document);
}

function writeOne(document: unknown): string {
  if (document === undefined) return '\n';
  const text = present([{ contents: toNode(document), directives: [] }], OPTIONS);
  return text.endsWith('\n...\n') ? text.slice(0, -'...\n'.length) : text;
}

/** js-yaml's own `jsToAst` tries each tag on each value and copies each map, which costs a third of a dump. */
function toNode(value: unknown): Node {
  switch (typeof value) {
    case 'string': return scalar(strTag.tagName, value);
    case 'boolean': return scalar(boolCoreTag.tagName, String(value));
    case 'bigint': return scalar(NUMBER.tagName, String(value));
    case 'number': return scalar(NUMBER.tagName, Number.isFinite(value) ? String(value) : NUMBER.represent(value));
    case 'undefined': return toNode(null);
    case 'object': return value === null ? scalar(nullCoreTag.tagName, 'null') : toCollection(value);
    default: throw new Error(`a manifest cannot hold a ${typeof value}`);
  }
}

function toCollection(value: { toJSON?: unknown }): Node {
  if (typeof value.toJSON === 'function') return toNode(value.toJSON());
  if (Array.isArray(value)) return { kind: 'sequence', tag: seqTag.tagName, tagged: false, style: COLLECTION_STYLE.BLOCK, items: Array.from(value, toNode) };
  const items = Object.keys(value).map(key => ({ key: scalar(strTag.tagName, key), value: toNode((value as Record<string, unknown>)[key]) }));
  return { kind: 'mapping', tag: mapTag.tagName, tagged: false, style: COLLECTION_STYLE.BLOCK, items };
}

function scalar(tag: string, value: string): LongScalar {
  if (value.length > LONGEST_STYLED) return { ...scalar(tag, ''), withheld: value };
  return { kind: 'scalar', tag, tagged: false, style: SCALAR_STYLE.PLAIN, value };
}

function applyStyle(layout: ScalarLayout): void {
  const node: LongScalar = layout.node;
  layout.style = node.withheld === undefined ? styleOf(layout) : SCALAR_STYLE.DOUBLE_QUOTED;
  node.value = node.withheld ?? node.value;
}

function styleOf(layout: ScalarLayout): ScalarStyle {
  const { value } = layout.node;
  if (NEEDS_ESCAPE.test(value)) return SCALAR_STYLE.DOUBLE_QUOTED;
  if (value.includes('\n')) {
    const block = !layout.isKey && layout.parent && allows(layout, SCALAR_STYLE.LITERAL_BLOCK) && !UNFIT_FOR_BLOCK.test(value);
    return block ? SCALAR_STYLE.LITERAL_BLOCK : SCALAR_STYLE.DOUBLE_QUOTED;
  }
  // kubectl splits a stream at every line that starts with three dashes.
  if (allows(layout, SCALAR_STYLE.PLAIN) && !(layout.shiftOfFirstLine === 0 && value.startsWith('---'))) return SCALAR_STYLE.PLAIN;
  const single = value.includes('"') && !value.includes("'") && allows(layout, SCALAR_STYLE.SINGLE_QUOTED);
  return single ? SCALAR_STYLE.SINGLE_QUOTED : SCALAR_STYLE.DOUBLE_QUOTED;
}

function allows({ allowedStylesMask }: ScalarLayout, style: ScalarStyle): boolean {
  return (allowedStylesMask & (1 << style)) !== 0; // eslint-disable-line no-bitwise
}
