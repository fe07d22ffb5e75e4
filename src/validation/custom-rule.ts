// What a user's own rule is written against.
import type { Severity } from './finding';
import type { ObjectIdentity } from '../manifest/manifest';

/** What is known about the cluster that an object goes to. */
export interface ClusterInfo {
  /**
   * The path of its `Cluster` construct, or its name in the config file.
   *
   * @default - the object goes to no stated cluster
   */
  readonly name?: string;

  /**
   * Its infrastructure platform in lower case, such as `aws`.
   *
   * @default - not stated
   */
  readonly platform?: string;

  /**
   * Its OpenShift release as `X.Y`.
   *
   * @default - not stated
   */
  readonly openshift?: string;

  /**
   * Its Gardener release as `X.Y`.
   *
   * @default - not stated
   */
  readonly gardener?: string;
}

/** One object, as a rule sees it. Every manifest in it is a copy, so a rule cannot change the output or what other rules see. */
export interface IRuleContext {
  /** The object's kind, name and namespace. */
  readonly identity: ObjectIdentity;

  /** The object as the cluster would store it, with its defaults. It may break its schema, so any field may be absent or of another type. */
  readonly manifest: { [field: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any

  /** The object that the cluster holds now. It is given only if previous manifests are, and this one changes its previous version. */
  readonly previous?: { [field: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any

  /** The cluster that the object goes to. */
  readonly cluster: ClusterInfo;

  /**
   * A field of the manifest, or nothing if it or one of its parents is absent.
   *
   * @param path such as `spec.containers[0].image` or `metadata.labels["example.org/team"]`
   */
  valueAt(path: string): any; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * The manifest of an object that this one refers to. If the input lacks it, the cluster may still have it.
   *
   * @param kind as in `IRule.kinds`
   * @param namespace by default the object's own namespace, or else none, as for a cluster-scoped kind
   */
  findObject(kind: string, name: string, namespace?: string): { [field: string]: any } | undefined; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * The manifests of the other objects of a kind that are known to go to the same cluster, in every namespace.
   *
   * @param kind as in `IRule.kinds`
   */
  listObjects(kind: string): { [field: string]: any }[]; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * Records a finding on the object.
   *
   * @param path the faulty field, written as for `valueAt`. An empty path stands for the whole object.
   * @param message what is wrong, with the value: `must be 2 or more, got 1`
   * @param hint the fix: `add a replica`
   */
  report(path: string, message: string, hint: string): void;
}

/**
 * A rule of your own. Pass it in the option `rules`. Its findings are reported and suppressed like those of the built-in rules.
 *
 * In TypeScript and Go, implement this interface. In Python and Java it is shorter to extend `CustomRule`, which has an example.
 */
export interface IRule {
  /** `prefix/name` in lower case, such as `acme/team-label`. Take the name of your organisation as the prefix. */
  readonly id: string;

  /** One sentence that states what must hold. */
  readonly summary: string;

  /** The severity of its findings. By default they are errors. */
  readonly severity?: Severity;

  /** The kinds to check: `Deployment` in any API group, or `Service.core` and `Service.serving.knative.dev` in one. By default, every kind. */
  readonly kinds?: string[];

  /** Judges one object, and reports what is wrong with it. It may be called more than once for an object. */
  check(context: IRuleContext): void;
}

/** What describes a rule. */
export interface CustomRuleProps {
  /** `prefix/name` in lower case, such as `acme/team-label`. Take the name of your organisation as the prefix. */
  readonly id: string;

  /** One sentence that states what must hold. */
  readonly summary: string;

  /**
   * The severity of its findings.
   *
   * @default Severity.ERROR
   */
  readonly severity?: Severity;

  /**
   * The kinds to check: `Deployment` in any API group, or `Service.core` and `Service.serving.knative.dev` in one.
   *
   * @default - every kind
   */
  readonly kinds?: string[];
}

/**
 * A base for rules of your own, which leaves only `check` to write.
 *
 * @example
 * class TeamLabel extends CustomRule {
 *   constructor() {
 *     super({ id: 'acme/team-label', summary: 'A database names the team that owns it.', kinds: ['VSHNPostgreSQL'] });
 *   }
 *
 *   public check(context: IRuleContext): void {
 *     if (context.valueAt('metadata.labels.team') == null) {
 *       context.report('metadata.labels.team', 'is missing', 'name the owning team');
 *     }
 *   }
 * }
 *
 * Validation.enable(app, { rules: [new TeamLabel()] });
 * new appcat.PostgreSql(chart, 'Orders', { version: '17', metadata: { labels: { team: 'shop' } } });
 */
export abstract class CustomRule implements IRule {
  /** The id that its findings and suppressions name. */
  public readonly id: string;

  /** What must hold. */
  public readonly summary: string;

  /** The severity of its findings, if it is stated. */
  public readonly severity?: Severity;

  /** The kinds that it checks, unless it checks all. */
  public readonly kinds?: string[];

  constructor(props: CustomRuleProps) {
    this.id = props.id;
    this.summary = props.summary;
    this.severity = props.severity;
    this.kinds = props.kinds;
  }

  /** Judges one object, and reports what is wrong with it. It may be called more than once for an object. */
  public abstract check(context: IRuleContext): void;
}
