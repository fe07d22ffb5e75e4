/** A version of TLS. */
export enum TlsVersion {
  /** TLS 1.0. */
  TLS_1_0 = 'VersionTLS10',

  /** TLS 1.1. */
  TLS_1_1 = 'VersionTLS11',

  /** TLS 1.2. */
  TLS_1_2 = 'VersionTLS12',

  /** TLS 1.3. Its ciphers cannot be chosen. */
  TLS_1_3 = 'VersionTLS13',
}

/** The TLS versions and ciphers that an OpenShift server accepts. */
export class TlsSecurityProfile {
  /** TLS 1.0 and later, for very old clients. */
  public static readonly OLD = new TlsSecurityProfile({ type: 'Old', old: {} });

  /** TLS 1.2 and later. A cluster starts with this profile. */
  public static readonly INTERMEDIATE = new TlsSecurityProfile({ type: 'Intermediate', intermediate: {} });

  /** TLS 1.3 only. The API server takes it from OpenShift 4.19. */
  public static readonly MODERN = new TlsSecurityProfile({ type: 'Modern', modern: {} });

  /**
   * A profile of your own.
   *
   * @param minTlsVersion the oldest version to accept
   * @param ciphers OpenSSL's names, such as `ECDHE-RSA-AES128-GCM-SHA256`
   */
  public static custom(minTlsVersion: TlsVersion, ciphers?: string[]): TlsSecurityProfile {
    return new TlsSecurityProfile({ type: 'Custom', custom: { minTlsVersion, ciphers } });
  }

  /**
   * The profile as the L1 props hold it.
   *
   * @internal
   */
  public readonly _props: object;

  private constructor(props: object) {
    this._props = props;
  }
}
