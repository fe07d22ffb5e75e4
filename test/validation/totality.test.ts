// Any field of a manifest may hold any JSON, and no rule, default or effect may throw on it. MUTANT_SEED and MUTANT_COUNT explore further.
import fc from 'fast-check';
import { readCrds } from '../../projenrc/schemas/crd';
import { createRegistry } from '../../src/catalog';
import { FieldPath, formatPath } from '../../src/manifest/field-path';
import { at, cloneJson, setKey } from '../../src/manifest/json';
import { isManifest } from '../../src/manifest/manifest';
import { groupBy } from '../../src/manifest/maps';
import { FamilyRules } from '../../src/validation/family';
import { planChanges } from '../../src/validation/plan';
import { loadCases } from '../support/cases';
import { Mutator } from '../support/mutants';

const SEED = Number(process.env.MUTANT_SEED ?? 1);
const COUNT = Number(process.env.MUTANT_COUNT ?? 1500);
const AWKWARD: unknown[] = [
  undefined, null, '', 'constructor', '__proto__', '(\ud800%', -1.5, true, [], {}, [null], [[]], [{}], { toString: null, name: [], length: 1 },
];
const RANDOM = fc.sample(fc.jsonValue({ maxDepth: 2 }), { seed: SEED, numRuns: 500 });

interface Scene {
  readonly objects: any[];
  readonly previous?: any[];
}

function* pathsOf(value: unknown, path: FieldPath = []): Generator<FieldPath> {
  if (path.length > 0) yield path;
  if (typeof value !== 'object' || value === null) return;
  for (const [key, child] of Object.entries(value)) yield* pathsOf(child, [...path, Array.isArray(value) ? Number(key) : key]);
}

function withValue(object: any, path: FieldPath, value: any): any {
  const copy = cloneJson(object);
  const parent: any = at(copy, ...path.slice(0, -1));
  setKey(parent, path.at(-1) as string, cloneJson(value));
  return JSON.parse(JSON.stringify(copy));
}

/** Runs the rules and effects with the odd objects as a create, on either side of an update, and as a delete. */
function failureOf(odd: any[], usual: any[], platform?: string): string | undefined {
  const documents = (manifests: any[]) => manifests.filter(isManifest).map(manifest => ({ manifest, scope: '' }));
  try {
    for (const [now, before] of [[odd, []], [odd, usual], [usual, odd], [[], odd]]) {
      planChanges(createRegistry(), documents(now), { previous: documents(before), cluster: { platform }, prune: true });
    }
    return undefined;
  } catch (error) {
    return (error as Error).stack!.split('\n').slice(0, 2).join('');
  }
}

/** The cases, and an object of each kind with every field, since the cases do not use them all. */
function scenesOf({ name, kinds }: FamilyRules, mutator: Mutator): Scene[] {
  const crds = readCrds().filter(({ spec }) => kinds.some(({ group, plural }) => group === spec.group && plural === spec.names.plural));
  return [...loadCases(`${name}/cases.yaml`), ...crds.map(crd => ({ objects: [mutator.objectOf(crd, 100)] }))];
}

/** Every place where a field occurs, grouped by field, so that a rare field gets as many turns as a common one. */
function sitesOf(scenes: Scene[]) {
  const sites = scenes
    .flatMap(({ objects, previous }) => previous ? [[objects, previous], [previous, objects]] : [[objects, objects]])
    .flatMap(([side, other]) => side.flatMap(object => [...pathsOf(object)].map(path => ({ side, other, object, path }))));
  return [...groupBy(sites, ({ object, path }) => `${object.kind} ${formatPath(path).replace(/\d+]/g, ']')}`)];
}

test.each(createRegistry().families.map(family => [family.name, family] as const))('no value in any field makes %s throw', (_, family) => {
  const mutator = new Mutator(SEED);
  const fields = sitesOf(scenesOf(family, mutator));
  const failures = new Map<string, string>();

  for (let turn = 0; turn < Math.max(COUNT, fields.length); turn++) {
    const [field, sites] = fields[turn % fields.length];
    const { side, other, object, path } = mutator.pick(sites);
    const value = mutator.pick(mutator.chance(80) ? AWKWARD : RANDOM);
    const odd = side.map(usual => usual === object ? withValue(object, path, value) : usual);
    const failure = failureOf(odd, other, mutator.chance(10) ? mutator.pick(family.platforms ?? [undefined]) : undefined);
    if (failure) failures.set(failure, `${field} = ${JSON.stringify(value)}`);
  }
  expect(fields.length).toBeGreaterThan(30);
  expect(failures).toEqual(new Map());
}, 600_000);
