import { ClusterContext, OPENSHIFT, compareReleases } from '../../manifest/cluster';
import type { ProviderKind } from '../api/provider-kinds';
import type { Gpu } from '../machine-options';

/** What a construct knows about its machines, from which a provider derives the rest. */
export interface Site {
  readonly cluster: ClusterContext;
  readonly edition: number;
  /** Gives advice about the construct. */
  readonly notice: (id: string, message: string) => void;
  readonly infrastructureId?: string;
  readonly zone?: string;
  /** Failure domains place the machines. `zone` is then that of the first domain, and serves only to tell the region. */
  readonly spread?: boolean;
  readonly controlPlane?: boolean;
  readonly spot?: boolean;
  readonly gpu?: Gpu;
  readonly windows?: boolean;
}

/** Chooses between a prop and its default. An empty string or list stands for "none", and so switches a default off. */
export class Defaults {
  /** @param on the provider's `useDefaults` */
  constructor(private readonly kind: ProviderKind, public readonly site: Site, public readonly on = true) {}

  public or<T>(given: T | undefined, fallback: NoInfer<T> | undefined): T | undefined {
    if (given === undefined) return this.on ? fallback : undefined;
    return given === '' || (Array.isArray(given) && given.length === 0) ? undefined : given;
  }

  /** For a default that is named after the infrastructure id. */
  public derived<T>(prop: string, given: T | undefined, derive: (id: string) => NoInfer<T> | undefined): T | undefined {
    if (given !== undefined || !this.on) return this.or(given, undefined);
    return derive(this.infrastructureId(prop));
  }

  /** Throws if the prop is missing. It is for props that the cluster would guess, or would miss only when it launches a machine. */
  public needed<T>(given: T | undefined, what: string): T | undefined {
    if (given === undefined && this.on) throw new Error(`the ${this.kind.title} provider needs ${what}`);
    return this.or(given, undefined);
  }

  /** Whether a default of edition 2 applies. In edition 1 the construct gets the notice instead. */
  public inEdition2(noticeId: string, message: string): boolean {
    if (this.on && this.site.edition < 2) this.site.notice(noticeId, message);
    return this.on && this.site.edition >= 2;
  }

  public infrastructureId(prop: string): string {
    const id = this.site.infrastructureId;
    if (!id) throw new Error(`the ${this.kind.title} provider derives "${prop}" from the infrastructure id; give "infrastructureId", or "${prop}" itself`);
    return id;
  }
}

/** The word for these machines in the installer's names. Infra and other roles use the workers' resources. */
export function tierOf(site: Site): 'master' | 'worker' {
  return site.controlPlane ? 'master' : 'worker';
}

/** Whether an earlier release than this one installed the cluster. Undefined if that is not known. */
export function installedBefore({ cluster }: Site, release: string): boolean | undefined {
  if (cluster.installedWith !== undefined) return compareReleases(cluster.installedWith, release) < 0;
  return cluster.has(OPENSHIFT, release) ? undefined : true;
}
