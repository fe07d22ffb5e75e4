import { cleanProject } from './project';
import { TARBALL, npmInstall, run } from '../../projenrc/packages/workspace';

const project = cleanProject('pulumi');

test('the Pulumi example compiles, and passes its tests on the runtime mocks', async () => {
  // The provider's install script downloads its plugin, which the mocks replace.
  await npmInstall(project, '--ignore-scripts', `cdk8s-platform@file:${TARBALL}`);
  expect(await run(project, 'npm', 'test')).toMatch(/^# pass 5$/m);
});
