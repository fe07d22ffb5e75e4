import { Gpu } from '../machine-options';
import { CommonProviderProps } from './common-props';
import { MACHINE_API_NAMESPACE, MASTER_USER_DATA, WORKER_USER_DATA } from '../api/keys';
import { AZURE, ProviderKind } from '../api/provider-kinds';

/** What a construct knows about its machines, from which a provider derives the rest. */
export interface Site {
  readonly infrastructureId?: string;
  readonly zone?: string;
  /** Failure domains place each machine, so `zone` is only the first of theirs and tells no more than the region. */
  readonly spread?: boolean;
  readonly controlPlane?: boolean;
  readonly spot?: boolean;
  readonly gpu?: Gpu;
}

/** One platform's way from props to `providerSpec.value`. */
export interface Platform<P extends CommonProviderProps> {
  readonly kind: ProviderKind;
  readonly hasSpot?: boolean;
  /** The fields beside `apiVersion`, `kind` and `metadata`. */
  fields(props: P, site: Site, defaults: Defaults): object | undefined;
  /** How the installer writes a zone at the end of a set's name, if not as it is. */
  zoneSuffix?(props: P, zone: string): string;
  /** Throws if a pool's machines would not run in the zones that it names. */
  checkZones?(zones: readonly { readonly zone: string; readonly props: P }[]): void;
}

/** Chooses between a prop and its default. An empty string or list stands for "none", and so switches a default off. */
export class Defaults {
  public readonly on: boolean;

  constructor(private readonly kind: ProviderKind, private readonly props: CommonProviderProps, private readonly site: Site) {
    this.on = props.useDefaults ?? true;
  }

  public or<T>(given: T | undefined, fallback: NoInfer<T> | undefined): T | undefined {
    if (given === undefined) return this.on ? fallback : undefined;
    return given === '' || (Array.isArray(given) && given.length === 0) ? undefined : given;
  }

  /** For a default that is named after the infrastructure id. */
  public derived<T>(prop: string, given: T | undefined, derive: (id: string) => NoInfer<T> | undefined): T | undefined {
    if (given !== undefined || !this.on) return this.or(given, undefined);
    return derive(this.infrastructureId(prop));
  }

  /** For a prop whose absence no manifest would show, because the cluster would put in a guess or fail only at launch. */
  public needed<T>(given: T | undefined, what: string): T | undefined {
    if (given === undefined && this.on) throw new Error(`the ${this.kind.title} provider needs ${what}`);
    return this.or(given, undefined);
  }

  public infrastructureId(prop: string): string {
    const id = this.site.infrastructureId;
    if (!id) throw new Error(`the ${this.kind.title} provider derives "${prop}" from the infrastructure id; give "infrastructureId", or "${prop}" itself`);
    return id;
  }

  public get userDataSecret(): { name: string } | undefined {
    return this.secret('userDataSecret', this.site.controlPlane ? MASTER_USER_DATA : WORKER_USER_DATA);
  }

  public get credentialsSecret(): { name: string } | undefined {
    return this.secret('credentialsSecret', this.kind.credentialsSecret);
  }

  private secret(prop: 'userDataSecret' | 'credentialsSecret', fallback: string): { name: string } | undefined {
    const secret = this.props[prop];
    // Only Azure's references have a namespace, so elsewhere the manifest would name another Secret without a trace.
    if (secret?.namespace && secret.namespace !== MACHINE_API_NAMESPACE && this.kind !== AZURE) {
      throw new Error(`"${prop}" is in the namespace ${secret.namespace}, but is read from ${MACHINE_API_NAMESPACE}; move the Secret there`);
    }
    return named(this.or(secret?.name, fallback));
  }
}

export function named(name: string | undefined): { name: string } | undefined {
  return name === undefined ? undefined : { name };
}

/** The word for these machines in the installer's names. Infra and other roles use the workers' resources. */
export function tierOf(site: Site): 'master' | 'worker' {
  return site.controlPlane ? 'master' : 'worker';
}

export function enabledOrDisabled(on: boolean | undefined): 'Enabled' | 'Disabled' | undefined {
  return on === undefined ? undefined : on ? 'Enabled' : 'Disabled';
}
