import { ProviderKind } from './api/provider-kinds';
import { aws } from './providers/aws';
import { AwsProviderProps } from './providers/aws-props';
import { azure } from './providers/azure';
import { AzureProviderProps } from './providers/azure-props';
import { CommonProviderProps } from './providers/common-props';
import { gcp } from './providers/gcp';
import { GcpProviderProps } from './providers/gcp-props';
import { nutanix } from './providers/nutanix';
import { NutanixProviderProps } from './providers/nutanix-props';
import { Defaults, Platform, Site } from './providers/platform';
import { powerVs } from './providers/powervs';
import { PowerVsProviderProps } from './providers/powervs-props';
import { vsphere } from './providers/vsphere';
import { VsphereProviderProps } from './providers/vsphere-props';
import { JsonMap, mergePatch } from '../manifest/json';

/** What a machine is on one platform: the `providerSpec.value` of its manifest. One provider can serve any number of sets. */
export class Provider {
  /** An EC2 instance. */
  public static aws(props: AwsProviderProps): Provider {
    return new Provider(props, aws);
  }

  /** An Azure virtual machine. */
  public static azure(props: AzureProviderProps): Provider {
    return new Provider(props, azure);
  }

  /** A Compute Engine instance. */
  public static gcp(props: GcpProviderProps): Provider {
    return new Provider(props, gcp);
  }

  /** A vSphere virtual machine. */
  public static vsphere(props: VsphereProviderProps = {}): Provider {
    return new Provider(props, vsphere);
  }

  /** A Nutanix virtual machine. */
  public static nutanix(props: NutanixProviderProps = {}): Provider {
    return new Provider(props, nutanix);
  }

  /** An IBM Power Virtual Server instance. */
  public static powerVs(props: PowerVsProviderProps = {}): Provider {
    return new Provider(props, powerVs);
  }

  /**
   * A value that is written as it is, for any other platform. One whose `kind` is that of a typed provider gets the same checks.
   *
   * @param value the fields, spelt as in the YAML
   */
  public static raw(value: { [field: string]: any }): Provider { // eslint-disable-line @typescript-eslint/no-explicit-any
    return new Provider(value);
  }

  /** @internal */
  public readonly _props: object;

  /** Undefined for a raw value. It is no plain field, so that the search for Lazy props need not walk it. */
  readonly #platform?: Platform<CommonProviderProps>;

  private constructor(props: object, platform?: Platform<CommonProviderProps>) {
    this._props = props;
    this.#platform = platform;
  }

  /** @internal */
  public get _kind(): ProviderKind | undefined {
    return this.#platform?.kind;
  }

  /** @internal */
  public _value(site: Site): JsonMap {
    const platform = this.#platform;
    if (site.spot && !platform?.hasSpot) throw new Error(`"spot" works with the AWS, Azure and GCP providers, not with the ${this.title} one`);
    if (!platform) return this._props as JsonMap;

    const props: CommonProviderProps = this._props;
    const value = platform.fields(props, site, new Defaults(platform.kind, props, site)) as JsonMap;
    value.apiVersion = props.apiVersion ?? platform.kind.apiVersion;
    value.kind = platform.kind.kind;
    if (props.metadata) value.metadata = props.metadata;
    return value;
  }

  /** @internal */
  public _zoneSuffix(zone: string): string {
    return this.#platform?.zoneSuffix?.(this._props, zone) ?? zone;
  }

  /**
   * @param providers of this one's platform, by zone
   * @internal
   */
  public _checkZones(providers: ReadonlyMap<string, Provider>): void {
    this.#platform?.checkZones?.([...providers].map(([zone, provider]) => ({ zone, props: provider._props })));
  }

  /**
   * This provider with the props that another states. Raw values merge as a JSON merge patch does.
   *
   * @internal
   */
  public _with(other: Provider): Provider {
    if (other._kind !== this._kind) throw new Error(`the ${other.title} provider cannot override the pool's ${this.title} one; use the same factory for both`);
    if (!this.#platform) return new Provider(mergePatch(this._props as JsonMap, other._props as JsonMap));
    const stated = Object.entries(other._props).filter(([, value]) => value !== undefined);
    return new Provider({ ...this._props, ...Object.fromEntries(stated) }, this.#platform);
  }

  private get title(): string {
    return this._kind?.title ?? 'raw';
  }
}
