import { Construct } from 'constructs';
import { NEXTCLOUD } from './api/kinds';
import { NEXTCLOUD_KEYS } from './api/secrets';
import { Claim, ClaimProps } from './claim';
import { AccountConnection } from './connection';
import { keyRefs } from './credentials';
import { pinned } from './defaults';
import { RestoreOptions, ServiceOptions } from './options';
import { checkPostgreSqlRetention, postgreSqlParameters, serviceParameters } from './parameters';
import { PostgreSqlOptions } from './postgresql-options';
import { restoreParameters } from './restore';
import { toJson_VshnNextcloudProps } from '../../imports/vshn.appcat.vshn.io';
import { section } from '../core/l1-body';
import { SecretRef } from '../core/references';

/** Collabora Online, the office suite. */
export interface CollaboraOptions {
  /** Its public host name, which is not Nextcloud's. */
  readonly fqdn: string;

  /**
   * Its version, such as `24.04`.
   *
   * @default - AppCat's
   */
  readonly version?: string;
}

/** What a `Nextcloud` takes. */
export interface NextcloudProps extends ClaimProps, ServiceOptions {
  /** The public host names, at least one. */
  readonly fqdn: string[];

  /**
   * The version, such as `31` or `31.0`. It can never go down.
   *
   * @default "31"
   */
  readonly version?: string;

  /**
   * The field `relativePath`. Nextcloud's chart never reads it, so the service answers at the root of its hosts.
   *
   * @default "/"
   */
  readonly relativePath?: string;

  /**
   * Runs Collabora Online next to it.
   *
   * @default - no Collabora
   */
  readonly collabora?: CollaboraOptions;

  /**
   * The PostgreSQL that comes with it (`postgreSQLParameters`). AppCat never reads this with SQLite or an existing PostgreSQL.
   *
   * @default - AppCat's
   */
  readonly postgreSql?: PostgreSqlOptions;

  /**
   * The Secret of a PostgreSQL to use instead, such as a user's `connectionSecret` (`existingPGConnectionSecret`). A later change can corrupt Nextcloud.
   *
   * @default - Nextcloud gets a PostgreSQL of its own
   */
  readonly existingPostgreSqlSecret?: SecretRef;

  /**
   * Whether the data is in PostgreSQL, and not in the built-in SQLite.
   *
   * @default true
   */
  readonly useExternalPostgreSql?: boolean;

  /**
   * Whether Nextcloud stays writable during a backup, which may then be inconsistent (`backup.skipMaintenance`).
   *
   * @default false
   */
  readonly backupSkipMaintenance?: boolean;

  /**
   * The backup to start from. AppCat never reads it for a Nextcloud, which starts empty.
   *
   * @default - an empty Nextcloud
   */
  readonly restore?: RestoreOptions;
}

/**
 * A Nextcloud with its database: the kind `VSHNNextcloud`.
 *
 * @example
 * new appcat.Nextcloud(chart, 'Files', { fqdn: ['files.example.org'] });
 */
export class Nextcloud extends Claim {
  constructor(scope: Construct, id: string, props: NextcloudProps) {
    super(scope, id);
    checkPostgreSqlRetention(this, props.postgreSql);
    this._defineClaim({
      kind: NEXTCLOUD,
      props,
      service: 'nextcloud',
      secrets: [props.existingPostgreSqlSecret],
      toJson: toJson_VshnNextcloudProps,
      parameters: () => {
        const shared = serviceParameters(NEXTCLOUD, props);
        return {
          ...shared,
          backup: section({ ...shared.backup, skipMaintenance: props.backupSkipMaintenance }),
          restore: restoreParameters(this, NEXTCLOUD, props.restore),
          service: {
            version: props.version ?? pinned(props, '31'),
            serviceLevel: props.serviceLevel,
            fqdn: props.fqdn,
            relativePath: props.relativePath,
            collabora: props.collabora && { ...props.collabora, enabled: true },
            postgreSqlParameters: props.postgreSql && postgreSqlParameters(this, { ...props.postgreSql, useDefaults: props.useDefaults }),
            existingPgConnectionSecret: props.existingPostgreSqlSecret?.name,
            useExternalPostgreSql: props.useExternalPostgreSql,
          },
        };
      },
    });
  }

  /** The entries of the connection Secret, for a container's env. They are the administrator's. */
  public get connection(): AccountConnection {
    return keyRefs(this.connectionSecret, NEXTCLOUD_KEYS);
  }
}
