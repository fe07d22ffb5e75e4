import { Construct } from 'constructs';
import { POSTGRESQL } from './api/kinds';
import { Binding, POSTGRESQL_KEYS, bindingOf } from './api/secrets';
import { ClaimProps } from './claim';
import { DatabaseConnection } from './connection';
import { keyRefs } from './credentials';
import { DatabaseClaim } from './database-claim';
import { DatabaseUser, DatabaseUserOptions } from './database-user';
import { pinned } from './defaults';
import { checkPostgreSqlRetention, postgreSqlParameters } from './parameters';
import { PostgreSqlOptions } from './postgresql-options';
import { toJson_VshnPostgreSqlProps } from '../../imports/vshn.appcat.vshn.io';

/** The operator that runs a PostgreSQL. */
export enum PostgreSqlBackend {
  /** StackGres. The major version can never change. */
  STACKGRES = 'vshnpostgres.vshn.appcat.vshn.io',

  /** CloudNativePG. It can upgrade the major version, and load extensions from images. */
  CLOUD_NATIVE_PG = 'vshnpostgrescnpg.vshn.appcat.vshn.io',
}

/** What a `PostgreSql` takes. */
export interface PostgreSqlProps extends ClaimProps, PostgreSqlOptions {
  /**
   * The operator that runs the server (`compositionRef`). It is fixed at creation.
   *
   * @default - CloudNativePG if an extension has an image, and otherwise StackGres
   */
  readonly backend?: PostgreSqlBackend;
}

/** A PostgreSQL server: the kind `VSHNPostgreSQL`. */
export class PostgreSql extends DatabaseClaim {
  private readonly userBinding: Binding;

  constructor(scope: Construct, id: string, props: PostgreSqlProps = {}) {
    super(scope, id);
    checkPostgreSqlRetention(this, props);
    if (props.backend && props.composition) throw new Error(`${this.node.path}: backend and composition both set compositionRef; give only one`);

    const needsImages = props.extensions?.some(extension => extension.image || extension.imagePullPolicy);
    this.userBinding = bindingOf(POSTGRESQL, { tls: props.tls, user: true });
    this._defineClaim({
      kind: POSTGRESQL,
      props,
      service: 'postgresql',
      tls: props.tls,
      defaultComposition: props.backend ?? pinned(props, needsImages ? PostgreSqlBackend.CLOUD_NATIVE_PG : PostgreSqlBackend.STACKGRES),
      toJson: toJson_VshnPostgreSqlProps,
      parameters: () => postgreSqlParameters(this, {
        ...props,
        version: props.version ?? pinned(props, '15'),
        allowedNamespaces: this._allowedNamespaces(props.allowedNamespaces),
      }, this._access()),
    });
  }

  /** The entries of the claim's Secret, for a container's env. They are those of the superuser `postgres`. */
  public get connection(): DatabaseConnection {
    return keyRefs(this.connectionSecret, POSTGRESQL_KEYS);
  }

  /** Adds a role with a database and a Secret of its own. */
  public addUser(name: string, options: DatabaseUserOptions = {}): DatabaseUser {
    return this._addUser(name, options, { keys: POSTGRESQL_KEYS, binding: this.userBinding });
  }
}
