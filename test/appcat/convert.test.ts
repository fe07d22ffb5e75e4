import { BUCKET, PG, REDIS, STACKGRES, claim } from './manifests';
import { COMPLETE, MINIMAL, manifestsOf } from './samples';
import { convertManifests, runProgram } from '../support/programs';

function convertOne(manifest: any) {
  const { objects: [object], program } = convertManifests([manifest]);
  expect(runProgram(program)).toEqual([manifest]);
  return object;
}

test.each(manifestsOf(COMPLETE))('every prop of a $kind is read back, with no escape hatch', manifest => {
  expect(convertOne(manifest)).toMatchObject({ isL2: true, mended: false });
});

test.each(manifestsOf(MINIMAL, 2))('the defaults of a $kind are left out', manifest => {
  expect(convertOne(manifest).code).not.toMatch(/version|backend|deletionPolicy|connectionSecretName|useDefaults/);
});

test.each([PG, REDIS, BUCKET])('a %s that leaves everything to the cluster gains no default', kind => {
  const { code, mended } = convertOne({ ...claim(kind), spec: {} });
  expect(mended).toBe(false);
  expect(code).toContain('useDefaults: false');
});

test('users become addUser calls, which keep the Secrets and namespaces as they are', () => {
  const access = [{ user: 'shop' }, { user: 'shop_app' }, { user: 'bi', writeConnectionSecretToRef: { name: 'db', namespace: 'meadow' } }];
  const { code, mended } = convertOne(claim(PG, { service: { access } }));
  expect(mended).toBe(false);
  expect(code).toContain('.addUser(\'shop\');');
  expect(code).toContain('.addUser(\'shop_app\');');
  expect(code).toContain('allowNamespace: false');
});

test('a quantity becomes a Size only if that spells it the same way', () => {
  const { code } = convertOne(claim(PG, { size: { disk: '30Gi', memory: '2048Mi' } }));
  expect(code).toContain('disk: Size.gibibytes(30)');
  expect(code).not.toContain('memory: Size');
});

test('a PostgreSQL on StackGres keeps its backend in the newest edition', () => {
  const { code, mended } = convertOne(claim(PG, { service: { majorVersion: '15' } }, STACKGRES));
  expect(mended).toBe(false);
  expect(code).toContain('backend: appcat.PostgreSqlBackend.STACKGRES');
});
