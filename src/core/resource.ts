import { ApiObject, ApiObjectMetadata, ApiObjectMetadataDefinition, Chart, JsonPatch } from 'cdk8s';
import { Construct, IConstruct } from 'constructs';
import { findLazyProps } from './lazy-props';
import { nameFromId } from './names';
import { ResourceObject } from './resource-object';
import { suppress } from './suppress';
import { Kind, apiVersionOf, groupKindOf, versionOf } from '../manifest/kind';
import { Checks } from '../synth/checks';
import { enableChecks } from '../synth/hook';

/** What every construct of this library takes. */
export interface ResourceProps {
  /**
   * The object's name, namespace, labels and annotations.
   *
   * A cluster-scoped kind never gets a namespace. On any other, an empty namespace writes none.
   *
   * @default - the construct's id in kebab case, unless the kind fixes the name; the chart's namespace and labels
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The escape hatch: fields to merge into the manifest, spelt as in the YAML and starting at its top.
   *
   * It is a JSON merge patch. Maps merge, a list replaces a list, and null removes a field. The result is checked like any other.
   *
   * @default - none
   */
  readonly overrides?: { [field: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any
}

/** How a construct of your own describes its object to `Resource`. Pass on the `metadata` and `overrides` that its user gave. */
export interface ResourceDefinition extends ResourceProps {
  /** The API group and version, such as `example.org/v1`. */
  readonly apiVersion: string;

  /** The kind, such as `Queue`. */
  readonly kind: string;

  /**
   * The fields beside `apiVersion`, `kind` and `metadata`, spelt as in the YAML. A `Lazy` in it is resolved at synth.
   *
   * @default - none
   */
  readonly body?: { [field: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * Whether the kind has no namespace, so that the object never gets one.
   *
   * @default false
   */
  readonly clusterScoped?: boolean;

  /**
   * The name when `metadata` gives none, for a kind that fixes or derives it.
   *
   * @default - the construct's id in kebab case
   */
  readonly defaultName?: string;
}

/** How this library's own constructs describe their objects. */
export interface ObjectDefinition {
  readonly kind: Omit<Kind, 'plural'>;
  /** The kind's preferred version, unless stated. */
  readonly version?: string;
  /** All that the user passed. */
  readonly props: ResourceProps;
  /** The name when the user gives none, for a kind that fixes or derives it. Otherwise it comes from the id. */
  readonly name?: string;
  /** The longest name to make from the id: 63, unless stated. */
  readonly maxNameLength?: number;
  /** The one namespace in which the kind works. It outranks the chart's. */
  readonly namespace?: string;
  /** Entries that the user's own metadata outranks. */
  readonly labels?: Record<string, string>;
  readonly annotations?: Record<string, string>;
  /** Ids of warnings that fail synth for this object, because it is useless with them. */
  readonly fatalWarnings?: readonly string[];
  /** The fields beside `metadata`, from the L1's `toJson_` function. It is called on every render, so it must be pure. */
  readonly body: () => object | undefined;
}

const RESOURCE = Symbol.for('cdk8s-platform.Resource');

/** Unlike `instanceof`, this knows the constructs of another installed copy of the library too. */
export function isResource(construct: IConstruct | undefined): construct is Resource {
  return construct !== undefined && RESOURCE in construct;
}

/**
 * The base of every construct that stands for one Kubernetes object, your own included. It turns on the checks for its app.
 *
 * @example
 * class Queue extends Resource {
 *   constructor(scope: Construct, id: string) {
 *     super(scope, id, { apiVersion: 'example.org/v1', kind: 'Queue', body: { spec: { partitions: 3 } } });
 *   }
 * }
 *
 * new Queue(chart, 'FailedOrders');
 */
export abstract class Resource extends Construct {
  private object?: ResourceObject;

  /** @param definition the object to create. Only this library's own constructs leave it out. */
  protected constructor(scope: Construct, id: string, definition?: ResourceDefinition) {
    super(scope, id);
    Object.defineProperty(this, RESOURCE, { value: true });
    if (definition) this._define(objectDefinitionOf(this, definition));
  }

  /** The object that is synthesized. It is also the construct's default child. */
  public get apiObject(): ApiObject {
    if (!this.object) throw new Error(`${this.node.path}: it has no object; pass a ResourceDefinition to the constructor of Resource`);
    return this.object;
  }

  /** The object's name. */
  public get name(): string {
    const { name } = this.apiObject.metadata;
    if (name === undefined) throw new Error(`${this.node.path} uses generateName, so only the cluster knows its name; set metadata.name`);
    return name;
  }

  /** The object's namespace, if it has one. */
  public get namespace(): string | undefined {
    return this.apiObject.metadata.namespace || undefined;
  }

  /** The object's metadata, to add labels and annotations to. */
  public get metadata(): ApiObjectMetadataDefinition {
    return this.apiObject.metadata;
  }

  /** Makes this object come after others, in the output and in sync waves. */
  public addDependency(...dependencies: IConstruct[]): void {
    this.node.addDependency(...dependencies);
  }

  /** Patches the manifest. Paths use the field names of the YAML, and apply after `overrides`. */
  public addJsonPatch(...patches: JsonPatch[]): void {
    this.apiObject.addJsonPatch(...patches);
  }

  /**
   * Hides one rule's findings on this object, and on those that it created.
   *
   * @param ruleId the id that the finding ends with
   * @param reason why the rule does not apply here
   */
  public suppress(ruleId: string, reason: string): void {
    suppress(this, ruleId, reason);
  }

  /**
   * Creates the object. This library's constructs call it once, from their constructors, because they need `this` to work out their definition.
   *
   * @internal
   */
  protected _define(definition: ObjectDefinition): void {
    const { kind, props } = definition;
    const given = props.metadata ?? {};
    for (const field of ['name', 'namespace'] as const) {
      if (typeof (given[field] ?? '') !== 'string') {
        throw new Error(`${this.node.path}: metadata.${field} must be a string, not a Lazy or a token, because other objects refer to it`);
      }
    }

    const namedFromId = given.name === undefined && given.generateName === undefined && definition.name === undefined;
    const name = namedFromId ? nameFromId(this.node.id, definition.maxNameLength) : given.name ?? (given.generateName ? undefined : definition.name);
    const namespace = kind.namespaced ? given.namespace ?? definition.namespace ?? Chart.of(this).namespace : undefined;

    this.object = new ResourceObject(this, 'Resource', {
      apiVersion: apiVersionOf(kind, definition.version),
      kind: kind.kind,
      metadata: { ...given, name, namespace: namespace ?? '' },
      defaultLabels: definition.labels,
      defaultAnnotations: definition.annotations,
      body: definition.body,
      overrides: props.overrides,
      lazyProps: findLazyProps(props),
    });
    enableChecks(this).watch(this.object.chart);
    Checks.of(this).policies.set(this.object, {
      defaultName: given.name === undefined ? name : undefined,
      fatalWarnings: definition.fatalWarnings,
    });
  }
}

function objectDefinitionOf({ node }: IConstruct, definition: ResourceDefinition): ObjectDefinition {
  const { apiVersion, kind, body, clusterScoped, defaultName, metadata, overrides } = definition;
  if (!apiVersion || !kind) throw new Error(`${node.path}: the definition of a Resource needs an apiVersion and a kind`);
  const misplaced = ['apiVersion', 'kind', 'metadata'].find(field => body?.[field] !== undefined);
  if (misplaced) throw new Error(`${node.path}: "body" must not hold ${misplaced}; give it beside "body"`);
  return {
    kind: { ...groupKindOf(definition), versions: [versionOf(apiVersion)], namespaced: !clusterScoped },
    props: { metadata, overrides },
    name: defaultName,
    body: () => body,
  };
}
