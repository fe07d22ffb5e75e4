// An update is judged on the object that `kubectl apply` would leave behind. Here the real kubectl is the judge of that.
import { readCrds } from '../../projenrc/schemas/crd';
import { createRegistry } from '../../src/catalog';
import { LAST_APPLIED } from '../../src/manifest/cluster-fields';
import { Admitter } from '../../src/validation/admission';
import { Registry } from '../../src/validation/registry';
import { describeWithApiServer } from '../support/api-server';
import { Mutator } from '../support/mutants';

const KINDS = ['KubeControllerManager', 'MachineHealthCheck', 'Machine', 'Extension', 'VSHNRedis', 'ServiceBinding'];
const CRDS = readCrds().filter(crd => KINDS.includes(crd.spec.names.kind));
const MAPS = [undefined, {}, { a: '1' }, { a: '2', b: '1' }, { b: '1' }];

// The test server has no webhooks, so the families add no defaults.
const families = createRegistry().families.map(({ name, kinds }) => ({ name, kinds, rules: () => [], effects: () => [] }));
const admitter = new Admitter(new Registry(families));
const admit = (manifest: any, previous?: any) => admitter.admit({ manifest, scope: '' }, 0, previous);

/** What an apply decides. An empty map of labels or annotations is not stored. */
function contentOf({ metadata, spec, status }: any) {
  const { [LAST_APPLIED]: record, ...annotations } = metadata.annotations ?? {};
  return { name: metadata.name, labels: metadata.labels ?? {}, annotations, spec, status };
}

function controllerManager(name: string, spec: object) {
  return { apiVersion: 'operator.openshift.io/v1', kind: 'KubeControllerManager', metadata: { name }, spec };
}

describeWithApiServer('the merge of an update', server => {
  // A stream, because kubectl checks a List itself and then sends none of a faulty one.
  const apply = (manifests: any[]) => server.kubectl(['apply', '-f', '-'], manifests.map(manifest => JSON.stringify(manifest)).join('\n'));

  /** Pairs of a valid manifest and its successor, which may be faulty. */
  function histories(prefix: string, seed: number) {
    const mutator = new Mutator(seed);
    return Array.from({ length: 90 }, (_, index) => {
      const crd = CRDS[index % CRDS.length];
      const named = (object: any) => ({ ...object, metadata: { name: `${prefix}-${index}`, labels: mutator.pick(MAPS), annotations: mutator.pick(MAPS) } });
      const first = named(mutator.objectOf(crd, 60));
      const second = named(mutator.chance(50) ? mutator.objectOf(crd, 40) : mutator.mutate(first, crd));
      return { first, second, othersSpec: mutator.objectOf(crd, 30).spec };
    }).filter(({ first }) => admit(first).faults.length === 0);
  }

  /** Applies each manifest, and expects the object that we predict: the merged one, or the old one if we find a fault. */
  async function expectPredictions(updates: { manifest: any; previous: any }[]) {
    const before = await Promise.all(updates.map(({ manifest }) => server.get(manifest)));
    await apply(updates.map(({ manifest }) => manifest));
    let merged = 0;
    for (const [index, { manifest, previous }] of updates.entries()) {
      const { subject, faults } = admit(manifest, previous);
      if (faults.length === 0) merged++;
      const predicted = faults.length === 0 && !subject.unchanged ? subject.object : before[index];
      const actual = await server.get(manifest);
      expect({ manifest, previous, result: contentOf(predicted) }).toEqual({ manifest, previous, result: contentOf(actual) });
    }
    expect(merged).toBeGreaterThan(updates.length / 2);
  }

  async function writeAsAnother(manifest: any, spec: object) {
    const patch = { metadata: { labels: { other: 'x' }, annotations: { other: 'x' } }, spec };
    const reply = await server.request('PATCH', await server.pathOf(manifest), patch);
    expect(reply.status).toBe(200);
    return manifest.kind === 'MachineHealthCheck' ? server.setStatus(manifest, { expectedMachines: 3, currentHealthy: 2 }) : reply.body;
  }

  test('is that of kubectl, over the manifest last applied', async () => {
    const pairs = histories('applied', 1);
    expect((await apply(pairs.map(({ first }) => first))).status).toBe(0);
    await expectPredictions(pairs.map(({ first, second }) => ({ manifest: second, previous: first })));
  });

  test('is that of kubectl, over an export of an object that others have written to', async () => {
    const pairs = histories('shared', 2);
    expect((await apply(pairs.map(({ first }) => first))).status).toBe(0);
    await expectPredictions(await Promise.all(pairs.map(async ({ first, second, othersSpec }) => (
      { manifest: second, previous: await writeAsAnother(first, othersSpec) }
    ))));
  });

  test('is that of kubectl, over an export of an object that was never applied', async () => {
    await expectPredictions(await Promise.all(histories('created', 3).map(async ({ first, second }) => (
      { manifest: second, previous: await server.create(first) }
    ))));
  });

  test('is that of kubectl, for nulls and empty maps', async () => {
    const specs = [
      {}, { observedConfig: null }, { observedConfig: {} }, { observedConfig: { mine: null } },
      { observedConfig: { theirs: null, mine: [{ a: null }, null] } },
      { useMoreSecureServiceCA: true }, { useMoreSecureServiceCA: null },
      { observedConfig: { theirs: { a: null } } }, { observedConfig: { theirs: 1 } },
    ];
    const pairs = specs.flatMap((first, i) => specs.map((second, j) => [first, second].map(spec => controllerManager(`nulls-${i}-${j}`, spec))));
    expect((await apply(pairs.map(([first]) => first))).status).toBe(0);
    await expectPredictions(await Promise.all(pairs.map(async ([first, second]) => (
      { manifest: second, previous: await writeAsAnother(first, { useMoreSecureServiceCA: true, observedConfig: { theirs: { a: 1 } } }) }
    ))));
  });
});
