// If this fails for a new rule, name the absent field in its message, or set its `needsWholeObject`.
import { createRegistry } from '../../src/catalog';
import { leaves, withValueAt } from '../../src/manifest/json';
import { validate } from '../../src/validation/engine';
import { familiesWithCases, loadCases } from '../support/cases';

const registry = createRegistry();
const findingsOf = (manifest: any, partial: boolean) => validate(registry, [{ manifest, scope: '', partial }]).report.findings;

test.each(familiesWithCases())('no valid object of %s gets an error by leaving a field out, if it is partial', family => {
  const valid = loadCases(`${family}/cases.yaml`).flatMap(({ objects }) => objects).filter(object => findingsOf(object, false).length === 0);
  const tried = new Set<string>();
  const errors = valid.flatMap(object => [...leaves(object)]
    .flatMap(([path]) => path.map((_, depth) => path.slice(0, depth + 1)))
    .filter(path => typeof path.at(-1) === 'string' && path.join() !== 'apiVersion' && path.join() !== 'kind')
    .filter(path => tried.size < tried.add(`${object.kind} ${object.spec?.template?.spec?.providerSpec?.value?.kind} ${path}`).size)
    .flatMap(path => findingsOf(withValueAt(object, path, undefined), true).filter(({ severity }) => severity === 'error')
      .map(({ rule, message }) => `without ${path.join('.')}: ${rule} ${message}`)));
  expect(tried.size).toBeGreaterThan(10);
  expect(errors).toEqual([]);
});
