import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { testExample } from './example-suite';
import { cleanProject, outputOf } from './project';
import { DIST, OLDEST_PEERS, PACKAGE, ROOT, run } from '../../projenrc/packages/workspace';
import { synthExample } from '../support/examples';

const WHEEL = join(DIST, 'python', `cdk8s_platform-${PACKAGE.version}-py3-none-any.whl`);

describe.each([
  ['oldest', OLDEST_PEERS.map(peer => peer.replace('@', '=='))],
  ['newest', []],
])('the wheel with the %s peers', (age, peers) => {
  const project = cleanProject('python');
  const pythonIn = (folder: string, ...args: string[]) => run(folder, join(project, '.venv', 'bin', 'python'), ...args);
  const python = (...args: string[]) => pythonIn(project, ...args);
  const command = (...args: string[]) => run(project, join(project, '.venv', 'bin', 'cdk8s-platform'), ...args);

  beforeAll(async () => {
    await run(project, 'python3', '-m', 'venv', '.venv');
    await python('-m', 'pip', 'install', '--no-compile', WHEEL, 'pytest', ...peers);
  });

  testExample(project, {
    main: () => python('main.py'),
    faulty: () => python('faulty.py'),
    tests: () => python('-m', 'pytest'),
    passed: /\b3 passed/,
  });

  test('its command checks and converts manifests, and passes on the exit code', async () => {
    await python('main.py');
    expect(JSON.parse(await command('validate', 'dist', '--format', 'json')).summary).toMatchObject({ errors: 0 });
    expect(await command('convert', join('dist', 'garden.k8s.yaml'))).toContain('new gardener.ControllerRegistration(');
    await expect(command('validate', 'absent.yaml')).rejects.toThrow('absent.yaml');
  });

  describe("a user's own construct and rule", () => {
    const custom = cleanProject('custom');
    const edited = (text: string, replacement: string) => {
      writeFileSync(join(custom, 'edited.py'), readFileSync(join(custom, 'main.py'), 'utf8').replace(text, replacement));
      return pythonIn(custom, 'edited.py');
    };

    test('write the same bytes as in TypeScript', async () => {
      await pythonIn(custom, 'main.py');
      expect(outputOf(custom)).toEqual(synthExample('custom').files);
    });

    test('stop the synth on a finding', async () => {
      await expect(edited('days(14)', 'days(1)')).rejects.toThrow(/\[shop\/Orders\] .* for only 86400 seconds; .*\[acme\/dead-letters-outlive\]/);
    });

    test('stop it on a value that the CRD forbids', async () => {
      await expect(edited('partitions=6', 'partitions=0')).rejects.toThrow(/spec.partitions: must be 1 or more, got 0; .*\[schema\/bounds\]/);
    });

    test('do not stop it on an exception in the rule', async () => {
      await expect(edited('name = context.value_at("spec.deadLetterQueue")', 'name = context.manifest["absent"]')).resolves.toBe('');
    });
  });

  // The type check is slow, so it runs with one set of peers. Each cluster gets another example, whose snapshot is from TypeScript.
  if (age === 'newest') {
    const parent = cleanProject();
    test.each([
      ['with facts', ['--cluster', join(ROOT, 'examples', 'fleet', 'facts', 'dev-aws.yaml')]],
      ['for a garden', ['--gardener=1.140']],
      ['for any cluster', []],
    ])('the app that init writes %s installs, synthesizes and passes its tests', async (name, flags) => {
      const app = join(parent, name);
      await command('init', app, '--language=python', '--wheel', WHEEL, ...flags);
      await pythonIn(app, '-m', 'pip', 'install', '--no-compile', '-r', 'requirements.txt');

      await pythonIn(app, 'main.py');
      expect(Object.values(outputOf(app))).toEqual([readFileSync(join(app, 'main.snap'), 'utf8')]);
      expect(await pythonIn(app, '-m', 'pytest')).toMatch(/\b2 passed/);
    });
  }

  // Modules load lazily, so the example would not notice a cycle or a clash of names in the others.
  test('every module can be imported', async () => {
    const script = 'import cdk8s_platform as p, pkgutil; print(*(__import__(m.name) and m.name for m in pkgutil.walk_packages(p.__path__, "cdk8s_platform.")))';
    expect((await python('-c', script)).split(/\s/)).toEqual(expect.arrayContaining(['cdk8s_platform.gardener', 'cdk8s_platform.l1.vshn']));
  });
});
