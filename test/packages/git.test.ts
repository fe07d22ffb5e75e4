import { pathToFileURL } from 'node:url';
import { testInstall } from './install-suite';
import { ROOT, run } from '../../projenrc/packages/workspace';

describe('an install of the last commit from git', () => {
  testInstall(async () => `git+${pathToFileURL(ROOT)}#${(await run(ROOT, 'git', 'rev-parse', 'HEAD')).trim()}`);
});
