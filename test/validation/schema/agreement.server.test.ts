// The schema layer against the real API server, on seeded mutants of valid objects. MUTANT_SEED and MUTANT_COUNT explore further.
import { Crd, isAggregated, mapChildren, mapSchemas, readCrds } from '../../../projenrc/schemas/crd';
import { createRegistry } from '../../../src/catalog';
import { MACHINE_SET } from '../../../src/machineapi/api/kinds';
import { CRD_RULES } from '../../../src/machineapi/api/rules/crd';
import { jsonEqual, mergePatch } from '../../../src/manifest/json';
import { validate } from '../../../src/validation/engine';
import { Registry } from '../../../src/validation/registry';
import { SchemaNode } from '../../../src/validation/schema/node';
import { Reply, describeWithApiServer } from '../../support/api-server';
import { Mutator, caseObjects } from '../../support/mutants';

const SEED = Number(process.env.MUTANT_SEED ?? 1);
const COUNT = Number(process.env.MUTANT_COUNT ?? 2000);
const TIMEOUT = 600_000;
const CRDS = readCrds().filter(crd => !isAggregated(crd));
const CRD_PATH = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';

// No webhooks run here, so the families add only what the server does by itself. CEL rules are in upstream's CRDs alone.
const serverRules = CRD_RULES.filter(rule => process.env.UPSTREAM_DIR || rule.kinds.includes(MACHINE_SET));
const registry = new Registry(createRegistry().families.map(({ name, kinds, rules }) => (
  { name, kinds, rules: () => rules().filter(rule => serverRules.includes(rule)), effects: () => [] }
)));

function judge(manifest: any, previous?: any) {
  const { report, subjects } = validate(registry, [{ manifest, scope: '' }], { previous: previous && [{ manifest: previous, scope: '' }] });
  const errors = report.findings.filter(({ severity }) => severity === 'error').map(({ rule, path }) => `${rule} ${path}`);
  const [{ unchanged, object }] = subjects;
  return { errors, object: unchanged ? previous : object };
}

/** Tallies verdicts, and keeps every difference in the verdict or, for an accepted object, in the spec as it would be stored. */
class Comparison {
  public accepted = 0;
  public refused = 0;
  public readonly differences: string[] = [];

  public add(reply: Reply, manifest: any, previous?: any): void {
    const { errors, object } = judge(manifest, previous);
    this[reply.ok ? 'accepted' : 'refused']++;
    const context = () => `\n  sent: ${JSON.stringify(manifest)}${previous ? `\n  over: ${JSON.stringify(previous.spec)}` : ''}`;
    if (reply.ok !== (errors.length === 0)) {
      this.differences.push(`server: ${reply.ok ? 'accepted' : reply.body.message.slice(-300)}; ours: ${errors.join(', ') || 'accepted'}${context()}`);
    } else if (reply.ok && !jsonEqual(reply.body.spec, object.spec)) {
      this.differences.push(`stored differently\n  server: ${JSON.stringify(reply.body.spec)}\n  ours: ${JSON.stringify(object.spec)}${context()}`);
    }
  }

  public expectAgreement(): void {
    expect(this.differences.slice(0, 10)).toEqual([]);
    expect(Math.min(this.accepted, this.refused)).toBeGreaterThanOrEqual((this.accepted + this.refused) / 4);
  }
}

/** A schema that still prunes and defaults, and checks only types: what an older release of a CRD may have let in. */
function lenient(node: SchemaNode): SchemaNode {
  const kept = Object.entries(node).filter(([keyword]) => !/^(enum|pattern|required|format|min|max|x-kubernetes-list)/.test(keyword));
  return mapChildren(Object.fromEntries(kept), lenient);
}

function changesNothing(patch: any, previous: any): boolean {
  // The server stores no empty map of labels or annotations. It also takes the null fields out of the items of a list.
  const padded = (object: any) => mergePatch({ metadata: { labels: {}, annotations: {} } }, object);
  const asStored = (object: any) => JSON.parse(JSON.stringify(padded(object), (_, value) => value ?? undefined));
  return jsonEqual(asStored(mergePatch(previous, patch)), asStored(previous));
}

describeWithApiServer('the schema layer and the API server', server => {
  const valid = new Map<Crd, any[]>();

  beforeAll(async () => {
    const mutator = new Mutator(SEED);
    const written = caseObjects();
    for (const crd of CRDS) {
      const samples = written.filter(({ apiVersion, kind }) => kind === crd.spec.names.kind && apiVersion.startsWith(`${crd.spec.group}/`));
      const candidates = [...samples.slice(0, 12), ...[0, 30, 60, 100].map(percent => mutator.objectOf(crd, percent))];
      valid.set(crd, candidates.map(({ status, ...object }) => ({ ...object, metadata: { name: 'subject' } })));
    }
    // All at once, because the server holds back each of the first creates of a new CRD for two seconds.
    await Promise.all([...valid].map(async ([crd, candidates]) => {
      const replies = await Promise.all(candidates.map(candidate => server.dryRun(candidate)));
      valid.set(crd, candidates.filter((_, index) => replies[index].ok));
    }));
  }, TIMEOUT);

  test('have valid objects of every kind to start from', () => {
    expect(CRDS.filter(crd => valid.get(crd)!.length === 0).map(crd => crd.metadata.name)).toEqual([]);
  });

  test('agree on creates', async () => {
    const mutator = new Mutator(SEED);
    const comparison = new Comparison();
    for (let index = 0; index < COUNT; index++) {
      const crd = CRDS[index % CRDS.length];
      const mutant = mutator.mutate(mutator.pick(valid.get(crd)!), crd);
      comparison.add(await server.dryRun(mutant), mutant);
    }
    comparison.expectAgreement();
  }, TIMEOUT);

  test('agree on updates, also of objects that were stored before the schema forbade them', async () => {
    const mutator = new Mutator(SEED);
    const strict = await Promise.all(CRDS.map(async crd => (await server.request('GET', `${CRD_PATH}/${crd.metadata.name}`)).body));
    const switchTo = async (crds: Crd[]) => {
      for (const { metadata, spec: { versions } } of crds) {
        expect((await server.request('PATCH', `${CRD_PATH}/${metadata.name}?fieldValidation=Ignore`, { spec: { versions } })).status).toBe(200);
      }
      await server.restart(); // the one sure way to know that the new schemas are in force
    };

    await switchTo(CRDS.map(crd => mapSchemas(crd, lenient)));
    const stored: { crd: Crd; previous: any }[] = [];
    for (let index = 0; index < COUNT / 8; index++) {
      const crd = CRDS[index % CRDS.length];
      const candidates = Array.from({ length: 30 }, () => mutator.mutate(mutator.pick(valid.get(crd)!), crd));
      const storable = (error: string) => !/^schema\/(type|unknown-field) | metadata\b/.test(error);
      const faulty = candidates.find(candidate => judge(candidate).errors.length > 0 && judge(candidate).errors.every(storable));
      const manifest = { ...(faulty && mutator.chance(75) ? faulty : mutator.pick(valid.get(crd)!)), metadata: { name: `stored-${index}` } };
      if ((await server.dryRun(manifest)).ok) stored.push({ crd, previous: await server.create(manifest) });
    }
    await switchTo(strict);

    const comparison = new Comparison();
    let ratcheted = 0;
    for (let index = 0; comparison.accepted + comparison.refused < COUNT / 2; index++) {
      const { crd, previous } = stored[index % stored.length];
      const { apiVersion, kind, metadata: { name, namespace }, spec } = previous;
      const mutant = mutator.mutate({ apiVersion, kind, metadata: { name, namespace }, spec }, crd);
      if (mutant.metadata?.name !== name || mutant.metadata.namespace !== namespace) continue;
      if (changesNothing(mutant, previous)) continue; // such an object only draws warnings
      const reply = await server.request('PATCH', `${await server.pathOf(previous)}?fieldValidation=Strict&dryRun=All`, mutant);
      comparison.add(reply, mutant, previous);
      if (reply.ok && judge(reply.body).errors.length > 0) ratcheted++;
    }
    comparison.expectAgreement();
    expect(ratcheted).toBeGreaterThan(COUNT / 40);
  }, TIMEOUT);
});
