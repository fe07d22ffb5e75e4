import { Construct } from 'constructs';
import { KEYCLOAK } from './api/kinds';
import { KEYCLOAK_KEYS } from './api/secrets';
import { Claim, ClaimProps } from './claim';
import { AccountConnection } from './connection';
import { keyRefs } from './credentials';
import { pinned } from './defaults';
import { PointInTimeRestoreOptions, ServiceOptions } from './options';
import { checkPostgreSqlRetention, postgreSqlParameters, serviceParameters } from './parameters';
import { PostgreSqlOptions } from './postgresql-options';
import { restoreParameters } from './restore';
import { VshnKeycloakSpecParametersServiceEnvFrom, toJson_VshnKeycloakProps } from '../../imports/vshn.appcat.vshn.io';
import { section } from '../core/l1-body';
import { SecretRef } from '../core/references';

/** A Secret or ConfigMap beside the claim, which AppCat copies to the instances. */
export class ConfigSource {
  /** A Secret. */
  public static fromSecret(secret: SecretRef): ConfigSource {
    return new ConfigSource(secret.name, secret);
  }

  /** The ConfigMap with this name. */
  public static fromConfigMap(name: string): ConfigSource {
    return new ConfigSource(name);
  }

  /** The object's name. */
  public readonly name: string;

  /** @internal */
  public readonly _secret?: SecretRef;

  private constructor(name: string, secret?: SecretRef) {
    this._secret = secret;
    this.name = name;
  }
}

/** Environment variables from all entries of one object. */
export interface KeycloakEnvSource {
  /** The Secret or ConfigMap. */
  readonly source: ConfigSource;

  /**
   * Text to put before each variable's name.
   *
   * @default - none
   */
  readonly prefix?: string;

  /**
   * Whether the object may be absent.
   *
   * @default false
   */
  readonly optional?: boolean;
}

/** A file or folder to copy from the customization image. */
export interface KeycloakFile {
  /** Its path in the image. */
  readonly source: string;

  /** Its path below Keycloak's home. It cannot start with `providers`, `themes`, `lib`, `conf` or `bin`. */
  readonly destination: string;
}

/** An image with themes, providers and other files. */
export interface KeycloakCustomization {
  /** The image. */
  readonly image: string;

  /**
   * The credentials to pull it with. AppCat reads this Secret from the claim's namespace, whichever it names.
   *
   * @default - none
   */
  readonly pullSecret?: SecretRef;

  /**
   * What to copy from it, beyond themes and providers (`customFiles`).
   *
   * @default - nothing
   */
  readonly files?: KeycloakFile[];
}

/** What a `Keycloak` takes. */
export interface KeycloakProps extends ClaimProps, ServiceOptions {
  /**
   * The major version: `25` or `26`.
   *
   * @default "26"
   */
  readonly version?: string;

  /**
   * The public host name.
   *
   * @default - none, so Keycloak answers inside the cluster only
   */
  readonly fqdn?: string;

  /**
   * The path below the host at which the service answers.
   *
   * @default "/"
   */
  readonly relativePath?: string;

  /**
   * A host name of its own for the admin console (`adminConsole.fqdn`). It needs `fqdn`.
   *
   * @default - the console is on the public host
   */
  readonly adminConsoleFqdn?: string;

  /**
   * Whether to take the admin console off the public host (`adminConsole.private`).
   *
   * @default false
   */
  readonly privateAdminConsole?: boolean;

  /**
   * The name of a ConfigMap beside the claim, with a realm export in the entry `keycloak-config.json`.
   *
   * @default - none
   */
  readonly customConfigurationRef?: string;

  /**
   * An image with themes, providers and other files (`customizationImage`).
   *
   * @default - none
   */
  readonly customization?: KeycloakCustomization;

  /**
   * Objects to mount at `/custom/secrets/<name>` or `/custom/configs/<name>`.
   *
   * @default - none
   */
  readonly customMounts?: ConfigSource[];

  /**
   * Objects whose entries become environment variables.
   *
   * @default - none
   */
  readonly envFrom?: KeycloakEnvSource[];

  /**
   * The PostgreSQL that comes with it (`postgreSQLParameters`).
   *
   * @default - AppCat's
   */
  readonly postgreSql?: PostgreSqlOptions;

  /**
   * The field `tls.enabled`. AppCat never reads it for a Keycloak, which serves both HTTP and HTTPS.
   *
   * @default true
   */
  readonly tls?: boolean;

  /**
   * The field `tls.authClients`. AppCat never reads it for a Keycloak, which demands no client certificate.
   *
   * @default true
   */
  readonly tlsAuthClients?: boolean;

  /**
   * The backup to start from. It works only on a new claim, which gets the administrator's password of its source.
   *
   * @default - an empty Keycloak
   */
  readonly restore?: PointInTimeRestoreOptions;
}

/**
 * A Keycloak with its database: the kind `VSHNKeycloak`.
 *
 * @example
 * new appcat.Keycloak(chart, 'Login', { fqdn: 'login.example.org' });
 */
export class Keycloak extends Claim {
  constructor(scope: Construct, id: string, props: KeycloakProps = {}) {
    super(scope, id);
    checkPostgreSqlRetention(this, props.postgreSql);
    const { image, pullSecret, files } = props.customization ?? {};
    this._defineClaim({
      kind: KEYCLOAK,
      props,
      service: 'keycloak',
      secrets: [...props.customMounts ?? [], ...props.envFrom?.map(({ source }) => source) ?? []].map(source => source._secret),
      toJson: toJson_VshnKeycloakProps,
      parameters: () => ({
        ...serviceParameters(KEYCLOAK, props),
        tls: section({ enabled: props.tls, authClients: props.tlsAuthClients }),
        restore: restoreParameters(this, KEYCLOAK, props.restore),
        service: section({
          version: props.version ?? pinned(props, '26'),
          serviceLevel: props.serviceLevel,
          fqdn: props.fqdn,
          relativePath: props.relativePath,
          adminConsole: section({ fqdn: props.adminConsoleFqdn, private: props.privateAdminConsole }),
          customConfigurationRef: props.customConfigurationRef,
          customizationImage: section({ image, imagePullSecretRef: section({ name: pullSecret?.name, namespace: pullSecret?.namespace }) }),
          customFiles: files,
          customMounts: props.customMounts?.map(({ name, _secret: secret }) => ({ name, type: secret ? 'secret' : 'configMap' })),
          envFrom: props.envFrom?.map(toEnvFrom),
          postgreSqlParameters: props.postgreSql && postgreSqlParameters(this, { ...props.postgreSql, useDefaults: props.useDefaults }),
        }),
      }),
    });
  }

  /** The entries of the connection Secret, for a container's env. They are the administrator's. */
  public get connection(): AccountConnection {
    return keyRefs(this.connectionSecret, KEYCLOAK_KEYS);
  }
}

function toEnvFrom({ source, prefix, optional }: KeycloakEnvSource): VshnKeycloakSpecParametersServiceEnvFrom {
  const reference = { name: source.name, optional };
  return source._secret ? { prefix, secretRef: reference } : { prefix, configMapRef: reference };
}
