import { join } from 'node:path';
import { testExample } from './example-suite';
import { cleanProject } from './project';
import { useLocalCdk8s } from '../../projenrc/packages/bindings';
import { DIST, OLDEST_PEERS, npmInstall, run } from '../../projenrc/packages/workspace';

describe('the Go module', () => {
  const project = cleanProject('go');
  const peers = cleanProject();
  const go = (...args: string[]) => run(project, 'go', ...args);

  beforeAll(async () => {
    await npmInstall(peers, ...OLDEST_PEERS);
    await go('mod', 'edit', `-replace=example.org/cdk8s-platform-go/cdk8splatform=${join(DIST, 'go', 'cdk8splatform')}`);
    await useLocalCdk8s(project, peers);
  });

  testExample(project, {
    main: () => go('run', '.'),
    faulty: () => go('run', './faulty'),
    tests: () => go('test', '-v', '-count=1', '.'),
    passed: /(--- PASS.*){2}/s,
  });

  test('the example is formatted as gofmt would', async () => {
    expect(await run(project, 'gofmt', '-l', '.')).toBe('');
  });
});
