import { join } from 'node:path';
import { testExample } from './example-suite';
import { testInstall } from './install-suite';
import { cleanProject } from './project';
import { FAMILIES } from '../../projenrc/lint';
import { OLDEST_PEERS, ROOT, TARBALL, npmInstall, run, runTool } from '../../projenrc/packages/workspace';

describe('an install of the tarball', () => {
  testInstall(() => TARBALL);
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
