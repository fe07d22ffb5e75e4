import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { policyOf, registryWith } from './own-schemas/fixtures';
import { ClusterContext } from '../../src/manifest/cluster';
import { scopeOf } from '../../src/manifest/manifest';
import { Validator, validate } from '../../src/validation/engine';
import { familiesWithCases, loadCases } from '../support/cases';
import { ROOT } from '../support/examples';

function frozen(value: any): any {
  if (typeof value === 'object' && value !== null) Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

const CASES = frozen(familiesWithCases().flatMap(family => loadCases(`${family}/cases.yaml`)));
const CLUSTERS = [undefined, ...['4.17', '4.22', '4.99'].map(openshift => new ClusterContext({ name: `at-${openshift}`, openshift }))];
/** No object can answer it, so each kind gets a notice that names its first object. */
const REGISTRY = registryWith([], policyOf('p', '*', { validations: [{ expression: 'request.userInfo.username == "a"' }] }));
const documentsOf = (manifests: any[], origin: any = { scope: '' }) => manifests.map(manifest => ({ manifest, ...origin }));

test('files that are checked in parts have the outcome that they have as a whole, however their clusters alternate', () => {
  const seen = { findings: 0, notices: 0 };
  const files = fc.array(fc.tuple(fc.constantFrom(...CASES), fc.constantFrom(...CLUSTERS)), { minLength: 1, maxLength: 12 });
  fc.assert(fc.property(files, chosen => {
    const parts = chosen.map(([{ objects }, cluster]: any, index) => ({
      documents: documentsOf(objects, { file: `${index}.yaml`, found: true, cluster, scope: cluster ? scopeOf(cluster.name) : `${index}.yaml` }),
      cluster: cluster?.name,
      isLast: chosen.slice(index + 1).every(([, later]) => later !== cluster),
    }));
    const validator = new Validator(REGISTRY);
    for (const part of parts) validator.checkPart(part);
    const { report, notChecked, checkedFiles } = validate(REGISTRY, parts.flatMap(part => part.documents));
    expect(validator.outcome()).toEqual({ report, notChecked, checkedFiles });
    seen.findings += report.findings.length;
    seen.notices += report.notices.length;
  }), { seed: 1, numRuns: 150 });
  expect(Math.min(seen.findings, seen.notices)).toBeGreaterThan(150);
});

test('a cluster\'s objects are held until its last part, and no longer', () => {
  const program = `
    const validator = new (require('./lib/src/validation/engine').Validator)(require('./lib/src/catalog').createRegistry());
    const { ClusterContext } = require('./lib/src/manifest/cluster');
    const references = [['a', false], ['b', false], ['b', true]].map(([name, isLast]) => {
      const manifest = { apiVersion: 'machine.openshift.io/v1beta1', kind: 'MachineSet', metadata: { name } };
      validator.checkPart({ documents: [{ manifest, scope: name, cluster: new ClusterContext({ name }) }], cluster: name, isLast });
      return new WeakRef(manifest);
    });
    setImmediate(() => {
      gc();
      console.log(JSON.stringify([references.map(reference => reference.deref() !== undefined), validator.outcome().report.findings.length > 0]));
    });`;
  const output = execFileSync(process.execPath, ['--expose-gc', '-e', program], { cwd: ROOT, encoding: 'utf8' });
  expect(JSON.parse(output)).toEqual([[true, false, false], true]);
});

test('admission adds defaults without changing a manifest', () => {
  const subjects = CASES.flatMap(({ objects, previous = [] }: any) => (
    validate(REGISTRY, documentsOf(objects), { previous: documentsOf(previous) }).subjects
  ));
  expect(subjects.filter(({ object, written }: any) => object !== written).length).toBeGreaterThan(100);
});
