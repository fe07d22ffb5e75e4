import { ProviderKind } from './api/provider-kinds';
import type { FailureDomain } from './failure-domain';
import { aws } from './providers/aws';
import { AwsProviderProps } from './providers/aws-props';
import { azure } from './providers/azure';
import { AzureProviderProps } from './providers/azure-props';
import { CommonProviderProps } from './providers/common-props';
import { Defaults, Site } from './providers/defaults';
import { gcp } from './providers/gcp';
import { GcpProviderProps } from './providers/gcp-props';
import { factsFor, inheritedValue } from './providers/inheritance';
import { defined } from './providers/merging';
import { nutanix } from './providers/nutanix';
import { NutanixProviderProps } from './providers/nutanix-props';
import { openStack } from './providers/openstack';
import { OpenStackProviderProps } from './providers/openstack-props';
import { Platform, writeValue } from './providers/platform';
import { powerVs } from './providers/powervs';
import { PowerVsProviderProps } from './providers/powervs-props';
import { vsphere } from './providers/vsphere';
import { VsphereProviderProps } from './providers/vsphere-props';
import { ClusterContext } from '../manifest/cluster';
import { ClusterFacts } from '../manifest/facts';
import { JsonMap, mergePatch } from '../manifest/json';

const PLATFORMS: readonly Platform[] = [aws, azure, gcp, vsphere, nutanix, powerVs, openStack];

/**
 * What a machine is on one platform: the `providerSpec.value` of its manifest. One provider can serve any number of sets.
 *
 * Under `Cluster.fromFile`, a prop that you leave out takes its value from the cluster's own workers or control plane.
 * That value replaces the prop's documented default.
 */
export class Provider {
  /** An EC2 instance. */
  public static aws(props: AwsProviderProps = {}): Provider {
    return new Provider(props, aws);
  }

  /** An Azure virtual machine. */
  public static azure(props: AzureProviderProps = {}): Provider {
    return new Provider(props, azure);
  }

  /** A Compute Engine instance. */
  public static gcp(props: GcpProviderProps = {}): Provider {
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

  /** An OpenStack server. */
  public static openStack(props: OpenStackProviderProps = {}): Provider {
    return new Provider(props, openStack);
  }

  /**
   * A value that is written as it is, for any other platform. One whose `kind` is that of a typed provider gets the same checks.
   *
   * @param value the fields, spelt as in the YAML
   */
  public static raw(value: { [field: string]: any }): Provider { // eslint-disable-line @typescript-eslint/no-explicit-any
    return new Provider(value);
  }

  /**
   * A provider that states nothing, for the platform in a cluster's facts.
   *
   * @internal
   */
  public static _of({ facts, platform: name }: ClusterContext): Provider | undefined {
    const platform = facts && PLATFORMS.find(({ kind }) => kind.platform === name);
    return platform && new Provider({}, platform);
  }

  /** @internal */
  public static _platformOf(kind: ProviderKind): Platform {
    return PLATFORMS.find(platform => platform.kind === kind)!;
  }

  /** @internal */
  public readonly _props: object;

  /** Undefined for a raw value. The field is private at run time, so that the search for Lazy props does not walk it. */
  readonly #platform?: Platform;

  private constructor(props: object, platform?: Platform) {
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
    if (site.spot && !platform?.spot) throw new Error(`"spot" works with the AWS, Azure and GCP providers, not with the ${this.title} one`);
    if (!platform) return this._props as JsonMap;
    if (site.windows && !platform.namesImage) throw new Error(`"windows" does not work with the ${this.title} provider`);
    if (site.windows && !platform.namesImage!(this._props)) throw new Error(`"windows" needs a Windows Server image in the ${this.title} provider`);
    const facts = this._factsOf(site.cluster);
    return facts ? inheritedValue(platform, this._props, site, facts) : writeValue(platform, this._props, site);
  }

  /**
   * The facts of a cluster, if this provider follows them.
   *
   * @internal
   */
  public _factsOf(cluster: ClusterContext): ClusterFacts | undefined {
    return this.#platform && factsFor(this.#platform, this._props, cluster);
  }

  /** @internal */
  public _defaultDomain(site: Site & { readonly zone: string }): FailureDomain | undefined {
    const platform = this.#platform;
    const props: CommonProviderProps = this._props;
    return platform?.defaultDomain?.(props, site.zone, new Defaults(platform.kind, site, props.useDefaults ?? true));
  }

  /** @internal */
  public _zoneSuffix(zone: string, cluster: ClusterContext): string {
    return this.#platform?.zoneSuffix?.(this._props, zone, this._factsOf(cluster)?.region) ?? zone;
  }

  /**
   * @param providers of this one's platform, by zone
   * @internal
   */
  public _checkZones(providers: ReadonlyMap<string, Provider>, cluster: ClusterContext): void {
    this.#platform?.checkZones?.([...providers].map(([zone, provider]) => ({ zone, props: provider._props })), cluster);
  }

  /**
   * This provider with the props that another states. Raw values merge as a JSON merge patch does.
   *
   * @internal
   */
  public _with(other: Provider): Provider {
    if (other._kind?.platform !== this._kind?.platform) throw new Error(`the ${other.title} provider cannot override the pool's ${this.title} one; use the same factory for both`);
    if (!this.#platform) return new Provider(mergePatch(this._props as JsonMap, other._props as JsonMap));
    return new Provider({ ...this._props, ...defined(other._props) }, this.#platform);
  }

  private get title(): string {
    return this._kind?.title ?? 'raw';
  }
}
