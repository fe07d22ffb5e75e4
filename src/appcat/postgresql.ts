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
import { NEWEST_EDITION, editionOf } from '../core/edition';
import { addNotice } from '../synth/notices';

/** The operator that runs a PostgreSQL. */
export enum PostgreSqlBackend {
  /** StackGres, whose end of life at VSHN is 2026-08-31. The major version can never change. */
  STACKGRES = 'vshnpostgres.vshn.appcat.vshn.io',

  /** CloudNativePG. It can upgrade the major version, and load extensions from images. */
  CLOUD_NATIVE_PG = 'vshnpostgrescnpg.vshn.appcat.vshn.io',
}

/** What a `PostgreSql` takes. */
export interface PostgreSqlProps extends ClaimProps, PostgreSqlOptions {
  /**
   * The operator that runs the server (`compositionRef`). It is fixed at creation.
   *
   * @default - CloudNativePG; in edition 1 StackGres, unless an extension has an image
   */
  readonly backend?: PostgreSqlBackend;
}

/**
 * A PostgreSQL server: the kind `VSHNPostgreSQL`.
 *
 * @example
 * const database = new appcat.PostgreSql(chart, 'Orders', {
 *   version: '17',
 *   size: { disk: Size.gibibytes(100) },
 * });
 * database.addUser('checkout'); // gets a database and a Secret of its own
 */
export class PostgreSql extends DatabaseClaim {
  private readonly userBinding: Binding;

  constructor(scope: Construct, id: string, props: PostgreSqlProps = {}) {
    super(scope, id);
    checkPostgreSqlRetention(this, props);
    if (props.backend && props.composition) throw new Error(`${this.node.path}: backend and composition both set compositionRef; give only one`);

    const defaults = defaultsIn(editionOf(this), props);
    noticeOutdated(this, props, defaults);
    this.userBinding = bindingOf(POSTGRESQL, { tls: props.tls, user: true });
    this._defineClaim({
      kind: POSTGRESQL,
      props,
      service: 'postgresql',
      tls: props.tls,
      defaultComposition: props.backend ?? pinned(props, defaults.backend),
      toJson: toJson_VshnPostgreSqlProps,
      parameters: () => postgreSqlParameters(this, {
        ...props,
        version: props.version ?? pinned(props, defaults.version),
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

interface Defaults {
  readonly backend: PostgreSqlBackend;
  readonly version: string;
}

/** A server on StackGres can never change its version, so that default is the same in every edition. */
function defaultsIn(edition: number, props: PostgreSqlProps): Defaults {
  const needsImages = props.extensions?.some(extension => extension.image || extension.imagePullPolicy);
  const backend = edition > 1 || needsImages ? PostgreSqlBackend.CLOUD_NATIVE_PG : PostgreSqlBackend.STACKGRES;
  const isOnStackGres = (props.backend ?? props.composition) === PostgreSqlBackend.STACKGRES;
  return { backend, version: edition > 1 && !isOnStackGres ? '18' : '15' };
}

/** Tells a program what to state so that the newest edition leaves its server alone. */
function noticeOutdated(claim: PostgreSql, props: PostgreSqlProps, defaults: Defaults): void {
  if (props.useDefaults === false) return;
  const newest = defaultsIn(NEWEST_EDITION, props);
  if (!props.backend && !props.composition && defaults.backend !== newest.backend) {
    addNotice(claim, 'appcat/default-backend', 'a PostgreSql without a backend runs on StackGres, which is past its end of life, and can never change backend; '
      + 'state backend: STACKGRES for a server that exists, and use edition 2 or CLOUD_NATIVE_PG for a new one');
  } else if (props.version === undefined && defaults.version !== newest.version) {
    addNotice(claim, 'appcat/default-version', `a PostgreSql without a version runs ${defaults.version}, and edition 2 would upgrade it to ${newest.version}; state the version`);
  }
}
