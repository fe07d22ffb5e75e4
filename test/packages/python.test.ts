import { join } from 'node:path';
import { testExample } from './example-suite';
import { cleanProject } from './project';
import { DIST, OLDEST_PEERS, PACKAGE, run } from '../../projenrc/packages/workspace';

describe.each([
  ['oldest', OLDEST_PEERS.map(peer => peer.replace('@', '=='))],
  ['newest', []],
])('the wheel with the %s peers', (_, peers) => {
  const project = cleanProject('python');
  const python = (...args: string[]) => run(project, join(project, '.venv', 'bin', 'python'), ...args);

  beforeAll(async () => {
    await run(project, 'python3', '-m', 'venv', '.venv');
    await python('-m', 'pip', 'install', '--no-compile', join(DIST, 'python', `cdk8s_platform-${PACKAGE.version}-py3-none-any.whl`), 'pytest', ...peers);
  });

  testExample(project, {
    main: () => python('main.py'),
    faulty: () => python('faulty.py'),
    tests: () => python('-m', 'pytest'),
    passed: /\b3 passed/,
  });

  test('its command checks and converts manifests, and passes on the exit code', async () => {
    const command = (...args: string[]) => run(project, join(project, '.venv', 'bin', 'cdk8s-platform'), ...args);
    await python('main.py');
    expect(JSON.parse(await command('validate', 'dist', '--format', 'json')).summary).toMatchObject({ errors: 0 });
    expect(await command('convert', join('dist', 'garden.k8s.yaml'))).toContain('new gardener.ControllerRegistration(');
    await expect(command('validate', 'absent.yaml')).rejects.toThrow('absent.yaml');
  });

  // Modules load lazily, so the example would not notice a cycle or a clash of names in the others.
  test('every module can be imported', async () => {
    const script = 'import cdk8s_platform as p, pkgutil; print(*(__import__(m.name) and m.name for m in pkgutil.walk_packages(p.__path__, "cdk8s_platform.")))';
    expect((await python('-c', script)).split(/\s/)).toEqual(expect.arrayContaining(['cdk8s_platform.gardener', 'cdk8s_platform.l1.vshn']));
  });
});
