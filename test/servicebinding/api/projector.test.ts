import fc from 'fast-check';
import { createRegistry } from '../../../src/catalog';
import { previewBindings } from '../../../src/servicebinding/api/bind';
import { project, projectTogether, unproject } from '../../../src/servicebinding/api/projection';
import { Projector } from '../../../src/servicebinding/api/projector';
import { inventoryOf } from '../../../src/servicebinding/api/resolver';
import { binding, deployment } from '../fixtures';

const [names, secrets] = [fc.constantFrom('A', 'B', 'C'), fc.constantFrom('s1', 's2', 's3')];
const variables = fc.array(fc.oneof(
  fc.record({ name: names, value: fc.constant('x') }),
  fc.record({ name: names, valueFrom: fc.record({ secretKeyRef: fc.record({ name: secrets, key: fc.constant('own') }) }) }),
), { maxLength: 4 });
const steps = fc.array(fc.record({
  uid: fc.constantFrom('u1', 'u2', 'u3', 'u4'),
  secret: fc.option(secrets, { freq: 5 }),
  type: fc.constantFrom('', 'pg'),
  containers: fc.subarray(['a', 'b']),
  env: fc.array(fc.record({ name: names, key: fc.constantFrom('host', 'type') }), { maxLength: 2 }),
}).map(({ uid, secret, ...spec }): any => (
  { uid, mapping: [], projection: secret ? { uid, secret, binding: { ...spec, directory: uid } } : undefined }
)), { minLength: 1 });

test('bindings that are projected together give what they give one by one', () => {
  const oneByOne = (start: any, all: any[]) => all.reduce((workload, { uid, projection }) => (
    projection ? project(workload, projection, []) : unproject(workload, uid, [])
  ), start);
  fc.assert(fc.property(variables, variables, steps, steps, (a, b, earlier, later) => {
    const workload = deployment([{ name: 'a', env: a }, { name: 'b', env: b }]);
    for (const start of [workload, oneByOne(workload, earlier)]) expect(projectTogether(start, later)).toEqual(oneByOne(start, later));
  }), { seed: 19, numRuns: 200 });
});

test('a workload is written once for each pass, however many bindings it has', () => {
  const writeBack = jest.spyOn(Projector.prototype, 'writeBack');
  const manifests = [...Array.from({ length: 50 }, (_, index) => binding({}, `b${index}`)), deployment()];
  const { objects }: any = previewBindings(inventoryOf(manifests.map(manifest => ({ manifest, scope: '' })), createRegistry()));
  expect([objects[0].spec.template.spec.volumes.length, writeBack.mock.calls.length]).toEqual([50, 2]);
});
