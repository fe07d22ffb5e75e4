import { ApiObject } from 'cdk8s';
import { IConstruct } from 'constructs';
import { BindingConsumer, BindingSource, BindingTarget, IBindable, IWorkload } from './binding';
import { SECRET, isKind } from '../manifest/kind';

/** Names an object that lives outside this app. */
export interface ObjectRefAttributes {
  /** The API group and version, such as `apps/v1`. */
  readonly apiVersion: string;

  /** The kind, such as `Deployment`. */
  readonly kind: string;

  /** The object's name. */
  readonly name: string;

  /**
   * The object's namespace.
   *
   * @default - that of the object which refers to it
   */
  readonly namespace?: string;
}

/** A reference to any Kubernetes object. */
export class ObjectRef implements IBindable, IWorkload {
  /** The object of any construct: one of this library, an L1, a cdk8s-plus object, or an object from an `Include`. */
  public static of(construct: IConstruct): ObjectRef {
    const object = apiObjectOf(construct);
    const { apiVersion, kind, name, metadata } = object;
    return new ObjectRef({ apiVersion, kind, name, namespace: metadata.namespace || undefined }, construct);
  }

  /** An object that lives outside this app. */
  public static fromAttributes(attributes: ObjectRefAttributes): ObjectRef {
    return new ObjectRef(attributes);
  }

  /** The API group and version. */
  public readonly apiVersion: string;

  /** The kind. */
  public readonly kind: string;

  /** The object's name. */
  public readonly name: string;

  /** The object's namespace, if it is known. */
  public readonly namespace?: string;

  /**
   * The construct, if the object is in this app.
   *
   * @internal
   */
  public readonly _construct?: IConstruct;

  private constructor(attributes: ObjectRefAttributes, construct?: IConstruct) {
    this.apiVersion = attributes.apiVersion;
    this.kind = attributes.kind;
    this.name = attributes.name;
    this.namespace = attributes.namespace;
    this._construct = construct;
  }

  public bindTo(consumer: BindingConsumer): BindingSource {
    // The object inside an L2 binds as the L2 does.
    const scope = this._construct?.node.scope;
    const construct = (scope && scope.node.defaultChild === this._construct ? scope : this._construct) as Partial<IBindable> | undefined;
    return construct?.bindTo?.(consumer) ?? { service: this };
  }

  public toBindingTarget(): BindingTarget {
    return { apiVersion: this.apiVersion, kind: this.kind, name: this.name, namespace: this.namespace };
  }
}

/** One entry of a Secret. It fits a container's `valueFrom.secretKeyRef`. In TypeScript, one that this library returns is an `EnvValue` of cdk8s-plus too. */
export interface SecretKeyRef {
  /** The Secret's name. */
  readonly name: string;

  /** The entry's key. */
  readonly key: string;

  /**
   * This entry as a container's `valueFrom`, which is what cdk8s-plus reads of an `EnvValue`.
   *
   * Other languages do not get it, because they would write it into a `secretKeyRef`.
   *
   * @jsii ignore
   */
  readonly valueFrom?: { readonly secretKeyRef: { readonly name: string; readonly key: string } };
}

/** A reference to a Secret. */
export class SecretRef implements IBindable {
  /** The Secret of any construct: an L1, a cdk8s-plus object, or an object from an `Include`. */
  public static of(construct: IConstruct): SecretRef {
    const object = ObjectRef.of(construct);
    if (!isKind(object, SECRET)) throw new Error(`${construct.node.path} is a ${object.kind}, but a Secret is needed here`);
    return new SecretRef(object);
  }

  /**
   * A Secret that lives outside this app.
   *
   * @param name the Secret's name
   * @param namespace its namespace, if that is not the one of the object which refers to it
   */
  public static fromName(name: string, namespace?: string): SecretRef {
    return new SecretRef(ObjectRef.fromAttributes({ apiVersion: 'v1', kind: 'Secret', name, namespace }));
  }

  /** The Secret's name. */
  public readonly name: string;

  /** The Secret's namespace, if it is known. */
  public readonly namespace?: string;

  /** @internal */
  public readonly _object: ObjectRef;

  private constructor(object: ObjectRef) {
    this.name = object.name;
    this.namespace = object.namespace;
    this._object = object;
  }

  /** One of the Secret's entries, for a container's env. */
  public key(key: string): SecretKeyRef {
    const { name } = this;
    // Not enumerable, so that it stays out of a manifest that holds the entry as a `secretKeyRef`.
    return Object.defineProperty({ name, key }, 'valueFrom', { value: { secretKeyRef: { name, key } } });
  }

  public bindTo(consumer: BindingConsumer): BindingSource {
    return this._object.bindTo(consumer);
  }
}

/** The one object that a construct stands for: itself, its default child, or the only object below it. */
export function apiObjectOf(construct: IConstruct): ApiObject {
  if (ApiObject.isApiObject(construct)) return construct;
  const { defaultChild, path } = construct.node;
  if (defaultChild) return apiObjectOf(defaultChild);

  const objects = construct.node.findAll().filter(ApiObject.isApiObject);
  if (objects.length !== 1) throw new Error(`${path} holds ${objects.length} Kubernetes objects, but a reference needs exactly one; pass that object itself`);
  return objects[0];
}
