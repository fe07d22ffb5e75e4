// The release ranges against upstream's own CRDs of each release, on the real API server. It needs UPSTREAM_GIT: `npx projen test:releases`.
import { Crd, crdOf, mapSchemas, readCrds } from '../../../projenrc/schemas/crd';
import { withRemovalsRestored } from '../../../projenrc/schemas/facts';
import { PRODUCT_OF_PIN, crdIn } from '../../../projenrc/schemas/release-sources';
import { releasesOf } from '../../../projenrc/schemas/releases';
import { SOURCES } from '../../../projenrc/schemas/sources';
import { createRegistry } from '../../../src/catalog';
import { CRD_RULES } from '../../../src/machineapi/api/rules/crd';
import { ClusterContext } from '../../../src/manifest/cluster';
import { jsonEqual } from '../../../src/manifest/json';
import { validate } from '../../../src/validation/engine';
import { Registry } from '../../../src/validation/registry';
import { describeWithApiServer } from '../../support/api-server';
import { Mutator, caseObjects } from '../../support/mutants';

const SEED = Number(process.env.MUTANT_SEED ?? 1);
const COUNT = Number(process.env.MUTANT_COUNT ?? 40);
const TIMEOUT = 1_200_000;

// No webhooks run here, so the families add only what the server does by itself.
const registry = new Registry(createRegistry().families.map(({ name, kinds, rules }) => (
  { name, kinds, rules: () => rules().filter(rule => CRD_RULES.includes(rule)), effects: () => [] }
)));

const OURS = readCrds();

/** One kind in one release. Each release gets an API group of its own, so that one server holds them all. */
const SUBJECTS = SOURCES.flatMap(source => {
  const product = PRODUCT_OF_PIN[source.pin];
  return !product ? [] : releasesOf(product).map(release => {
    const upstream = crdIn(source, release);
    const prefix = `r${release.replace('.', '-')}.`;
    return {
      title: `${upstream.spec.names.kind} on ${product.title} ${release}`,
      prefix,
      cluster: new ClusterContext({ [product.name]: release }),
      installed: crdOf({ ...upstream.spec, group: prefix + upstream.spec.group }),
      /** It has the fields of all releases. */
      union: mapSchemas(OURS.find(crd => crd.metadata.name === upstream.metadata.name)!, withRemovalsRestored),
    };
  });
});

function judge(manifest: any, cluster: ClusterContext) {
  const { report, inventory } = validate(registry, [{ manifest, scope: '', cluster }]);
  return { errors: report.findings.filter(({ severity }) => severity === 'error'), object: inventory.subjects[0].object };
}

function samplesOf(crd: Crd, mutator: Mutator): any[] {
  const written = caseObjects().filter(({ apiVersion, kind }) => kind === crd.spec.names.kind && apiVersion.startsWith(`${crd.spec.group}/`));
  return [...written.slice(0, 6), ...[0, 30, 60, 100].map(percent => mutator.objectOf(crd, percent))]
    .map(({ status, ...object }) => ({ ...object, metadata: { name: 'subject' } }));
}

describeWithApiServer('the CRDs of each release', server => {
  const tally = { accepted: 0, refused: 0, unknownFields: 0 };
  const samples = new Map<string, any[]>();

  beforeAll(() => server.install(SUBJECTS.map(({ installed }) => installed)), TIMEOUT);

  describe.each(SUBJECTS)('$title', ({ prefix, cluster, union }) => {
    const send = (manifest: any) => server.dryRun({ ...manifest, apiVersion: prefix + manifest.apiVersion });

    test('lacks exactly the fields that we say it lacks', async () => {
      const full = new Mutator(SEED).objectOf(union, 100);
      const { body } = await send(full);
      const theirs = [...String(body.message).matchAll(/unknown field "([^"]+)"/g)].map(([, path]) => path);
      const ours = judge(full, cluster).errors.filter(({ rule }) => rule === 'schema/unknown-field').map(({ path }) => path);
      expect(ours.sort()).toEqual(theirs.sort());
      tally.unknownFields += theirs.length;
    }, TIMEOUT);

    test('gives our verdict and stores our spec, on mutants', async () => {
      const mutator = new Mutator(SEED + tally.accepted);
      if (!samples.has(union.metadata.name)) samples.set(union.metadata.name, samplesOf(union, mutator));
      const valid = samples.get(union.metadata.name)!.filter(sample => judge(sample, new ClusterContext()).errors.length === 0);
      const differences: string[] = [];
      for (const manifest of [...valid, ...Array.from({ length: COUNT }, () => mutator.mutate(mutator.pick(valid), union))]) {
        const [reply, { errors, object }] = [await send(manifest), judge(manifest, cluster)];
        tally[reply.ok ? 'accepted' : 'refused']++;
        if (reply.ok === (errors.length === 0) && (!reply.ok || jsonEqual(reply.body.spec, object.spec))) continue;
        differences.push(JSON.stringify({ sent: manifest, server: reply.body.message ?? reply.body.spec, ours: errors }));
      }
      expect(differences).toEqual([]);
    }, TIMEOUT);
  });

  test('were tried on both sides of the line', () => {
    process.stderr.write(`${SUBJECTS.length} CRDs: ${JSON.stringify(tally)}\n`);
    expect(tally.unknownFields).toBeGreaterThan(0);
    expect(Math.min(tally.accepted, tally.refused)).toBeGreaterThan((tally.accepted + tally.refused) / 4);
  });
});
