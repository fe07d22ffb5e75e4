import { ExtensionResource } from './extension-resource';

/** Which seeds get an extension. A seed selector then narrows them down. */
export enum DeploymentPolicy {
  /** Those where something needs one of its resources. */
  ON_DEMAND = 'OnDemand',

  /** All of them. */
  ALWAYS = 'Always',

  /** Those that host a shoot, and those where something needs one of its resources. */
  ALWAYS_EXCEPT_NO_SHOOTS = 'AlwaysExceptNoShoots',
}

/** The Pod Security level that is enforced in an extension's namespace. */
export enum PodSecurityLevel {
  /** Anything is allowed. */
  PRIVILEGED = 'privileged',

  /** Known ways to escalate privileges are refused. */
  BASELINE = 'baseline',

  /** Pods must follow hardening practice. */
  RESTRICTED = 'restricted',

  /** No annotation is written, so the seed's own default applies. */
  UNSET = 'unset',
}

/** What an extension serves and where it runs, by either route. */
export interface RegistrationOptions {
  /**
   * The kinds and types that the controller serves.
   *
   * @default - none, as for a controller that only runs webhooks
   */
  readonly resources?: ExtensionResource[];

  /**
   * Which seeds get the extension.
   *
   * @default - `ALWAYS` without resources, since nothing could demand it; otherwise omitted, which means `ON_DEMAND`
   */
  readonly policy?: DeploymentPolicy;

  /**
   * The Pod Security level of the extension's namespace. Give the one in the manifest that its makers publish.
   *
   * @default - `PRIVILEGED` for the provider `aws`, whose chart needs it; for another provider `UNSET`, or `BASELINE` in edition 1; otherwise `BASELINE`
   */
  readonly podSecurity?: PodSecurityLevel;
}
