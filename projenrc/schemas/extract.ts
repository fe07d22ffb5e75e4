// Writes schemas/ from upstream's CRDs.
import { writeFileSync } from 'node:fs';
import { claimCrdOf } from './appcat-claims';
import { Crd, fileOf, readCrds } from './crd';
import { factsOf, withRemovals } from './facts';
import { GARDENER_CORE } from './gardener-core';
import { withHints } from './hints';
import { withReleases } from './release-data';
import { cloneOf } from './release-sources';
import { PINS, SOURCES, Source, downloadSource, parseCrd, readSource } from './sources';

const { UPSTREAM_DIR, UPSTREAM_GIT } = process.env;

/** Offline and without clones, the schemas that come from a clone stay as they are. */
const READABLE = SOURCES.filter(source => !source.fromClone || UPSTREAM_GIT || !UPSTREAM_DIR);

async function read(source: Source): Promise<Crd> {
  if (source.fromClone && UPSTREAM_GIT) return parseCrd(cloneOf(source.pin).read(PINS[source.pin].ref, source.path), source.path);
  return UPSTREAM_DIR ? readSource(source, UPSTREAM_DIR) : downloadSource(source);
}

async function extract(source: Source): Promise<Crd> {
  const upstream = await read(source);
  return factsOf(source.family === 'appcat' ? claimCrdOf(upstream) : upstream);
}

async function main(): Promise<void> {
  const before = new Map(readCrds().map(crd => [crd.metadata.name, crd]));
  for (const crd of [...GARDENER_CORE, ...await Promise.all(READABLE.map(extract))]) {
    writeFileSync(fileOf(crd), `${JSON.stringify(withHints(withReleases(withRemovals(crd, before.get(crd.metadata.name)))), undefined, 1)}\n`);
  }
}

main().catch(error => {
  console.error(error.message);
  process.exitCode = 1;
});
