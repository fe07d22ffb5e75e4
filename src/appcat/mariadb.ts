import { Construct } from 'constructs';
import { MARIADB } from './api/kinds';
import { Binding, MARIADB_KEYS, MARIADB_USER_KEYS, bindingOf } from './api/secrets';
import { ClaimProps } from './claim';
import { ServerConnection } from './connection';
import { keyRefs } from './credentials';
import { DatabaseClaim } from './database-claim';
import { DatabaseUser, DatabaseUserOptions } from './database-user';
import { pinned } from './defaults';
import { ComputeResources, RestoreOptions, ServiceOptions, ServiceType } from './options';
import { limitsOf, requestsOf, serviceParameters } from './parameters';
import { restoreParameters } from './restore';
import { toJson_VshnMariaDbProps } from '../../imports/vshn.appcat.vshn.io';
import { section } from '../core/l1-body';

/** What a `MariaDb` takes. */
export interface MariaDbProps extends ClaimProps, ServiceOptions {
  /**
   * The version, such as `10.11` or `11.4`.
   *
   * @default "11.8"
   */
  readonly version?: string;

  /**
   * Lines for the section `[mysqld]` of `my.cnf` (`mariadbSettings`).
   *
   * @default - none
   */
  readonly settings?: string;

  /**
   * Whether connections use TLS. It cannot change while more than one instance runs.
   *
   * @default true
   */
  readonly tls?: boolean;

  /**
   * The field `tls.authClients`. AppCat never reads it for a MariaDB, which demands no client certificate.
   *
   * @default true
   */
  readonly tlsAuthClients?: boolean;

  /**
   * From where the server can be reached. MariaDB has no TCP gateway.
   *
   * @default ServiceType.CLUSTER_IP
   */
  readonly serviceType?: ServiceType;

  /**
   * The storage class of the disks.
   *
   * @default - the cluster's
   */
  readonly storageClass?: string;

  /**
   * The resources of the ProxySQL in front of three instances.
   *
   * @default - AppCat's
   */
  readonly proxySqlResources?: ComputeResources;

  /**
   * The backup to start from. AppCat never reads it for a MariaDB, which starts empty.
   *
   * @default - an empty server
   */
  readonly restore?: RestoreOptions;
}

/**
 * A MariaDB server, or a Galera cluster of three: the kind `VSHNMariaDB`.
 *
 * @example
 * const database = new appcat.MariaDb(chart, 'Wiki', { version: '11.4' });
 * database.addUser('wiki'); // gets a database and a Secret of its own
 */
export class MariaDb extends DatabaseClaim {
  private readonly userBinding: Binding;

  constructor(scope: Construct, id: string, props: MariaDbProps = {}) {
    super(scope, id);
    this.userBinding = bindingOf(MARIADB, { tls: props.tls, user: true });
    const proxyResources = section({ limits: limitsOf(props.proxySqlResources), requests: requestsOf(props.proxySqlResources) });
    this._defineClaim({
      kind: MARIADB,
      props,
      service: 'mariadb',
      tls: props.tls,
      toJson: toJson_VshnMariaDbProps,
      parameters: () => ({
        ...serviceParameters(MARIADB, { ...props, allowedNamespaces: this._allowedNamespaces(props.allowedNamespaces) }),
        tls: section({ enabled: props.tls, authClients: props.tlsAuthClients }),
        network: section({ serviceType: props.serviceType }),
        storageClass: props.storageClass,
        restore: restoreParameters(this, MARIADB, props.restore),
        service: section({
          version: props.version ?? pinned(props, '11.8'),
          serviceLevel: props.serviceLevel,
          mariadbSettings: props.settings,
          proxySql: section({ resources: proxyResources }),
          access: this._access(),
        }),
      }),
    });
  }

  /** The entries of the claim's Secret, for a container's env. They are those of the superuser `root`, and name no database. */
  public get connection(): ServerConnection {
    return keyRefs(this.connectionSecret, MARIADB_KEYS);
  }

  /** Adds an account with a database and a Secret of its own. */
  public addUser(name: string, options: DatabaseUserOptions = {}): DatabaseUser {
    return this._addUser(name, options, { keys: MARIADB_USER_KEYS, binding: this.userBinding });
  }
}
