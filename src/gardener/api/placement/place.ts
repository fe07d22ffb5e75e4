import { gapsOf } from './gaps';
import { Landscape } from './landscape';
import { Installed, PlacementProblem, PlacementReport } from './report';
import { SeedPass } from './seed-pass';
import { ClusterContext, ClusterStatement, GARDENER } from '../../../manifest/cluster';
import { formatPath } from '../../../manifest/field-path';
import { InputError } from '../../../manifest/input-error';
import { isKind } from '../../../manifest/kind';
import { Document, Manifest, ObjectIdentity, identify } from '../../../manifest/manifest';
import { groupBy } from '../../../manifest/maps';
import { newerReleaseNotices } from '../../../validation/notice';
import { withDefaults } from '../defaults';
import { CONTROLLER_REGISTRATION, EXTENSION } from '../kinds';
import { BACKUP_ENTRY, SEED, SHOOT } from '../vocabulary';

export interface PlacementSettings {
  /** Whether the documents are the whole garden, so that what they lack does not exist. */
  readonly complete?: boolean;
  /** It beats what the documents' own cluster states. */
  readonly cluster?: ClusterStatement;
}

export function place(documents: readonly Document[], { complete = false, cluster: stated = {} }: PlacementSettings): PlacementReport {
  const cluster = gardenOf(documents).with(stated);
  const landscape = new Landscape(documents.map(({ manifest }) => withDefaults(manifest, { cluster })), cluster);
  const names = new Set([...landscape.seeds.keys(), ...complete ? [] : landscape.installations.keys()]);
  const passes = [...names].sort().map(name => new SeedPass(name, landscape, complete));

  const gaps = complete ? landscape.users.flatMap(user => gapsOf(user, landscape)) : [];
  const problems: PlacementProblem[] = [
    ...gaps.map(({ user, path, pair, reason }) => ({ object: identityOf(user), path: formatPath(path), resource: pair, message: reason })),
    ...passes.filter(pass => pass.isOrdinary).flatMap(pass => [...complete ? strandedOn(pass) : [], ...doubledOn(pass, landscape)]
      .map(problem => ({ object: identityOf(landscape.seeds.get(pass.seedName)!), path: '', ...problem }))),
  ];
  return { seeds: passes.map(pass => pass.run()), problems, notices: newerReleaseNotices([cluster]) };
}

/** The cluster whose Gardener release holds. The runtime cluster and the garden cluster may be stated apart, but two gardens cannot be mixed. */
function gardenOf(documents: readonly Document[]): ClusterContext {
  let garden: ClusterContext | undefined;
  for (const kind of [SEED, CONTROLLER_REGISTRATION, EXTENSION]) {
    const clusters = documents.filter(({ manifest }) => isKind(manifest, kind)).flatMap(({ cluster }) => cluster ?? []);
    const [first, second] = new Set(clusters.flatMap(({ name }) => name ?? []));
    if (second !== undefined) throw new InputError(`the clusters ${first} and ${second} both have ${kind.kind}s, so they are two gardens; work out one at a time`);
    garden ??= clusters.find(cluster => cluster.statedRelease(GARDENER) !== undefined);
  }
  return garden ?? new ClusterContext();
}

function identityOf(user: Manifest): ObjectIdentity {
  return identify(user, isKind(user, SHOOT) || isKind(user, BACKUP_ENTRY));
}

type SeedProblem = Pick<PlacementProblem, 'resource' | 'message'>;

function strandedOn(pass: SeedPass): SeedProblem[] {
  return pass.stranded.map(pair => ({
    resource: pair,
    message: `${pass.demand.get(pair)} needs ${pair}, and waits for it forever, because no registration of it is installed on this seed`,
  }));
}

/** One problem for each set of registrations that install the same chart for the same kind and type. */
function doubledOn(pass: SeedPass, landscape: Landscape): SeedProblem[] {
  const problems = new Map<string, SeedProblem>();
  for (const [pair, offers] of landscape.offers) {
    const registrations = offers.length < 2 ? [] : [...new Set(offers.map(({ registration }) => registration))];
    const installed = registrations.filter(registration => pass.answerFor(registration).installed === Installed.YES);
    for (const [chart, twins] of groupBy(installed, registration => landscape.chartOf(registration))) {
      const names = twins.map(({ name }) => name).join(' and ');
      if (chart === undefined || twins.length < 2 || problems.has(names)) continue;
      problems.set(names, { resource: pair, message: `${names} each install the chart ${chart} here, so their controllers fight over every ${pair}` });
    }
  }
  return [...problems.values()];
}
