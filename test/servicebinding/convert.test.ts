import { WEB, binding, deployment, mapping, secret } from './fixtures';
import { convertManifests, runProgram } from '../support/programs';

/** The code of the last manifest, which must need no escape hatch. */
function codeOf(...manifests: any[]): string {
  const { program, objects } = convertManifests(manifests);
  expect(runProgram(program)).toEqual(manifests);
  expect(objects.at(-1)).toMatchObject({ isL2: true, mended: false });
  return objects.at(-1)!.code.replace(/\s+/g, ' ');
}

test('a binding refers to the variables of its Secret and workload, and states no default', () => {
  const code = codeOf(secret({ type: 'x' }), deployment([WEB]), binding({ name: 'db', env: [{ name: 'A', key: 'type' }] }));
  expect(code).toMatch(/service: SecretRef\.of\(\w+\), workload: ObjectRef\.of\(\w+\), env: \{ A: 'type' \}/);
  expect(code).not.toMatch(/bindingName|secretHasType|apiVersion/);
});

test.each([[['USER', 'HOST']], [['HOST', 'HOST']]])('the variables %j, which no map can hold in that order, stay one list without patches', names => {
  const manifests = [binding({ env: names.map((name, index) => ({ name, key: `key${index}` })) })];
  const { program } = convertManifests(manifests);
  expect(runProgram(program)).toEqual(manifests);
  expect(program).toContain('overrides');
  expect(program).not.toContain('JsonPatch');
});

test('a binding switches off what its manifest lacks', () => {
  expect(codeOf({ ...binding(), apiVersion: 'servicebinding.io/v1beta1' }))
    .toMatch(/bindingName: '', secretHasType: true, apiVersion: servicebinding\.ApiVersion\.V1BETA1/);
});

test.each([
  [{ selector: {} }, 'Workload.all(servicebinding.WorkloadKind.DEPLOYMENT)'],
  [{ apiVersion: 'a.b/v1', kind: 'C', selector: { matchLabels: { a: 'b' } } }, 'WorkloadKind.of(\'a.b/v1\', \'C\')'],
])('the workload %j becomes a Workload', (workload, code) => {
  expect(codeOf(binding({ workload }))).toContain(code);
});

describe('a mapping', () => {
  const root = '.spec.jobTargetRef.template';
  const podShape = {
    annotations: `${root}.metadata.annotations`,
    containers: ['initContainers', 'containers'].map(list => ({ path: `${root}.spec.${list}[*]`, name: '.name' })),
    volumes: `${root}.spec.volumes`,
  };

  test('becomes a preset, without the role that the input lacks', () => {
    expect(codeOf({ ...mapping(podShape), metadata: { name: 'scaledjobs.keda.sh' } })).toMatch(/\.kedaScaledJob\(.*createRole: false, writeDefaultPaths: false/);
  });

  test('becomes a pod template where it is one, and paths elsewhere', () => {
    const code = codeOf(mapping(podShape, { version: 'v1', containers: [{ path: '.spec.a[*]' }, { path: '.spec.b[*]', name: '.name' }] }));
    expect(code).toContain(`shape: servicebinding.WorkloadShape.podTemplateAt('${root}')`);
    expect(code).toContain('{ path: \'.spec.a[*]\', name: \'\' }, { path: \'.spec.b[*]\' }');
  });
});
