import { demandOn } from './demand';
import { exclusionOf, isDecidable, isSelfHosted } from './exclusion';
import { Landscape } from './landscape';
import { ExtensionPlacement, Installed, SeedPlacement } from './report';
import { stringAt } from '../../../manifest/json';
import { Manifest } from '../../../manifest/manifest';
import { groupBy } from '../../../manifest/maps';
import { formatTerm, selectorTerms } from '../../../manifest/selector';
import { referencesOf } from '../chart-fields';
import { Registration, hasTrueCondition, isDeleting, nameOf } from '../registration';
import { GARDEN_NAMESPACE, POLICIES, SHOOT } from '../vocabulary';

export type Answer = Omit<ExtensionPlacement, 'name'>;

const answer = (installed: Installed, why: string): Answer => ({ installed, why });

/** One pass of Gardener's controller over one seed (pkg/controllermanager/controller/controllerregistration). */
export class SeedPass {
  /** What is needed on the seed, and by whom. */
  public readonly demand: ReadonlyMap<string, string>;
  private readonly seed?: Manifest;

  constructor(public readonly seedName: string, private readonly landscape: Landscape, private readonly complete: boolean) {
    this.seed = landscape.seeds.get(seedName);
    this.demand = this.seed ? demandOn(this.seed, landscape) : new Map();
  }

  public run(): SeedPlacement {
    const name = this.seedName;
    const extensions = this.landscape.extensionNames.map(extension => ({ name: extension, ...this.answerByName(extension) }));
    if (!this.complete || !this.isOrdinary) return { name, extensions };

    const stops = this.reasonsToStop();
    const blocked = [...stops, ...extensions.flatMap(extension => this.obstacleTo(extension) ?? [])].join('; ');
    if (!blocked) return { name, extensions };
    const midway = stops.length === 0;
    return { name, blocked, extensions: extensions.map(extension => ({ name: extension.name, ...this.whileBlocked(extension, midway) })) };
  }

  /** Whether the Seed is in the input, and follows these rules. */
  public get isOrdinary(): boolean {
    return this.seed !== undefined && !isSelfHosted(this.seed);
  }

  /** The needed kinds and types that no registration serves. Each blocks the seed. */
  public get unserved(): string[] {
    return this.isOrdinary ? [...this.demand.keys()].filter(pair => !this.landscape.offers.has(pair)) : [];
  }

  /** The needed kinds and types whose registrations all stay off this seed. Gardener waits for their controller forever. */
  public get stranded(): string[] {
    return [...this.demand.keys()].filter(pair => this.landscape.offers.has(pair)
      && this.landscape.offersOf(pair).every(({ registration }) => this.answerFor(registration).installed === Installed.NO));
  }

  /** Whether a registration is on the seed after a pass that nothing blocks. */
  public answerFor(registration: Registration): Answer {
    const { seed } = this;
    if (seed && isSelfHosted(seed)) return answer(Installed.UNKNOWN, 'the seed is a self-hosted shoot, whose installations follow other rules');

    const installations = this.landscape.installationsOf(this.seedName, registration.name);
    const required = installations.some(installation => hasTrueCondition(installation, 'Required'));
    const exclusion = exclusionOf(registration, seed, required, this.landscape.cluster);
    if (exclusion) return answer(Installed.NO, exclusion);
    if (!seed) return answer(Installed.UNKNOWN, 'the Seed is not in the input');
    if (!POLICIES.includes(registration.policy)) return answer(Installed.UNKNOWN, `Gardener refuses the policy ${registration.policy}`);

    const reason = this.reasonToWant(registration, seed) ?? (required ? 'the seed still has objects that it serves' : undefined);
    // Gardener keeps a wanted installation of a registration that is being deleted, but creates none.
    if (reason === undefined || (registration.deleting && installations.length === 0)) return this.withoutReason(registration);

    const open = selectorTerms(registration.selector).find(term => !isDecidable(term, seed, this.landscape.cluster));
    return open ? answer(Installed.UNKNOWN, `the input does not show whether the seed matches ${formatTerm(open)}`) : answer(Installed.YES, reason);
  }

  private answerByName(name: string): Answer {
    const registration = this.landscape.registrations.get(name);
    if (registration) return this.answerFor(registration);
    return this.complete && !isSelfHosted(this.seed!) ? answer(Installed.NO, 'there is no such registration') : answer(Installed.UNKNOWN, 'the registration is not in the input');
  }

  private reasonToWant({ resources, policy, deleting }: Registration, seed: Manifest): string | undefined {
    if (!deleting && policy === 'Always' && !isDeleting(seed)) return 'the policy is Always';
    const needed = resources.find(({ pair }) => this.demand.has(pair));
    if (needed) return `${this.demand.get(needed.pair)} needs ${needed.pair}`;
    const hostsShoots = this.landscape.hostedOn(this.seedName, SHOOT).length > 0;
    return !deleting && policy === 'AlwaysExceptNoShoots' && hostsShoots ? 'the policy is AlwaysExceptNoShoots, and the seed hosts a shoot' : undefined;
  }

  private withoutReason({ resources, policy, deleting }: Registration): Answer {
    const pairs = resources.map(({ pair }) => pair).join(' or ');
    if (deleting) {
      return this.complete ? answer(Installed.NO, 'the registration is being deleted') : answer(Installed.DEPENDS, `the registration is being deleted, and stays only while ${pairs} is needed`);
    }
    if (policy === 'AlwaysExceptNoShoots') {
      return this.complete ? answer(Installed.NO, 'the seed hosts no shoot') : answer(Installed.DEPENDS, 'installed if the seed hosts a shoot');
    }
    return this.complete ? answer(Installed.NO, `nothing on the seed needs ${pairs}`) : answer(Installed.DEPENDS, `installed if something on the seed needs ${pairs}`);
  }

  /** What ends the pass before it changes anything. */
  private reasonsToStop(): string[] {
    const gaps = [...groupBy(this.unserved, pair => this.demand.get(pair))].map(([user, pairs]) => `${user} needs ${pairs.join(', ')}, which no registration serves`);
    const orphans = [...this.landscape.installations.get(this.seedName) ?? []].filter(([name]) => !this.landscape.registrations.has(name));
    return [...gaps, ...orphans.map(([name, [orphan]]) => `the installation ${nameOf(orphan)} refers to the registration ${name}, which does not exist`)];
  }

  /** What ends the pass when it comes to install a wanted extension. */
  private obstacleTo({ name, installed }: ExtensionPlacement): string | undefined {
    const registration = this.landscape.registrations.get(name);
    if (installed !== Installed.YES || !registration || registration.deleting) return undefined;
    if (this.landscape.installationsOf(this.seedName, name).some(isDeleting)) return `the old installation of ${name} is still being deleted`;
    if (registration.derived || !registration.deploymentName) return undefined;

    const deployment = this.landscape.deployments.get(registration.deploymentName);
    if (!deployment) return `${name} refers to the ControllerDeployment ${registration.deploymentName}, which does not exist`;
    const missing = referencesOf(deployment)
      .map(({ value }) => `${stringAt(value, 'resourceRef', 'kind')}/${stringAt(value, 'resourceRef', 'name')}`)
      .find(reference => !this.landscape.referenceable.has(reference));
    return missing && `the deployment of ${name} refers to ${missing}, which does not exist in the namespace ${GARDEN_NAMESPACE}`;
  }

  /** @param midway whether the pass ends among the wanted extensions, which it takes in no fixed order */
  private whileBlocked(extension: ExtensionPlacement, midway: boolean): Answer {
    if (this.landscape.installationsOf(this.seedName, extension.name).length > 0) return answer(Installed.YES, 'already installed, and the seed is blocked');
    if (extension.installed === Installed.NO) return answer(Installed.NO, extension.why);
    if (midway && !this.obstacleTo(extension)) return answer(Installed.UNKNOWN, `${extension.why}, but the pass may end before it is reached`);
    return answer(Installed.NO, `${extension.why}, but the seed is blocked`);
  }
}
