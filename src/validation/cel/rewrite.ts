// Kubernetes' CEL differs from the library's in equality, escaped names, macros and many functions, and the library counts no work.
// So a parsed expression is written out again, with a call of `kubernetes` wherever the two differ, and the library evaluates that.
import { Node } from './library';

/** The variable that holds the `Work`. */
export const WORK = 'work__';

const ESCAPES: Record<string, string> = { underscores: '__', dot: '.', dash: '-', slash: '/' };
const RESERVED = /^__(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)__$/;

/** What the library does as Kubernetes does. */
const LIBRARY_CALL = /^(?:type|dyn|\.hasValue|\.value|\.or|\.orValue|\.get(?:Date|DayOf(?:Month|Week|Year)|FullYear|Month|Hours|Minutes|Seconds|Milliseconds))$/;

/** The library's macro for each of Kubernetes' loops with two variables. */
const PAIR_LOOPS = new Map([['all', 'all'], ['exists', 'exists'], ['existsOne', 'exists_one'], ['exists_one', 'exists_one']]);
const TRANSFORMS = ['transformList', 'transformMap', 'transformMapEntry'];

export class Rewriter {
  /** The variables that the expression mentions. */
  public readonly names = new Set<string>();
  private nodes = 0;

  /** @param isFunction whether a name with a namespace, such as `sets.contains`, is that of a function */
  constructor(private readonly source: string, private readonly isFunction: (name: string) => boolean) {}

  public write(node: Node): string {
    this.nodes++;
    switch (node.op) {
      case 'value':
        return this.source.slice(node.start, node.end);
      case 'id':
        this.names.add(node.args);
        return node.args;
      case '.':
      case '.?':
        return `${this.write(node.args[0])}[${node.op.slice(1)}${fieldName(node.args[1])}]`;
      case '[]':
      case '[?]':
        return `${this.write(node.args[0])}${node.op.slice(0, -1)}${this.write(node.args[1])}]`;
      case '!_':
        return `(!${this.write(node.args)})`;
      case '-_':
        return node.args.op === 'value' ? `(-${this.write(node.args)})` : call('@-_', this.write(node.args));
      case 'list':
        return `dyn([${this.writeAll(node.args)}])`;
      case 'map':
        return call('@map', `[${node.args.map(pair => `[${this.writeAll(pair)}]`)}]`);
      case '?:': {
        const [condition, then, otherwise] = this.writeAll(node.args);
        return `(${condition} ? dyn(${then}) : dyn(${otherwise}))`;
      }
      case '&&': case '||':
        return `(${this.writeAll(node.args).join(` ${node.op} `)})`;
      case 'call':
        return this.writeCall(...node.args);
      case 'rcall':
        return this.writeMethod(...node.args);
      default:
        return call(`@${node.op}`, ...this.writeAll(node.args));
    }
  }

  private writeAll(nodes: readonly Node[]): string[] {
    return nodes.map(node => this.write(node));
  }

  private writeCall(name: string, args: Node[]): string {
    const [first] = args;
    if (name === 'has' && first?.op === '.') return call('@has', this.write(first.args[0]), fieldName(first.args[1]));
    if (LIBRARY_CALL.test(name)) return `${name}(${this.writeAll(args)})`;
    return call(name === 'size' || name === 'matches' ? `.${name}` : name, ...this.writeAll(args));
  }

  private writeMethod(name: string, receiver: Node, args: Node[]): string {
    if (receiver.op === 'id' && this.isFunction(`${receiver.args}.${name}`)) return call(`${receiver.args}.${name}`, ...this.writeAll(args));
    const target = this.write(receiver);
    const before = this.nodes;
    const written = this.writeAll(args);
    const range = (asPairs: boolean): string => call('@range', target, String(this.nodes - before), String(asPairs));
    const [first, second, third] = written;
    const last = written.at(-1);
    const pair = `pair${before}__`;
    const withPair = (body: string): string => `cel.bind(${first}, ${pair}[0], cel.bind(${second}, ${pair}[1], ${body}))`;

    if (PAIR_LOOPS.has(name) && written.length === 3) return `${range(true)}.${PAIR_LOOPS.get(name)}(${pair}, ${withPair(third)})`;
    if (PAIR_LOOPS.has(name) || name === 'map' || name === 'filter') return `dyn(${range(false)}.${PAIR_LOOPS.get(name) ?? name}(${written}))`;
    if (TRANSFORMS.includes(name)) {
      const item = withPair(name === 'transformMap' ? `[${first}, ${last}]` : last!);
      const list = `dyn(${range(true)}.map(${pair}, ${written.length > 3 ? withPair(third) : true}, ${item}))`;
      return name === 'transformList' ? list : call(name === 'transformMap' ? '@map' : '@merge', list);
    }
    if (name === 'sortBy') return call('@sortBy', `${range(false)}.map(${first}, [${second}, ${first}])`);
    if (name === 'optMap' || name === 'optFlatMap') {
      const result = `cel.bind(${first}, ${pair}.value(), ${name === 'optMap' ? call('optional.of', second) : `dyn(${second})`})`;
      return `cel.bind(${pair}, dyn(${target}), ${pair}.hasValue() ? ${result} : ${pair})`;
    }
    return LIBRARY_CALL.test(`.${name}`) ? `dyn(${target}.${name}(${written}))` : call(`.${name}`, target, ...written);
  }
}

function call(name: string, ...args: string[]): string {
  return `kubernetes(${WORK}, "${name}", [${args}])`;
}

/** The field that an identifier stands for, as a literal. A CRD's rule writes `x-y` as `x__dash__y`, and `in` as `__in__`. */
function fieldName(identifier: string): string {
  return `"${RESERVED.exec(identifier)?.[1] ?? identifier.replace(/__(underscores|dot|dash|slash)__/g, (_, name) => ESCAPES[name])}"`;
}
