import * as cdk8s from 'cdk8s';
import { ConvertContext } from './converter';
import { Expression, Invocation, symbolic } from './expression';
import { fitConstruct, plainObject } from './fitting';
import { Namer, chartIdsOf, pascalCase } from './naming';
import { Trial } from './pruning';
import { Source } from './source';
import { Execution, Statement, invocationOf } from './statement';
import type { Cluster } from '../core/cluster';
import { NEWEST_EDITION } from '../core/edition';
import * as references from '../core/references';
import { InputError } from '../manifest/input-error';
import { GroupKind, SECRET, groupKindOf } from '../manifest/kind';
import { Manifest, formatIdentity } from '../manifest/manifest';
import { groupBy } from '../manifest/maps';
import * as core from '../tools/app';
import * as validation from '../tools/validation';
import { identityKey } from '../validation/inventory';

const App = symbolic('App', core.App);
const Chart = symbolic('Chart', cdk8s.Chart, 'cdk8s');
const ObjectRef = symbolic('ObjectRef', references.ObjectRef);
const SecretRef = symbolic('SecretRef', references.SecretRef);
const Validation = symbolic('Validation', validation.Validation);

/** What a program says about where its objects go. */
export interface Target {
  /** The symbolic call that makes a cluster for all charts. Its facts change defaults, so the program must be proved with it. */
  readonly clusterIn?: (app: core.App) => Cluster;
  /** The releases to check the objects for, in place of the newest. They change no default. */
  readonly releases?: Pick<validation.SynthValidationOptions, 'openshift' | 'gardener'>;
}

/** What an earlier draft showed cannot work. */
export interface Restrictions {
  /** Objects that must be plain ApiObjects. */
  readonly plain: ReadonlySet<Source>;
  /** False once references between charts have made a cycle. */
  readonly crossChartReferences: boolean;
}

/** A chart of the program: the objects of one scope of the input. */
export interface DraftChart {
  readonly id: string;
  readonly chart: cdk8s.Chart;
  readonly sources: readonly Source[];
}

/** A statement for every object, each of which gives back its input when run alone. */
export class Draft {
  public readonly app: core.App = new App({ edition: NEWEST_EDITION });
  public readonly cluster?: Cluster;
  /** The call that states the releases. */
  public readonly checks?: unknown;
  public readonly charts: readonly DraftChart[];
  /** In the order of the program: a statement comes after those that it refers to. */
  public readonly statements = new Map<Source, Statement>();
  public readonly ids = new Map<Source, string>();
  public readonly chartOf = new Map<Source, DraftChart>();
  private readonly byCreation = new Map<Expression, Statement>();
  private readonly byIdentity: Map<string, Source[]>;
  /** The object that each duplicate overwrites. */
  private readonly overwritten = new Map<Source, Source>();
  private readonly underWay = new Set<Source>();
  private readonly precedents: Trial['precedents'] = new Map();

  constructor(sources: readonly Source[], private readonly restrictions: Restrictions, { clusterIn, releases }: Target) {
    this.cluster = clusterIn?.(this.app);
    this.checks = releases && Validation.enable(this.app, releases);
    this.byIdentity = groupBy(sources, source => identityKey(groupKindOf(source.identity), source.identity.name, namespaceOf(source)));
    for (const namesakes of this.byIdentity.values()) {
      for (const twins of groupBy(namesakes, source => source.document.scope).values()) {
        twins.slice(1).forEach((twin, index) => this.overwritten.set(twin, twins[index]));
      }
    }
    const byScope = groupBy(sources, source => source.document.scope);
    const chartIds = chartIdsOf([...byScope.keys()]);
    this.charts = [...byScope.values()].map((members, index) => {
      const id = chartIds[index];
      const namespace = sharedNamespace(members);
      return { id, sources: members, chart: new Chart(this.cluster ?? this.app, id, namespace === undefined ? undefined : { namespace }) };
    });

    for (const chart of this.charts) {
      const ids = Namer.forIds();
      for (const source of chart.sources) {
        const kind = pascalCase(source.identity.kind) || 'Object';
        const name = pascalCase(source.converter?.preferredId?.(source.wanted) ?? source.identity.name);
        this.ids.set(source, ['Cluster', 'Default'].includes(name) ? ids.take(kind) : ids.take(name, name + kind));
        this.chartOf.set(source, chart);
      }
    }
    for (const source of sources) this.statementFor(source);
  }

  public execution(): Execution {
    return new Execution(this.byCreation);
  }

  /** Undefined for an object that is being converted, so that a cycle of references ends in one by name. */
  private statementFor(source: Source | undefined): Statement | undefined {
    if (!source || this.underWay.has(source)) return undefined;
    let statement = this.statements.get(source);
    if (!statement) {
      // A reference moves its object up in the program. The duplicates before that object move too, so that the last one still wins.
      const earlier: Source[] = [];
      for (let twin = this.overwritten.get(source); twin && !this.statements.has(twin); twin = this.overwritten.get(twin)) earlier.push(twin);
      if (earlier.some(twin => this.underWay.has(twin))) return undefined;
      this.underWay.add(source);
      for (const twin of earlier.reverse()) this.statementFor(twin);
      statement = this.asConstruct(source) ?? this.asPlainObject(source);
      this.underWay.delete(source);
      this.statements.set(source, statement);
      this.byCreation.set(statement.creation, statement);
    }
    return statement;
  }

  private asConstruct(source: Source): Statement | undefined {
    if (this.restrictions.plain.has(source)) return undefined;
    const followUps: Invocation[] = [];
    const construct = source.converter?.convert(source.wanted, this.contextFor(source, followUps));
    if (!construct) return undefined;
    const statement = new Statement(construct, true);
    statement.followUps.push(...followUps);
    return fitConstruct(statement, source.wanted, this.trial()) ? statement : undefined;
  }

  private asPlainObject(source: Source): Statement {
    const statement = plainObject(source.wanted, this.chartOf.get(source)!.chart, this.ids.get(source)!, this.trial());
    if (!statement) throw new InputError(`${formatIdentity(source.identity)}: cdk8s cannot write this object as it stands; check its apiVersion and top-level keys`);
    return statement;
  }

  private trial(): Trial {
    return {
      precedents: this.precedents,
      isVariable: expression => this.byCreation.has(expression),
      render: (statement): Manifest | undefined => {
        try {
          return this.execution().render(statement);
        } catch {
          return undefined;
        }
      },
    };
  }

  private contextFor(source: Source, followUps: Invocation[]): ConvertContext {
    const find = (kind: GroupKind, name: string, namespace?: string): Source | undefined => {
      const all = this.byIdentity.get(identityKey(kind, name, namespace)) ?? [];
      const local = all.filter(other => other.document.scope === source.document.scope);
      return local.at(-1) ?? (all.length === 1 && this.restrictions.crossChartReferences ? all[0] : undefined);
    };
    return {
      scope: this.chartOf.get(source)!.chart,
      id: this.ids.get(source)!,
      manifest: (kind, name, namespace) => find(kind, name, namespace)?.wanted,
      resource: <T>(kind: GroupKind, name: string, namespace?: string): T | undefined => {
        const statement = this.statementFor(find(kind, name, namespace));
        return statement?.isL2 ? statement.variable<T>() : undefined;
      },
      objectRef: ({ apiVersion, kind, name, namespace }) => {
        const target = find(groupKindOf({ apiVersion, kind }), name, namespace);
        const statement = target?.identity.apiVersion === apiVersion ? this.statementFor(target) : undefined;
        return statement ? ObjectRef.of(statement.variable()) : ObjectRef.fromAttributes({ apiVersion, kind, name });
      },
      secretRef: (name, namespace) => {
        const statement = this.statementFor(find(SECRET, name, namespace));
        return statement ? SecretRef.of(statement.variable()) : SecretRef.fromName(name);
      },
      afterwards: statement => void followUps.push(invocationOf(statement)),
    };
  }
}

function isClusterScoped({ converter }: Source): boolean {
  return converter?.kind.namespaced === false;
}

function namespaceOf(source: Source): string | undefined {
  return isClusterScoped(source) ? undefined : source.identity.namespace;
}

/** The namespace to state once, on the chart, if several objects have it and none that could take it lacks it. */
function sharedNamespace(sources: readonly Source[]): string | undefined {
  const namespaces = sources.filter(source => !isClusterScoped(source)).map(namespaceOf);
  return namespaces.length > 1 && new Set(namespaces).size === 1 ? namespaces[0] : undefined;
}
