import { Construct } from 'constructs';
import { FORGEJO } from './api/kinds';
import { FORGEJO_KEYS } from './api/secrets';
import { Claim, ClaimProps } from './claim';
import { AccountConnection } from './connection';
import { keyRefs } from './credentials';
import { pinned } from './defaults';
import { ServiceOptions } from './options';
import { serviceParameters } from './parameters';
import { toJson_VshnForgejoProps } from '../../imports/vshn.appcat.vshn.io';
import { section } from '../core/l1-body';

/** The sections of `app.ini` that a claim may set. */
export interface ForgejoSettings {
  /**
   * The section `[actions]`.
   *
   * @default - Forgejo's
   */
  readonly actions?: { [key: string]: string };

  /**
   * The section `[email.incoming]`.
   *
   * @default - Forgejo's
   */
  readonly emailIncoming?: { [key: string]: string };

  /**
   * The section `[mailer]`. Its `PROTOCOL` can be neither `sendmail` nor `smtp+unix`.
   *
   * @default - Forgejo's
   */
  readonly mailer?: { [key: string]: string };

  /**
   * The section `[oauth2]`.
   *
   * @default - Forgejo's
   */
  readonly oauth2?: { [key: string]: string };

  /**
   * The section `[oauth2_client]`.
   *
   * @default - Forgejo's
   */
  readonly oauth2Client?: { [key: string]: string };

  /**
   * The section `[openid]`.
   *
   * @default - Forgejo's
   */
  readonly openid?: { [key: string]: string };

  /**
   * The section `[service]`.
   *
   * @default - Forgejo's
   */
  readonly service?: { [key: string]: string };

  /**
   * The section `[service.explore]`.
   *
   * @default - Forgejo's
   */
  readonly serviceExplore?: { [key: string]: string };
}

/** What a `Forgejo` takes. */
export interface ForgejoProps extends ClaimProps, ServiceOptions {
  /** The public host names, at least one. */
  readonly fqdn: string[];

  /**
   * The version (`majorVersion`).
   *
   * @default "14.0.0"
   */
  readonly version?: string;

  /**
   * The administrator's address.
   *
   * @default - a placeholder that gets no mail
   */
  readonly adminEmail?: string;

  /**
   * The name in the page titles (`APP_NAME`).
   *
   * @default - Forgejo's
   */
  readonly appName?: string;

  /**
   * Entries of `app.ini` (`forgejoSettings.config`).
   *
   * @default - none
   */
  readonly settings?: ForgejoSettings;

  /**
   * Whether Git is served over SSH too.
   *
   * @default false
   */
  readonly ssh?: boolean;
}

/**
 * A Forgejo: the kind `VSHNForgejo`.
 *
 * @example
 * new appcat.Forgejo(chart, 'Git', { fqdn: ['git.example.org'], adminEmail: 'platform@example.org' });
 */
export class Forgejo extends Claim {
  constructor(scope: Construct, id: string, props: ForgejoProps) {
    super(scope, id);
    this._defineClaim({
      kind: FORGEJO,
      props,
      service: 'forgejo',
      toJson: toJson_VshnForgejoProps,
      parameters: () => ({
        ...serviceParameters(FORGEJO, props),
        service: {
          majorVersion: props.version ?? pinned(props, '14.0.0'),
          serviceLevel: props.serviceLevel,
          fqdn: props.fqdn,
          adminEmail: props.adminEmail,
          forgejoSettings: section({ appName: props.appName, config: props.settings }),
          ssh: section({ enabled: props.ssh }),
        },
      }),
    });
  }

  /** The entries of the connection Secret, for a container's env. They are the administrator's. */
  public get connection(): AccountConnection {
    return keyRefs(this.connectionSecret, FORGEJO_KEYS);
  }
}
