// Writes schemas/ from upstream's CRDs.
import { writeFileSync } from 'node:fs';
import { claimCrdOf } from './appcat-claims';
import { Crd, fileOf, readCrds } from './crd';
import { factsOf, withRemovals } from './facts';
import { GARDENER_CORE } from './gardener-core';
import { withHints } from './hints';
import { withReleases } from './release-data';
import { SOURCES, Source, downloadSource, readSource } from './sources';

async function extract(source: Source): Promise<Crd> {
  const upstream = process.env.UPSTREAM_DIR ? readSource(source, process.env.UPSTREAM_DIR) : await downloadSource(source);
  return factsOf(source.family === 'appcat' ? claimCrdOf(upstream) : upstream);
}

async function main(): Promise<void> {
  const before = new Map(readCrds().map(crd => [crd.metadata.name, crd]));
  for (const crd of [...GARDENER_CORE, ...await Promise.all(SOURCES.map(extract))]) {
    writeFileSync(fileOf(crd), `${JSON.stringify(withHints(withReleases(withRemovals(crd, before.get(crd.metadata.name)))), undefined, 1)}\n`);
  }
}

main().catch(error => {
  console.error(error.message);
  process.exitCode = 1;
});
