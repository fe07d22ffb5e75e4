// Writes ranges.json from every supported release of upstream's CRDs.
import { writeFileSync } from 'node:fs';
import { factsOf } from './facts';
import { historyOf } from './history';
import { RELEASE_DATA, Ranges, ReleaseData, nameOfSchema, rangesOf } from './release-data';
import { PRODUCT_OF_PIN, cloneOf, crdIn, refOf } from './release-sources';
import { releasesOf } from './releases';
import { PINS, SOURCES, Source } from './sources';
import { Product } from '../../src/manifest/cluster';

function crdRanges(source: Source, product: Product): [string, Ranges][] {
  const crds = releasesOf(product).map(release => ({ release, crd: factsOf(crdIn(source, release)) }));
  const newest = crds.at(-1)!.crd;
  return newest.spec.versions.map(({ name }) => {
    const snapshots = crds.map(({ release, crd }) => {
      const schema = crd.spec.versions.find(version => version.name === name)?.schema.openAPIV3Schema;
      if (!schema) throw new Error(`${product.title} ${release} has no ${nameOfSchema(newest, name)}, and versions have no range yet`);
      // No check looks into the status.
      const { status: _status, ...properties } = schema.properties!;
      return { release, node: { ...schema, properties } };
    });
    return [nameOfSchema(newest, name), rangesOf(historyOf(product, snapshots))];
  });
}

function derive(): ReleaseData {
  const pins = Object.entries(PRODUCT_OF_PIN) as [Source['pin'], Product][];
  const commits = pins.map(([pin, product]) => {
    const clone = cloneOf(pin);
    return [PINS[pin].repository, Object.fromEntries(releasesOf(product).map(release => [release, clone.commitOf(refOf(pin, release))]))];
  });
  const schemas = pins.flatMap(([pin, product]) => SOURCES.filter(source => source.pin === pin).flatMap(source => crdRanges(source, product)));
  return { commits: Object.fromEntries(commits), schemas: Object.fromEntries(schemas.filter(([, ranges]) => Object.keys(ranges).length > 0)) };
}

writeFileSync(RELEASE_DATA, `${JSON.stringify(derive(), undefined, 1)}\n`);
