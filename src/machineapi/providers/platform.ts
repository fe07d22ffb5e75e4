import { CommonProviderProps } from './common-props';
import { Defaults, Site } from './defaults';
import { Fields, put, readFields, writeFields } from './fields';
import { optional, symbolic } from '../../convert/expression';
import { SecretRef } from '../../core/references';
import { ClusterContext } from '../../manifest/cluster';
import { Json, JsonMap, cloneJson, jsonEqual, stringAt } from '../../manifest/json';
import { MACHINE_API_NAMESPACE, MASTER_USER_DATA, WINDOWS_USER_DATA, WORKER_USER_DATA } from '../api/keys';
import { ProviderKind } from '../api/provider-kinds';
import type { FailureDomain } from '../failure-domain';

/** The fields of the props that a platform adds to the common ones. */
export type OwnFields<P> = Omit<Fields<P>, keyof CommonProviderProps>;

/** One platform's way from props to `providerSpec.value`, and back. */
export interface Platform<P extends CommonProviderProps = CommonProviderProps> {
  readonly kind: ProviderKind;
  /** The name of its factory in `Provider`. */
  readonly factory: string;
  /** In the order in which `convert` prints the props. */
  readonly fields: OwnFields<P>;
  /** What a value holds before the props are written, unless the defaults are off. */
  readonly base?: JsonMap;
  /** What a value holds to ask for spare capacity. Undefined if the platform has none. */
  readonly spot?: JsonMap;
  /** The field without which a machine is in no zone. */
  readonly placedBy?: string;
  /** What takes the place of `spot` on a cluster that does not know it. */
  olderSpot?(site: Site): JsonMap | undefined;
  /** Whether the props name a boot image. Undefined on a platform that runs neither Windows nor a second architecture. */
  namesImage?(props: P): boolean;
  /**
   * The props for which "the stated one, or else the cluster's" would be wrong. One that is undefined here gets its default.
   *
   * @param known what the cluster's facts say, as props
   */
  inherit?(known: P, stated: P, site: Site): P;
  /** How the installer writes a zone at the end of a set's name, if not as it is. */
  zoneSuffix?(props: P, zone: string, region: string | undefined): string;
  /** Throws if a pool's machines would not run in the zones that it names. */
  checkZones?(zones: readonly { readonly zone: string; readonly props: P }[], cluster: ClusterContext): void;
  /** The failure domain that a zone stands for, if that holds more than the zone. */
  defaultDomain?(props: P, zone: string, defaults: Defaults): FailureDomain;
  /** Reads a failure domain back, as a stand-in. */
  readDomain?(entry: Json, zone: string | undefined): FailureDomain | undefined;
}

/** What a provider value says. The props may hold stand-ins (see `symbolic`). */
export interface ReadValue {
  readonly props: CommonProviderProps;
  readonly zone?: string;
  readonly spot?: boolean;
}

const secretRefs = symbolic('SecretRef', SecretRef);

export function writeValue(platform: Platform, props: CommonProviderProps, site: Site): JsonMap {
  const { kind, fields, base, spot } = platform;
  const defaults = new Defaults(kind, site, props.useDefaults ?? true);
  const value = cloneJson({ ...(defaults.on && base), ...(site.spot && (platform.olderSpot?.(site) ?? spot)) } as JsonMap);
  writeFields<object>(value, fields, props, defaults);
  if (kind.zone && site.zone !== undefined && !site.spread) put(value, kind.zone, site.zone);

  const secret = (prop: 'userDataSecret' | 'credentialsSecret', usualName: string, usualNamespace?: string): JsonMap | undefined => {
    const given = props[prop];
    // A reference that cannot hold the namespace would silently name another Secret.
    if (given?.namespace && given.namespace !== MACHINE_API_NAMESPACE && !kind.secretsHaveNamespace) {
      throw new Error(`"${prop}" is in the namespace ${given.namespace}, but is read from ${MACHINE_API_NAMESPACE}; move the Secret there`);
    }
    const name = defaults.or(given?.name, usualName);
    return name === undefined ? undefined : { name, namespace: kind.secretsHaveNamespace && defaults.or(given?.namespace, usualNamespace) };
  };
  value.userDataSecret = secret('userDataSecret', site.controlPlane ? MASTER_USER_DATA : site.windows ? WINDOWS_USER_DATA : WORKER_USER_DATA);
  value[credentialsFieldOf(kind)] = secret('credentialsSecret', kind.credentialsSecret, MACHINE_API_NAMESPACE);
  value.apiVersion = props.apiVersion ?? kind.apiVersion;
  value.kind = kind.kind;
  if (props.metadata) value.metadata = props.metadata;
  return value;
}

/** @param secretNamed gives the reference to a Secret in the namespace of the Machine API */
export function readValue(
  { kind, fields, spot }: Platform,
  value: JsonMap,
  infrastructureId: string | undefined,
  secretNamed = (name: string): SecretRef => secretRefs.fromName(name),
): ReadValue {
  const secret = (field: string): SecretRef | undefined => {
    const [name, namespace] = [stringAt(value, field, 'name'), stringAt(value, field, 'namespace')];
    if (name === undefined) return undefined;
    if (!kind.secretsHaveNamespace) return optional(secretNamed(name));
    // A reference to a construct would write a namespace even where the input has none.
    return optional(namespace === undefined ? secretRefs.fromName(name) : secretRefs.fromName(name, namespace));
  };
  return {
    props: {
      // `convert` tries to leave out the props in this order. `useDefaults` comes first, while all others are still stated.
      useDefaults: optional(false),
      apiVersion: value.apiVersion === kind.apiVersion ? undefined : stringAt(value, 'apiVersion'),
      userDataSecret: secret('userDataSecret'),
      credentialsSecret: secret(credentialsFieldOf(kind)),
      ...readFields<object>(fields, value, infrastructureId),
    },
    zone: kind.zone && stringAt(value, ...kind.zone),
    spot: spot && Object.keys(spot).every(field => jsonEqual(value[field], spot[field])),
  };
}

function credentialsFieldOf(kind: ProviderKind): string {
  return kind.credentialsField ?? 'credentialsSecret';
}
