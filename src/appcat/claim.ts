import { Construct } from 'constructs';
import { MAX_NAME_LENGTH } from './api/claim';
import { Binding, bindingOf } from './api/secrets';
import { bindingSource } from './credentials';
import { InstanceOptions } from './options';
import { ObjectBucketSpec } from '../../imports/appcat.vshn.io';
import { BindingConsumer, BindingSource, IBindable } from '../core/binding';
import { Loose, section } from '../core/l1-body';
import { SecretRef } from '../core/references';
import { Resource, ResourceProps } from '../core/resource';
import { Kind } from '../manifest/kind';

/** Whether a claim follows new revisions of its composition. */
export enum CompositionUpdatePolicy {
  /** It takes each new revision. */
  AUTOMATIC = 'Automatic',

  /** It stays at the revision that it has. */
  MANUAL = 'Manual',
}

/** When a deleted claim disappears. */
export enum CompositeDeletePolicy {
  /** At once, while what it made is still being deleted. */
  BACKGROUND = 'Background',

  /** After all that it made. */
  FOREGROUND = 'Foreground',
}

/** What every claim takes. */
export interface ClaimProps extends ResourceProps {
  /**
   * The Secret beside the claim that gets its credentials (`writeConnectionSecretToRef`). An empty name writes none.
   *
   * @default - the claim's name, the service and `credentials`, such as `orders-redis-credentials`
   */
  readonly connectionSecretName?: string;

  /**
   * Whether these are written for you when you leave them out: the version, the PostgreSQL backend, the instances of the
   * guaranteed level, a bucket's deletion policy, and empty `parameters`.
   *
   * Turn it off to adopt a claim that exists. Leave it on for a new claim: otherwise the cluster's defaults decide fields that can never change.
   *
   * @default true
   */
  readonly useDefaults?: boolean;

  /**
   * The name of the Crossplane composition that fulfils the claim (`compositionRef`).
   *
   * @default - the cluster's default; for PostgreSQL, that of `backend`
   */
  readonly composition?: string;

  /**
   * Whether the claim follows new revisions of its composition.
   *
   * @default - omitted; the cluster decides
   */
  readonly compositionUpdatePolicy?: CompositionUpdatePolicy;

  /**
   * When the claim disappears, once it is deleted.
   *
   * @default CompositeDeletePolicy.BACKGROUND
   */
  readonly compositeDeletePolicy?: CompositeDeletePolicy;
}

/** The base of every AppCat claim: an order for a service, whose credentials arrive in a Secret beside it. */
export abstract class Claim extends Resource implements IBindable {
  private secretName!: () => string;
  private binding!: Binding;

  protected constructor(scope: Construct, id: string) {
    super(scope, id);
  }

  /** The Secret that gets the claim's credentials. For a database they are the superuser's. */
  public get connectionSecret(): SecretRef {
    const name = this.secretName();
    if (!name) throw new Error(`${this.node.path} writes no connection Secret, because connectionSecretName is empty; give it a name, or leave the prop out`);
    return SecretRef.fromName(name, this.namespace);
  }

  /** Hands the connection Secret to a ServiceBinding, which must be in the claim's namespace. */
  public bindTo(consumer: BindingConsumer): BindingSource {
    return this._bindConnectionSecret(consumer);
  }

  /** @internal */
  protected _bindConnectionSecret({ namespace }: BindingConsumer): BindingSource {
    if (namespace && this.namespace && namespace !== this.namespace) {
      throw new Error(`${this.node.path} writes its Secret to the namespace "${this.namespace}", so a binding in "${namespace}" cannot read it; put the claim and the workload in one namespace`);
    }
    return bindingSource(this.connectionSecret, this.binding);
  }

  /** @internal */
  protected _defineClaim<Parameters extends object>(definition: {
    readonly kind: Kind;
    readonly props: ClaimProps & Pick<InstanceOptions, 'monitoring'>;
    /** The Secrets that the kind's own props name. */
    readonly secrets?: (SecretRef | undefined)[];
    /** The word for the service in the Secret's name. Claims of two kinds can have one name. */
    readonly service: string;
    /** Whether the service speaks TLS, if its Secret's keys depend on that. */
    readonly tls?: boolean;
    readonly defaultComposition?: string;
    readonly toJson: (props: { spec: { parameters?: Parameters } } | undefined) => object | undefined;
    readonly parameters: () => NoInfer<Loose<Parameters>>;
  }): void {
    const { kind, props, service, toJson, parameters } = definition;
    this.binding = bindingOf(definition.kind, { tls: definition.tls });
    this.secretName = () => props.connectionSecretName ?? `${this.name}-${service}-credentials`;
    this._define({
      kind,
      props,
      maxNameLength: MAX_NAME_LENGTH[kind.kind],
      body: () => {
        const composition = props.composition ?? definition.defaultComposition;
        const secretName = this.secretName();
        const crossplane: Loose<ObjectBucketSpec> = {
          compositionRef: composition === undefined ? undefined : { name: composition },
          compositionUpdatePolicy: props.compositionUpdatePolicy,
          compositeDeletePolicy: props.compositeDeletePolicy,
          writeConnectionSecretToRef: secretName ? { name: secretName } : undefined,
        };
        // Without `parameters` a bucket gets none of its defaults, deletion protection included.
        const given = parameters() as Parameters;
        return toJson({ spec: { ...crossplane, parameters: props.useDefaults === false ? section(given) : given } });
      },
    });

    // The manifest holds only the names of these Secrets, so no rule could see that one is in another namespace.
    for (const secret of [props.monitoring?.alertmanagerConfigSecret, ...definition.secrets ?? []]) {
      if (!secret?.namespace || !this.namespace || secret.namespace === this.namespace) continue;
      throw new Error(`${this.node.path}: the Secret "${secret.name}" is in the namespace "${secret.namespace}", but AppCat reads it from "${this.namespace}"; move it there`);
    }
  }
}
