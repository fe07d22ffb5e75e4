import { defaultUserSecretName, escapeName } from './api/secrets';
import type { Claim } from './claim';
import { DatabaseConnection } from './connection';
import { UserSecretLayout, bindingSource, keyRefs } from './credentials';
import { VshnPostgreSqlSpecParametersServiceAccess } from '../../imports/vshn.appcat.vshn.io';
import { BindingConsumer, BindingSource, IBindable } from '../core/binding';
import { editionOf } from '../core/edition';
import { nameFromId } from '../core/names';
import { SecretRef } from '../core/references';
import { isDnsSubdomain } from '../manifest/syntax';
import { addNotice } from '../synth/notices';

/** What a database user takes, beyond its name. */
export interface DatabaseUserOptions {
  /**
   * The user's database, which AppCat creates. On PostgreSQL its first user owns it, and a later one gets no privileges on its tables.
   *
   * @default - one with the user's name
   */
  readonly database?: string;

  /**
   * What the user may do in it, in the server's words.
   *
   * MariaDB grants them on every table, such as `SELECT`. StackGres grants them on the database and its schema `public`, such as `CONNECT`,
   * and on no table. CloudNativePG never reads them.
   *
   * @default - all privileges
   */
  readonly privileges?: string[];

  /**
   * The Secret that gets the user's credentials. An empty name leaves it to AppCat.
   *
   * AppCat writes the name in lower case, with `-` for each run of characters that are no letters or digits.
   *
   * @default - `<claim>-<user>`; in edition 1, with the user in kebab case if it has capitals or underscores
   */
  readonly secretName?: string;

  /**
   * The namespace of that Secret, and so of the workloads that use it.
   *
   * @default - that of the first ServiceBinding of this user, or else the claim's
   */
  readonly secretNamespace?: string;

  /**
   * Whether that namespace joins the claim's `allowedNamespaces`, when it is not the claim's own.
   *
   * @default true
   */
  readonly allowNamespace?: boolean;
}

/** An account of a PostgreSQL or MariaDB, with a database and a Secret of its own. Pass it to a ServiceBinding as the service. */
export class DatabaseUser implements IBindable {
  /** @internal */
  public static _create(claim: Claim, name: string, options: DatabaseUserOptions, layout: UserSecretLayout): DatabaseUser {
    return new DatabaseUser(claim, name, options, layout);
  }

  private secretNamespace?: string;
  private isReferenced = false;

  private constructor(
    private readonly claim: Claim,
    /** The account's name. */
    public readonly name: string,
    private readonly options: DatabaseUserOptions,
    private readonly layout: UserSecretLayout,
  ) {
    this.secretNamespace = options.secretNamespace;
    // A claim with generateName has no name to derive a Secret's from.
    const derived = options.secretName === undefined && claim.metadata.name !== undefined ? this.statedSecretName : undefined;
    if (derived !== undefined && derived !== this.appcatSecretName) {
      addNotice(claim, 'appcat/default-secret-name', `edition 2 renames the Secret "${derived}" to AppCat's own "${this.appcatSecretName}"; state secretName to keep it`);
    }
  }

  /** The Secret that gets the user's credentials. */
  public get connectionSecret(): SecretRef {
    this.isReferenced = true;
    return this.secret;
  }

  /** The entries of that Secret, for a container's env. */
  public get connection(): DatabaseConnection {
    return keyRefs(this.connectionSecret, this.layout.keys);
  }

  /** Hands the user's Secret to a ServiceBinding. If that is in another namespace, the Secret is written there and the namespace may connect. */
  public bindTo(consumer: BindingConsumer): BindingSource {
    const { namespace } = consumer;
    if (this.isReferenced && this.secretNamespace === undefined && namespace && this.claim.namespace && namespace !== this.claim.namespace) {
      throw new Error(`${this.label} has handed out references to its Secret in "${this.claim.namespace}", and a binding in "${namespace}" would move it; add a user for each namespace, or set secretNamespace`);
    }
    this.secretNamespace ??= namespace;
    if (namespace && namespace !== this.secretNamespace) {
      throw new Error(`${this.label} has its Secret in the namespace "${this.secretNamespace}", so a binding in "${namespace}" cannot read it; put the workloads in one namespace, `
        + 'or add a user for each namespace, and on PostgreSQL grant the later ones their privileges in SQL');
    }
    return bindingSource(this.secret, this.layout.binding);
  }

  /**
   * The namespace that the claim must let in for this user's sake.
   *
   * @internal
   */
  public get _guestNamespace(): string | undefined {
    return this.isElsewhere && this.options.allowNamespace !== false ? this.secretNamespace : undefined;
  }

  /** @internal */
  public _toAccess(): VshnPostgreSqlSpecParametersServiceAccess {
    const { database, privileges, secretName } = this.options;
    const access = { user: this.name, database, privileges };
    const name = this.statedSecretName;
    if (!name && !this.isElsewhere) return access;

    const { namespace } = this.secret;
    if (namespace) return { ...access, writeConnectionSecretToRef: { name: name ?? this.appcatSecretName, namespace } };
    if (!secretName && name === this.appcatSecretName) return access;
    throw new Error(`${this.label} needs the Secret name "${name}", which AppCat takes only with a namespace; give the chart one, or set secretNamespace`);
  }

  private get secret(): SecretRef {
    return SecretRef.fromName(escapeName(this.statedSecretName ?? this.appcatSecretName), this.secretNamespace ?? this.claim.namespace);
  }

  private get isElsewhere(): boolean {
    return this.secretNamespace !== undefined && this.secretNamespace !== this.claim.namespace;
  }

  private get appcatSecretName(): string {
    return escapeName(defaultUserSecretName(this.claim.name, this.name));
  }

  /** The name that the manifest states. Edition 1 states one of its own where the user's name is illegal in a Secret's. */
  private get statedSecretName(): string | undefined {
    const { secretName } = this.options;
    if (secretName !== undefined || editionOf(this.claim) > 1) return secretName || undefined;
    if (isDnsSubdomain(defaultUserSecretName(this.claim.name, this.name))) return undefined;
    return defaultUserSecretName(this.claim.name, nameFromId(this.name));
  }

  private get label(): string {
    return `the user ${JSON.stringify(this.name)} of ${this.claim.node.path}`;
  }
}
