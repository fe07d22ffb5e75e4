import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cleanProject } from './project';
import { DIST, PACKAGE, TARBALL, npmInstall, run } from '../../projenrc/packages/workspace';

describe('the TypeScript example', () => {
  const project = cleanProject('pulumi');
  // The provider's install script downloads its plugin, which the mocks replace.
  beforeAll(() => npmInstall(project, '--ignore-scripts', `cdk8s-platform@file:${TARBALL}`));

  test('compiles, and passes its tests on the runtime mocks', async () => {
    expect(await run(project, 'npm', 'test')).toMatch(/^# pass 3$/m);
  });

  test('compiles with the module resolution of Pulumi\'s templates', async () => {
    expect(await run(project, 'npx', 'tsc', '--noEmit', '--esModuleInterop', '--module', 'commonjs', '--moduleResolution', 'node10')).toBe('');
  });
});

describe('the Python example', () => {
  const project = cleanProject('pulumi-python');
  const python = (...args: string[]) => run(project, join(project, '.venv', 'bin', 'python'), '-m', ...args);

  test('passes its tests on the runtime mocks', async () => {
    await run(project, 'python3', '-m', 'venv', '.venv');
    await python('pip', 'install', '--no-compile', '-r', 'requirements.txt', join(DIST, 'python', `cdk8s_platform-${PACKAGE.version}-py3-none-any.whl`), 'pytest');
    expect(await python('pytest')).toMatch(/\b3 passed/);
  });
});

describe('a project without Pulumi', () => {
  const project = cleanProject();

  test('does not get it, and can use every export', async () => {
    await npmInstall(project, '--ignore-scripts', TARBALL);
    const script = 'const all = { ...require("cdk8s-platform") }; all.Pulumi.resources(new all.App()).length';

    expect(existsSync(join(project, 'node_modules', '@pulumi'))).toBe(false);
    expect(await run(project, 'node', '--print', script)).toBe('0\n');
  });
});
