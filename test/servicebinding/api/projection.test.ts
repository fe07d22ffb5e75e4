import { createRegistry } from '../../../src/catalog';
import { bakeBindings, previewBindings } from '../../../src/servicebinding/api/bind';
import { inventoryOf } from '../../../src/servicebinding/api/resolver';
import { loadCases } from '../../support/cases';
import { LOOM, UID, WEB, binding, deployment, fromSecret, inShop, loom, mapping } from '../fixtures';

const inventory = (manifests: any[]) => inventoryOf(manifests.map(manifest => ({ manifest, scope: '' })), createRegistry());
const preview = (...manifests: any[]): any => previewBindings(inventory(manifests));
const bake = (...manifests: any[]): any => bakeBindings(inventory(manifests));
const podOf = (result: any) => result.objects.at(-1).spec.template.spec;
const names = (items: any[]) => items.map(item => item.name);
const withUid = (spec: any = {}) => binding(spec, 'db', { uid: UID });

const CASES = loadCases('servicebinding/projections.yaml');

describe('the preview', () => {
  test.each(CASES)('$id: $why', ({ objects, projected }) => {
    const input = JSON.stringify(objects);
    expect(JSON.parse(JSON.stringify(preview(...objects).objects.at(-1)))).toEqual(projected);
    expect(JSON.stringify(objects)).toBe(input);
  });

  test('selects by the workload\'s own labels, and prints the others untouched', () => {
    const others = [deployment([WEB], { name: 'a' }), deployment([WEB], { name: 'b', namespace: 'other', labels: { app: 'till' } })];
    const result = preview(withUid({ workload: { selector: { matchLabels: { app: 'till' } } } }), ...others, deployment([WEB], { labels: { app: 'till' } }));
    expect(result.objects.slice(0, 2)).toEqual(others);
    expect(podOf(result).volumes).toHaveLength(1);
  });

  test.each([
    ['turns to another workload', withUid({ workload: { name: 'other' } })],
    ['is being deleted', binding({}, 'db', { uid: UID, deletionTimestamp: '2026-01-01T00:00:00Z' })],
    ['has no Secret yet', withUid({ service: { apiVersion: 'db.example.org/v1', kind: 'Database' } })],
  ])('takes out a binding that %s, all but the root', (_, changed) => {
    const [bound] = preview(withUid({ type: 'x', env: [{ name: 'T', key: 'type' }, { name: 'H', key: 'host' }] }), deployment()).objects;
    const result = preview(changed, bound);
    expect(podOf(result)).toEqual({ containers: [{ ...WEB, env: [{ name: 'SERVICE_BINDING_ROOT', value: '/bindings' }], volumeMounts: [] }], volumes: [] });
    expect(result.objects[0].metadata.annotations).toEqual({});
  });

  test('unprojects with the mapping that was recorded', () => {
    const [bound] = preview(mapping(), withUid({ workload: LOOM }), loom()).objects;
    const { spec } = preview(mapping({ volumes: '.spec.moved' }), withUid({ workload: LOOM }), bound).objects[0];
    expect([spec.disks.length, spec.moved.length]).toEqual([0, 1]);
  });

  test('records a filter with Go\'s escapes', () => {
    const [bound] = preview(mapping({ containers: [{ path: '.spec.workers[?(@.name>"a")]' }] }), withUid({ workload: LOOM }), loom()).objects;
    expect(Object.values(bound.metadata.annotations)).toEqual([expect.stringContaining('@.name\\u003e\\"a\\")]","env":".env"')]);
  });

  test('finds the Secret of a provisioned service, and of a binding that is named as one', () => {
    const database = inShop('db.example.org/v1', 'Database', 'creds', { status: { binding: { name: 'published' } } });
    const first = binding({ service: { apiVersion: database.apiVersion, kind: 'Database' }, workload: { name: 'other' } }, 'first');
    const result = preview(database, first, withUid({ service: { apiVersion: first.apiVersion, kind: first.kind, name: 'first' } }), deployment());
    expect(podOf(result).volumes[0].projected.sources).toEqual([{ secret: { name: 'published' } }]);
  });

  test('takes a plural from the CRD in the input', () => {
    const spec = { group: 'mill.example.org', names: { kind: 'Loom', plural: 'loomen' } };
    const crd = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata: { name: 'loomen.mill.example.org' }, spec };
    expect(preview(crd, { ...mapping(), metadata: crd.metadata }, withUid({ workload: LOOM }), loom()).objects[0].spec.disks).toHaveLength(1);
  });

  test('mounts under the bare name when the root has no value', () => {
    const container = { ...WEB, env: [fromSecret('SERVICE_BINDING_ROOT', 'root', 'settings')] };
    expect(podOf(preview(withUid(), deployment([container]))).containers[0].volumeMounts[0].mountPath).toBe('db');
  });

  test.each([
    ['1024Mi', '1Gi'], ['1536Mi', '1536Mi'], ['1.5Gi', '1536Mi'], ['0.5Ki', '512'], ['1000M', '1G'], ['1.5G', '1500M'], [0.1, '100m'],
    ['1.1', '1100m'], ['12e4', '120e3'], [2000, '2k'], ['0Gi', '0'],
  ])('writes the quantity %j as %s', (sizeLimit, canonical) => {
    const result = preview(withUid(), deployment([WEB], {}, { volumes: [{ name: 'tmp', emptyDir: { sizeLimit } }] }));
    expect(podOf(result).volumes[0].emptyDir).toEqual({ sizeLimit: canonical });
  });

  test('drops unknown fields and zero values, but not those behind a pointer', () => {
    const volumes = [{ name: 'a', colour: 'red', secret: { secretName: 's', optional: false, items: [] } }, { name: 'b', nfs: { Server: 'n', readOnly: false } }];
    expect(podOf(preview(withUid(), deployment([WEB], {}, { volumes }))).volumes.slice(0, 2))
      .toEqual([{ name: 'a', secret: { secretName: 's', optional: false } }, { name: 'b', nfs: { server: 'n', path: '' } }]);
  });

  test('says when a second pass differs, and when a uid is a stand-in', () => {
    expect(preview(withUid(), deployment()).remarks).toEqual([]);
    expect(preview(binding(), deployment([{ ...WEB, env: [fromSecret('HOST')] }])).remarks).toEqual([
      { level: 'warning', text: expect.stringContaining('second pass differs from this one at spec.template.spec.containers[0].env[1]') },
      { level: 'note', text: expect.stringContaining('stand-in') },
    ]);
  });

  test('says when the controller would find no container', () => {
    expect(preview(withUid({ workload: LOOM }), loom()).remarks).toEqual([{ level: 'warning', text: expect.stringContaining('no container') }]);
  });

  test('leaves a workload as it is when the projection fails, and shows no value', () => {
    const workload = deployment([{ ...WEB, env: [{ name: 'PIN', value: 4711 }] }]);
    const { objects, remarks } = preview(withUid(), workload);
    expect(objects).toEqual([workload]);
    expect(remarks).toEqual([{ level: 'error', text: expect.stringMatching(/containers\[0\]\.env\[0\]\.value must be a string, but is a number$/) }]);
  });
});

describe('baking', () => {
  test('writes no mapping and no empty value, and leaves the workload\'s own entries alone', () => {
    const own = { env: [fromSecret('Z'), { name: 'EMPTY', value: '' }], volumeMounts: [{ name: 'tmp', mountPath: '/tmp', readOnly: false }] };
    const side = { name: 'side', image: 'side' };
    const tmp = { name: 'tmp', emptyDir: { sizeLimit: '1024Mi' } };
    const { objects, remarks } = bake(
      binding({ type: 'pg', workload: { containers: ['web'] }, env: [{ name: 'B', key: 'host' }] }),
      deployment([{ ...WEB, ...own }, side], {}, { volumes: [tmp] }),
    );
    const uid = 'db-ad9c1afeaa';
    const fieldPath = `metadata.annotations['projector.servicebinding.io/type-${uid}']`;
    const expected = deployment([{
      ...WEB,
      env: [...own.env, { name: 'SERVICE_BINDING_ROOT', value: '/bindings' }, fromSecret('B')],
      volumeMounts: [...own.volumeMounts, { name: `servicebinding-${uid}`, readOnly: true, mountPath: '/bindings/db' }],
    }, side], {}, {
      volumes: [tmp, {
        name: `servicebinding-${uid}`,
        projected: { defaultMode: 420, sources: [{ secret: { name: 'creds' } }, { downwardAPI: { items: [{ path: 'type', fieldRef: { fieldPath } }] } }] },
      }],
    });
    expected.spec.template.metadata.annotations = { [`projector.servicebinding.io/secret-${uid}`]: 'creds', [`projector.servicebinding.io/type-${uid}`]: 'pg' };
    expect({ objects, remarks }).toStrictEqual({ objects: [expected], remarks: [] });
  });

  test('gives the same result in any order, and when done again', () => {
    const bindings = ['b', 'a'].map(name => binding({ type: name, env: [{ name: `T_${name}`, key: 'type' }, { name, key: 'host' }] }, name));
    const { objects } = bake(...bindings, deployment());
    expect(names(podOf({ objects }).containers[0].env)).toEqual(['SERVICE_BINDING_ROOT', 'T_a', 'T_b', 'a', 'b']);
    expect(bake(bindings[1], bindings[0], deployment()).objects).toEqual(objects);
    expect(bake(...bindings, ...objects)).toEqual({ objects, remarks: [] });
  });

  test('replaces what a controller has projected for the binding', () => {
    const exported = withUid({ type: 'pg', env: [{ name: 'H', key: 'host' }] });
    const [baked] = bake(exported, ...preview(exported, deployment()).objects).objects;
    expect(baked.spec).toEqual(bake(exported, deployment()).objects[0].spec);
    expect(JSON.stringify(baked)).not.toContain(UID);
  });

  test('keeps a volume\'s name within a DNS label, and two long names apart', () => {
    const long = 'a.b'.repeat(60);
    const volumes = names(podOf(bake(binding({}, `${long}1`), binding({}, `${long}2`), deployment())).volumes);
    expect(new Set(volumes).size).toBe(2);
    for (const name of volumes) expect(name).toMatch(/^[a-z0-9-]{1,62}[a-z0-9]$/);
  });

  test('writes once into a container that two paths match', () => {
    const containers = [{ path: '.spec.workers[*]' }, { path: '.spec.workers[0]' }];
    expect(bake(mapping({ containers }), binding({ workload: LOOM }), loom()).objects.at(-1).spec.workers[0].volumeMounts).toHaveLength(1);
  });

  test.each([
    ['its workload is absent', [binding()], 'no workload in the input'],
    ['its Secret is unknown', [binding({ service: { apiVersion: 'db.example.org/v1', kind: 'Database' } }), deployment()], 'which Secret'],
    ['no container is found', [binding({ workload: LOOM }), loom()], 'no container was found'],
    ['its filter matches nothing', [binding({ workload: { containers: ['wed'] } }), deployment()], 'did you mean "web"?'],
    ['its directory is taken', [binding(), deployment([{ ...WEB, volumeMounts: [{ name: 'x', mountPath: '/bindings/db/' }] }])], 'already has a mount'],
    ['the root is relative', [binding(), deployment([{ ...WEB, env: [{ name: 'SERVICE_BINDING_ROOT', value: 'links' }] }])], 'literal absolute path'],
    ['env is a map', [binding(), deployment([{ ...WEB, env: { A: 'b' } }])], 'env must be a list'],
    ['its name would leave the root', [binding({ name: '../etc' }), deployment()], 'cannot name'],
    ['one of its workloads does not fit', [binding({ workload: { selector: {} } }), deployment(), deployment([], { name: 'empty' })], 'Deployment/shop/empty'],
  ])('keeps a binding as it is when %s', (_, input, cause) => {
    expect(bake(...input)).toEqual({ objects: input, remarks: [{ level: 'error', text: expect.stringContaining(cause) }] });
  });

  test('warns of a hidden variable, and bakes all the same', () => {
    const result = bake(binding({ env: [{ name: 'A', key: 'host' }] }), deployment([{ ...WEB, env: [{ name: 'A', value: '1' }] }]));
    expect(result.remarks).toEqual([{ level: 'warning', text: expect.stringContaining('already has the variable "A"') }]);
    expect(result.objects).toHaveLength(1);
  });
});
