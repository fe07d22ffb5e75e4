import { ApiObject, Chart } from 'cdk8s';
import { IConstruct } from 'constructs';
import { append, groupBy } from '../manifest/maps';

/** A construct, or a group of objects. A group stands for an edge to each member, which keeps "all after all" linear. */
export type Vertex = IConstruct | readonly ApiObject[];

/** The dependencies of an app, as cdk8s resolves them at synth, without its exponential walk and without changing the tree. */
export class DependencyGraph {
  /** Whether a chart depends on another. cdk8s then numbers the files. */
  public readonly hasChartDependencies: boolean;
  /** The charts, each after those that it depends on. */
  public readonly charts: Chart[];
  private readonly edges = new Map<IConstruct, Vertex[]>();
  private readonly members = new Map<IConstruct, ApiObject[]>();

  constructor(root: IConstruct) {
    const constructs = root.node.findAll();
    for (const construct of constructs) {
      const { dependencies } = construct.node;
      if (dependencies.length > 0) this.edges.set(construct, [...dependencies]);
    }
    this.hasChartDependencies = this.linkCharts(constructs);
    this.linkObjects(constructs);

    // cdk8s keeps its vertices in an object, by path, where paths that are whole numbers come first.
    const numbered = Object.values(Object.fromEntries(root.node.children.filter(isNumbered).map(child => [child.node.id, child])));
    this.charts = this.sort([...new Set([...numbered, ...constructs])], vertex => isGroup(vertex) || vertex.node.root === root).filter(Chart.isChart);
  }

  /** The objects of a chart, in the order of its output. Those of a nested chart are not among them. */
  public objectsOf(chart: Chart): ApiObject[] {
    const order = this.sort(chart.node.findAll(), vertex => isBelow(isGroup(vertex) ? vertex[0] : vertex, chart));
    return order.filter(ApiObject.isApiObject).filter(object => object.chart === chart);
  }

  /** What an object must come after, in any chart: objects, and groups of them. Equal groups are one array. */
  public prerequisitesOf(object: ApiObject): (readonly ApiObject[])[] {
    return (this.edges.get(object) ?? []).filter(isGroup);
  }

  private linkCharts(constructs: readonly IConstruct[]): boolean {
    const links: [Chart, Chart][] = constructs.filter(Chart.isChart)
      .flatMap(parent => parent.node.children.filter(Chart.isChart).map((child): [Chart, Chart] => [parent, child]));
    for (const [source, target] of this.pairs(constructs)) {
      const link: [Chart, Chart] = [Chart.of(source), Chart.of(target)];
      if (link[0] !== link[1]) links.push(link);
    }
    for (const [source, sameSource] of groupBy(links, ([chart]) => chart)) {
      this.edges.set(source, [...new Set([...this.edges.get(source) ?? [], ...sameSource.map(([, target]) => target)])]);
    }
    return links.length > 0;
  }

  /** A dependency between two constructs holds between all objects below them. */
  private linkObjects(constructs: readonly IConstruct[]): void {
    for (const [source, target] of this.pairs(constructs)) {
      const targets = this.objectsBelow(target);
      const related = isBelow(source, target) || isBelow(target, source);
      for (const object of this.objectsBelow(source)) {
        const group = related && isBelow(object, target) ? targets.filter(other => other !== object) : targets;
        if (group.length > 0) append(this.edges, object, group);
      }
    }
  }

  private pairs(constructs: readonly IConstruct[]): [IConstruct, IConstruct][] {
    if (this.edges.size === 0) return [];
    return constructs.flatMap(source => (this.edges.get(source) ?? []).map((target): [IConstruct, IConstruct] => [source, target as IConstruct]));
  }

  private objectsBelow(construct: IConstruct): ApiObject[] {
    let objects = this.members.get(construct);
    if (!objects) {
      const chart = Chart.of(construct);
      objects = construct.node.findAll().filter(ApiObject.isApiObject).filter(object => object.chart === chart);
      this.members.set(construct, objects);
    }
    return objects;
  }

  /** Depth first from each construct that nothing depends on, dependencies before dependents. It loops, since chains outgrow the stack. */
  private sort(constructs: readonly IConstruct[], includes: (vertex: Vertex) => boolean): IConstruct[] {
    if (this.edges.size === 0) return [...constructs];
    const targetsOf = (vertex: Vertex): readonly Vertex[] => isGroup(vertex) ? vertex : this.edges.get(vertex)?.filter(includes) ?? [];
    const targets = new Set<Vertex>(constructs.flatMap(construct => targetsOf(construct)));
    for (const target of targets) {
      if (isGroup(target)) target.forEach(member => targets.add(member));
    }

    const order: IConstruct[] = [];
    const finished = new Map<Vertex, boolean>();
    // What is left after the roots lies on or behind a cycle, which the walk then finds.
    for (const start of [...constructs.filter(construct => !targets.has(construct)), ...constructs]) {
      if (finished.has(start)) continue;
      const stack = [{ vertex: start as Vertex, next: targetsOf(start).values() }];
      finished.set(start, false);
      while (stack.length > 0) {
        const { vertex, next } = stack[stack.length - 1];
        const target: Vertex | undefined = next.next().value;
        if (target === undefined) {
          stack.pop();
          finished.set(vertex, true);
          if (!isGroup(vertex)) order.push(vertex);
        } else if (!finished.has(target)) {
          finished.set(target, false);
          stack.push({ vertex: target, next: targetsOf(target).values() });
        } else if (!finished.get(target)) {
          const trail = stack.map(frame => frame.vertex);
          throw cycleError(trail.slice(trail.indexOf(target)), constructs);
        }
      }
    }
    return order;
  }
}

/** Worded as by cdk8s, which adds edges in tree order and reports the one that closes the cycle. */
function cycleError(trail: readonly Vertex[], constructs: readonly IConstruct[]): Error {
  const cycle = trail.filter((vertex): vertex is IConstruct => !isGroup(vertex));
  const onCycle = new Set(cycle);
  const start = cycle.indexOf(constructs.filter(construct => onCycle.has(construct)).at(-1)!) + 1;
  const paths = [...cycle.slice(start), ...cycle.slice(0, start)].map(construct => construct.node.path);
  return new Error(`Dependency cycle detected: ${[...paths, paths[0]].join(' => ')}`);
}

function isGroup(vertex: Vertex): vertex is readonly ApiObject[] {
  return Array.isArray(vertex);
}

function isNumbered(construct: IConstruct): boolean {
  return /^(0|[1-9]\d{0,8})$/.test(construct.node.id);
}

function isBelow(construct: IConstruct | undefined, ancestor: IConstruct): boolean {
  return construct !== undefined && (construct === ancestor || isBelow(construct.node.scope, ancestor));
}
