import { compileCel, compileLua } from './evaluators';
import { conditions, object } from './objects';
import { RANDOM_KINDS, randomObjects } from './random-objects';
import { ArgoCd, Flux, Health, HealthCheckOptions, HealthStatus } from '../../src';
import { createHealthRegistry } from '../../src/catalog';
import { toCel } from '../../src/health/cel';
import { stepsOf } from '../../src/health/check';
import { toLua } from '../../src/health/lua';
import { annotation, is } from '../../src/health/predicate';
import { holds } from '../../src/health/reader';
import { groupKindOf } from '../../src/manifest/kind';
import { loadCases } from '../support/cases';

const CASES = loadCases('health/cases.yaml');
const capitalised = (word: string) => word[0].toUpperCase() + word.slice(1);

function formsOf(kind: string, options: HealthCheckOptions = {}) {
  const flux = Flux.healthCheckExprs(options).find(entry => entry.kind === kind)!;
  return {
    lua: compileLua(ArgoCd.resourceHealthChecks(options).find(entry => entry.kind === kind)!.check),
    current: compileCel(flux.current),
    failed: compileCel(flux.failed),
  };
}

function expectAgreement({ lua, current, failed }: ReturnType<typeof formsOf>, manifest: any, health: string = Health.of(manifest).health) {
  expect({ manifest, ...lua(manifest) }).toEqual({ manifest, status: capitalised(health), message: Health.of(manifest).message });

  let answers;
  try {
    answers = { current: current(manifest), failed: failed(manifest) };
  } catch (error) {
    // CEL cannot ask whether a variable exists. Flux keeps polling on the error.
    if (manifest.status === undefined && /status/.test(String(error))) return;
    throw error;
  }
  expect({ manifest, ...answers }).toEqual({ manifest, current: health === 'healthy', failed: health === 'degraded' });
}

describe('health cases', () => {
  test.each(CASES.map(entry => [entry.id, entry.why, entry]))('%s: %s', (_id, _why, { object: manifest, expect: expected }) => {
    expect(Health.of(manifest).health).toBe(expected);
    if (Health.hasCheck(manifest)) expectAgreement(formsOf(manifest.kind), manifest);
  });
});

describe.each(RANDOM_KINDS)('random statuses of %s', kind => {
  const objects = randomObjects(kind, 300);

  test('reach every line of the list', () => {
    const steps = stepsOf(createHealthRegistry().checkFor(groupKindOf(objects[0]))!);
    const reached = new Set(objects.map(manifest => steps.findIndex(({ when }) => !when || holds(when, manifest))));
    expect([...steps.keys()].filter(index => !reached.has(index))).toEqual([]);
  });

  test('get the same verdict from the reader, the Lua and the CEL', () => {
    const forms = formsOf(kind);
    for (const manifest of objects) expectAgreement(forms, manifest);
  });

  test('pass when suspended, if asked, and are otherwise unchanged', () => {
    const forms = formsOf(kind, { suspendedIsHealthy: true });
    for (const manifest of objects.slice(0, 80)) expectAgreement(forms, manifest, Health.of(manifest).health.replace('suspended', 'healthy'));
  });

  test('get the same verdict in any order of conditions, unless those are a log', () => {
    const differing = objects.filter(({ status }) => status).filter(manifest => {
      const reversed = { ...manifest, status: { ...manifest.status, conditions: [...manifest.status.conditions].reverse() } };
      return Health.of(reversed).health !== Health.of(manifest).health;
    });
    expect(differing.length > 0).toBe(kind === 'KubeletConfig');
  });
});

describe('the Lua', () => {
  test('runs where there is no string or math library', () => {
    expect(compileLua('return {status = type(string), message = type(math)}')({})).toEqual({ status: 'nil', message: 'nil' });
  });

  test.each(RANDOM_KINDS)('agrees with the reader on a %s whose fields have the wrong types', kind => {
    const { lua } = formsOf(kind);
    for (const junk of [null, 'text', 7, true, [], {}, [null, 'text', { type: 1, status: true }, { type: 'Ready', status: 'False', reason: 1, codes: [1] }]]) {
      const status = { conditions: junk, phase: junk, nodeStatuses: junk, providerStatus: junk, replicas: junk, observedGeneration: 2 };
      for (const manifest of [object(kind, { spec: junk, status: junk }), object(kind, { spec: { state: 'Active' }, status })]) {
        const { health, message } = Health.of(manifest);
        expect(lua(manifest)).toEqual({ status: capitalised(health), message });
      }
    }
  });

  test('searches the first 1,024 bytes of a message', () => {
    const phrase = 'not yet successfully reconciled';
    const statusAt = (length: number) => formsOf('Extension')
      .lua(object('Extension', { status: { conditions: conditions(`Installed=False:ReconcileFailed:${phrase.padStart(length, 'x')}${'y'.repeat(30_000)}`) } })).status;
    expect([statusAt(1024), statusAt(1025)]).toEqual(['Progressing', 'Degraded']);
  });
});

test('quotes, escapes and other scripts stay text in the Lua and the CEL', () => {
  const odd = 'a"b\'c\\1\n]]é😀';
  const steps = [{ when: is(annotation(odd), odd), health: HealthStatus.DEGRADED, says: [odd] }, { health: HealthStatus.HEALTHY }];
  const manifest = { metadata: { annotations: { [odd]: odd } } };
  expect(compileLua(toLua(steps, health => health))(manifest)).toEqual({ status: 'Degraded', message: odd });
  expect(compileCel(toCel(steps, health => health))(manifest)).toBe('degraded');
});
