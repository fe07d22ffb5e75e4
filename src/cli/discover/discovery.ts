import { gardenerReleaseOf, openShiftReleasesOf } from './releases';
import {
  CLUSTER_VERSION, CONTROL_PLANE_SET, GARDENER_INFO, GARDENS, INFRASTRUCTURE, MACHINE_SETS, MASTERS, SEEDS, SOURCES, Source, titleOf,
} from './sources';
import { Survey } from './survey';
import { discoverMachines } from '../../machineapi/api/discovery';
import { GARDENER, PRODUCTS, compareReleases } from '../../manifest/cluster';
import { ClusterFacts } from '../../manifest/facts';
import { Manifest } from '../../manifest/manifest';

/** A source that gave nothing. */
export interface Gap {
  readonly title: string;
  /** What the cluster said, if it refused. Otherwise there is no such object. */
  readonly refusal?: string;
}

export interface Discovery {
  readonly facts: ClusterFacts;
  readonly gaps: readonly Gap[];
  readonly notes: readonly string[];
}

export function discover(survey: Survey): Discovery {
  const all = (source: Source): readonly Manifest[] => survey.get(source)?.objects ?? [];
  const one = (source: Source): Manifest | undefined => all(source).at(0);

  const { openshift, installedWith, upgradingTo } = openShiftReleasesOf(one(CLUSTER_VERSION));
  const gardener = gardenerReleaseOf(one(GARDENER_INFO), all(GARDENS), all(SEEDS));
  const machines = discoverMachines(
    { infrastructure: one(INFRASTRUCTURE), machineSets: all(MACHINE_SETS), controlPlaneSet: one(CONTROL_PLANE_SET), machines: all(MASTERS) },
    installedWith,
  );
  const facts: ClusterFacts = { openshift, installedWith, gardener, ...machines.facts };

  const notes = [...machines.notes];
  if (upgradingTo) notes.push(`the upgrade to ${upgradingTo} is not complete, so the facts say ${openshift}; run discover again afterwards`);
  if (one(CLUSTER_VERSION) && !openshift) notes.push(`${titleOf(CLUSTER_VERSION)} names no release in its status`);
  for (const { name, title, oldest } of PRODUCTS) {
    const release = facts[name];
    if (release && compareReleases(release, oldest) < 0) notes.push(`${title} ${release} is not supported, so these facts are refused; the oldest release is ${oldest}`);
  }
  return { facts, gaps: gapsOf(survey, facts), notes };
}

/** A product of which there is no sign leaves no gaps, and neither does a source that another one makes up for. */
function gapsOf(survey: Survey, facts: ClusterFacts): Gap[] {
  const isPresent = (source: Source): boolean => Boolean(survey.get(source)?.objects.length || survey.get(source)?.refusal);
  const isNeeded = (source: Source): boolean => {
    if (source.product === GARDENER) return !facts.gardener && (source === GARDENER_INFO || isPresent(source));
    return source !== MASTERS || !facts.controlPlane;
  };
  const products = SOURCES.filter(isPresent).map(source => source.product);
  return SOURCES
    .filter(source => products.includes(source.product) && !survey.get(source)?.objects.length && isNeeded(source))
    .map(source => ({ title: titleOf(source), refusal: survey.get(source)?.refusal }));
}
