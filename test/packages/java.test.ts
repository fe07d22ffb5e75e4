import { join } from 'node:path';
import { testExample } from './example-suite';
import { cleanProject } from './project';
import { DIST, PACKAGE, run } from '../../projenrc/packages/workspace';

describe('the jar', () => {
  const project = cleanProject('java');
  const maven = (...args: string[]) => run(project, 'mvn', '--batch-mode', ...args);
  const artifact = join(DIST, 'java', `${PACKAGE.name}-${PACKAGE.version}`);

  beforeAll(() => maven('install:install-file', `-Dfile=${artifact}.jar`, `-DpomFile=${artifact}.pom`));

  testExample(project, {
    main: () => maven('compile', 'exec:java'),
    faulty: () => maven('compile', 'exec:java', '-Dexec.mainClass=example.Faulty'),
    tests: () => maven('test'),
    passed: /Tests run: 2, Failures: 0, Errors: 0, Skipped: 0/,
  });
});
