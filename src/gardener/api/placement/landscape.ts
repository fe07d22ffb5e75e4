import { ClusterContext } from '../../../manifest/cluster';
import { stringAt } from '../../../manifest/json';
import { CONFIG_MAP, GroupKind, SECRET, groupKindOf, kindKey } from '../../../manifest/kind';
import { Manifest, identify } from '../../../manifest/manifest';
import { append, groupBy } from '../../../manifest/maps';
import { chartNameOf } from '../chart-name';
import { CONTROLLER_DEPLOYMENT, CONTROLLER_INSTALLATION, CONTROLLER_REGISTRATION, EXTENSION } from '../kinds';
import { RegisteredResource, Registration, nameOf, registrationOf } from '../registration';
import { BACKUP_BUCKET, BACKUP_ENTRY, GARDEN, GARDEN_NAMESPACE, SEED, SHOOT } from '../vocabulary';

/** One entry of a registration's resources. */
export interface Offer {
  readonly registration: Registration;
  readonly resource: RegisteredResource;
}

/** The objects of one garden, arranged for placement. Of two with one name, the later counts. */
export class Landscape {
  public readonly seeds: ReadonlyMap<string, Manifest>;
  /** By name. An Extension outranks a registration of its name, which the operator would overwrite. */
  public readonly registrations = new Map<string, Registration>();
  public readonly deployments: ReadonlyMap<string, Manifest>;
  public readonly buckets: ReadonlyMap<string, Manifest>;
  /** By the name of their seed, then of their registration. */
  public readonly installations = new Map<string, Map<string, Manifest[]>>();
  /** The names of all registrations that exist or that an installation refers to, sorted. */
  public readonly extensionNames: readonly string[];
  /** The registered resources of kind Extension that are on by default somewhere. */
  public readonly autoEnabled: readonly RegisteredResource[];
  /** The operator's Extensions, with or without a chart. */
  public readonly extensions: readonly Manifest[];
  /** By `kind/type`. */
  public readonly offers: ReadonlyMap<string, readonly Offer[]>;
  /** The Secrets and ConfigMaps in the garden namespace, as `kind/name`. */
  public readonly referenceable: ReadonlySet<string>;

  private readonly byKind: Map<string, Manifest[]>;
  /** By the name of their seed. */
  private readonly guests = new Map<string, Manifest[]>();
  /** By the name of their registration. */
  private readonly charts = new Map<string, string | undefined>();
  private byDeployment?: Map<string | undefined, Registration[]>;

  constructor(manifests: readonly Manifest[], public readonly cluster: ClusterContext) {
    this.byKind = groupBy(manifests, manifest => kindKey(groupKindOf(manifest)));
    this.seeds = this.byName(SEED);
    this.deployments = this.byName(CONTROLLER_DEPLOYMENT);
    this.buckets = this.byName(BACKUP_BUCKET);
    this.extensions = [...this.byName(EXTENSION).values()];

    for (const manifest of [...this.ofKind(CONTROLLER_REGISTRATION), ...this.ofKind(EXTENSION)]) {
      const registration = registrationOf(manifest);
      if (registration?.name) this.registrations.set(registration.name, registration);
    }
    const offers = [...this.registrations.values()].flatMap(registration => registration.resources.map(resource => ({ registration, resource })));
    this.offers = groupBy(offers, ({ resource }) => resource.pair);
    this.autoEnabled = offers.map(({ resource }) => resource).filter(({ kind, autoEnable }) => kind === 'Extension' && autoEnable.length > 0);

    const registrationName = (installation: Manifest): string => stringAt(installation, 'spec', 'registrationRef', 'name') ?? '';
    const installations = this.ofKind(CONTROLLER_INSTALLATION).filter(registrationName);
    for (const [seed, onSeed] of groupBy(installations, installation => stringAt(installation, 'spec', 'seedRef', 'name'))) {
      if (seed) this.installations.set(seed, groupBy(onSeed, registrationName));
    }
    this.extensionNames = [...new Set([...this.registrations.keys(), ...installations.map(registrationName)])].sort();

    for (const kind of [SHOOT, BACKUP_BUCKET, BACKUP_ENTRY]) {
      for (const guest of this.ofKind(kind)) {
        // A shoot that is moving counts on both seeds.
        const hosts = new Set([stringAt(guest, 'spec', 'seedName'), kind === SHOOT ? stringAt(guest, 'status', 'seedName') : undefined]);
        for (const host of hosts) append(this.guests, `${kind.kind}/${host ?? ''}`, guest);
      }
    }
    this.referenceable = new Set([SECRET, CONFIG_MAP].flatMap(kind => this.ofKind(kind))
      .map(manifest => identify(manifest))
      .filter(({ namespace = GARDEN_NAMESPACE }) => namespace === GARDEN_NAMESPACE)
      .map(({ kind, name }) => `${kind}/${name}`));
  }

  /** The objects that need extensions. */
  public get users(): Manifest[] {
    return [...this.byName(GARDEN).values(), ...this.seeds.values(), ...this.ofKind(SHOOT), ...this.buckets.values(), ...this.ofKind(BACKUP_ENTRY)];
  }

  public offersOf(pair: string): readonly Offer[] {
    return this.offers.get(pair) ?? [];
  }

  /** The registrations that refer to a ControllerDeployment. */
  public usersOf(deploymentName: string): readonly Registration[] {
    this.byDeployment ??= groupBy(this.registrations.values(), registration => registration.deploymentName);
    return this.byDeployment.get(deploymentName) ?? [];
  }

  /** The name of a registration's chart, if the input holds it. */
  public chartOf({ name, derived, deploymentName }: Registration): string | undefined {
    if (!this.charts.has(name)) {
      const holder = derived ? this.extensions.find(extension => nameOf(extension) === name) : this.deployments.get(deploymentName ?? '');
      this.charts.set(name, holder && chartNameOf(holder));
    }
    return this.charts.get(name);
  }

  /** The Shoots, BackupBuckets or BackupEntries on a seed. */
  public hostedOn(seedName: string, kind: GroupKind): readonly Manifest[] {
    return this.guests.get(`${kind.kind}/${seedName}`) ?? [];
  }

  public installationsOf(seedName: string, registrationName: string): readonly Manifest[] {
    return this.installations.get(seedName)?.get(registrationName) ?? [];
  }

  private ofKind(kind: GroupKind): readonly Manifest[] {
    return this.byKind.get(kindKey(kind)) ?? [];
  }

  private byName(kind: GroupKind): Map<string, Manifest> {
    return new Map(this.ofKind(kind).filter(nameOf).map(manifest => [nameOf(manifest), manifest]));
  }
}
