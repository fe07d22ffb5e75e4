import { FieldOwner, FieldOwners, parseOwner } from './controller-fields';
import type { ClusterFacts } from './facts';
import { InputError } from './input-error';

/** A product whose release decides what a cluster accepts and does. */
export interface Product {
  /** The name of its option and its flag. */
  readonly name: 'openshift' | 'gardener';
  readonly title: string;
  readonly oldest: string;
  /** The release that the schemas and rules are pinned to. */
  readonly newest: string;
}

export const OPENSHIFT: Product = { name: 'openshift', title: 'OpenShift', oldest: '4.16', newest: '4.22' };
export const GARDENER: Product = { name: 'gardener', title: 'Gardener', oldest: '1.120', newest: '1.149' };
export const PRODUCTS: readonly Product[] = [OPENSHIFT, GARDENER];

/** What a user states about a cluster. Each stated value beats the fact of the same name. */
export interface ClusterStatement {
  readonly name?: string;
  readonly platform?: string;
  readonly openshift?: string;
  readonly gardener?: string;
  /** The OpenShift release that installed the cluster. It may be older than any that is supported. */
  readonly installedWith?: string;
  readonly bootImageOwner?: FieldOwner;
  readonly facts?: ClusterFacts;
}

/** A major and a minor number. The patch and any suffix, as in `v4.18.3-rc.1`, decide nothing. */
const RELEASE = /^v?(\d{1,3})\.(0|[1-9]\d{0,3})(?:\.\d+(?:[-+][\w.+-]+)?)?$/;

/** All that is known about the cluster that an object goes to. Schemas, rules, defaults and effects read it. */
export class ClusterContext {
  /** Undefined unless the user stated a cluster. Objects of different names never meet. */
  public readonly name?: string;
  /** The infrastructure platform, in lower case. */
  public readonly platform?: string;
  /** The OpenShift release that installed the cluster, as `X.Y`. */
  public readonly installedWith?: string;
  public readonly facts?: ClusterFacts;
  /** Who owns the fields that controllers write, as far as the user has said. */
  public readonly owners: FieldOwners;
  private readonly releases: Partial<Record<Product['name'], string>> = {};

  /** Throws an `InputError` for a release that is malformed or too old. */
  constructor(private readonly statement: ClusterStatement = {}) {
    const { name, facts, platform = facts?.platform, installedWith = facts?.installedWith } = statement;
    this.name = name;
    this.facts = facts;
    this.owners = { bootImage: parseOwner(statement.bootImageOwner) };
    this.platform = platform?.toLowerCase();
    this.installedWith = installedWith === undefined ? undefined : parseRelease(installedWith, OPENSHIFT);
    for (const product of PRODUCTS) {
      const stated = statement[product.name] ?? facts?.[product.name];
      if (stated === undefined) continue;
      const release = this.releases[product.name] = parseRelease(stated, product);
      if (compareReleases(release, product.oldest) < 0) {
        throw new InputError(`${product.title} ${release} is not supported; the supported releases are ${product.oldest} to ${product.newest}`);
      }
    }
  }

  /** This cluster, with the values that another statement gives in place of its own. */
  public with(overrides: ClusterStatement): ClusterContext {
    const stated = Object.entries(overrides).filter(([, value]) => value !== undefined);
    return stated.length === 0 ? this : new ClusterContext({ ...this.statement, ...Object.fromEntries(stated) });
  }

  /** The release as `X.Y`, if it is stated. It may be later than the product's `newest`. */
  public statedRelease(product: Product): string | undefined {
    return this.releases[product.name];
  }

  /** The release that verdicts follow: the stated one, or the pinned one if none or a later one is stated. */
  public release(product: Product): string {
    const stated = this.statedRelease(product);
    return stated !== undefined && compareReleases(stated, product.newest) < 0 ? stated : product.newest;
  }

  /** For verdicts and defaults: whether the cluster has what came in a release. With no stated release, the pinned one decides. */
  public has(product: Product, since: string): boolean {
    return compareReleases(this.release(product), since) >= 0;
  }

  /** For effects: whether the cluster may lack what came in a release. With no stated release, it may. */
  public mayLack(product: Product, since: string): boolean {
    return this.statedRelease(product) === undefined || !this.has(product, since);
  }

  /** For effects: whether the cluster may have what came in a release. With no stated release, it may. */
  public mayHave(product: Product, since: string): boolean {
    return this.statedRelease(product) === undefined || this.has(product, since);
  }
}

/** Negative if `a` is the earlier release, and zero if they are the same. Both are `X.Y`. */
export function compareReleases(a: string, b: string): number {
  return ordinalOf(a) - ordinalOf(b);
}

/** A release as `X.Y`. Throws an `InputError` if the text is none. */
export function parseRelease(text: unknown, product: Product): string {
  const match = typeof text === 'string' ? RELEASE.exec(text) : null;
  if (match) return `${Number(match[1])}.${match[2]}`;
  const quotes = typeof text === 'number' ? ', in quotes, because the number 4.20 reads as 4.2' : '';
  throw new InputError(`${JSON.stringify(text)} is no ${product.title} release; write it like "${product.newest}"${quotes}`);
}

function ordinalOf(release: string): number {
  const dot = release.indexOf('.');
  return Number(release.slice(0, dot)) * 10_000 + Number(release.slice(dot + 1));
}
