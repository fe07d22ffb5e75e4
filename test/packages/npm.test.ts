import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { testExample } from './example-suite';
import { testInstall } from './install-suite';
import { cleanProject, outputOf } from './project';
import { FAMILIES } from '../../projenrc/lint';
import { OLDEST_PEERS, ROOT, TARBALL, npmInstall, run, runTool } from '../../projenrc/packages/workspace';

describe('an install of the tarball', () => {
  testInstall(() => TARBALL);
});

describe('the app that init of the tarball writes', () => {
  const [tools, parent] = [cleanProject(), cleanProject()];
  const app = join(parent, 'my app');
  const npm = (...args: string[]) => run(app, 'npm', ...args);
  const edit = (text: string, replacement: string) => writeFileSync(join(app, 'main.ts'), readFileSync(join(app, 'main.ts'), 'utf8').replace(text, replacement));

  test('installs, synthesizes, and fails its test on a change and on a wrong type', async () => {
    await npmInstall(tools, TARBALL);
    await run(parent, join(tools, 'node_modules', '.bin', 'cdk8s-platform'), 'init', 'my app', '--openshift=4.20');
    await npmInstall(app);

    await npm('run', 'synth');
    expect(Object.values(outputOf(app))).toEqual([readFileSync(join(app, 'main.snap'), 'utf8')]);
    expect(await npm('test')).toMatch(/pass 1$/m);

    edit("version: '17'", "version: '16'");
    await expect(npm('test')).rejects.toThrow('majorVersion: "16"');
    await npm('run', 'snapshot');
    expect(readFileSync(join(app, 'main.snap'), 'utf8')).toContain('majorVersion: "16"');

    edit("version: '16'", 'version: 16');
    await expect(npm('run', 'synth')).rejects.toThrow('TS2322');
  });
});

describe.each([
  ['oldest', OLDEST_PEERS],
  ['newest', []],
])('the tarball with the %s peers', (_, peers) => {
  const project = cleanProject('typescript');
  beforeAll(() => npmInstall(project, TARBALL, '@types/node@20', ...peers));

  testExample(project, {
    main: () => runTool(project, 'tsx', 'main.ts'),
    faulty: () => runTool(project, 'tsx', 'faulty.ts'),
    tests: () => runTool(project, 'tsx', '--test', '--test-reporter=tap', 'checks.test.ts'),
    passed: /^# pass 2$/m,
  });

  test('an L1 renders an int-or-string field', async () => {
    const script = `
      const { machine } = require('cdk8s-platform').l1;
      const spec = { maxUnhealthy: machine.MachineHealthCheckSpecMaxUnhealthy.fromString('40%') };
      console.log(new machine.MachineHealthCheck(require('cdk8s').Testing.chart(), 'Check', { spec }).toJson().spec.maxUnhealthy);`;
    expect(await run(project, 'node', '--eval', script)).toBe('40%\n');
  });

  test('the example and the declarations that it uses pass the type check', async () => {
    const options = ['--noEmit', '--strict', '--module', 'node16', '--target', 'es2022', '--types', 'node'];
    expect(await runTool(project, 'tsc', ...options, 'main.ts', 'faulty.ts', 'checks.test.ts')).toBe('');
  });
});

describe('the oldest peers', () => {
  const folder = cleanProject();

  // `npm test` runs the same on the newest. What is left out never calls a peer, or starts a process that would load the newest.
  test('pass the tests of the core and of every construct', async () => {
    // The current cdk8s-plus needs a newer cdk8s, so the tests that use it get a release of that time.
    await npmInstall(folder, '--legacy-peer-deps', 'cdk8s-plus-33@npm:cdk8s-plus-27@2.7.32', ...OLDEST_PEERS);
    const mapping = JSON.stringify({ '^(cdk8s|cdk8s-plus-33|constructs)$': join(folder, 'node_modules', '$1') });
    const files = `test/(core|synth|tools|${FAMILIES.join('|')})/(?!api/|.*(rules|effects|placement|convert|example|server|argument-check|config|discover))`;
    // This release of constructs takes minutes to add the 10,000 objects of a chain.
    const names = '^(?!.*(chain that is too deep|chain of 10,000))';

    const report = await runTool(ROOT, 'jest', '--ci', '--runInBand', '--json', `--moduleNameMapper=${mapping}`, `--testPathPatterns=${files}`, '-t', names);

    expect(JSON.parse(report).numPassedTests).toBeGreaterThan(400);
  });
});
