// Fails if the compiled API breaks that of a git commit: the argument, or else the commit named in .api-baseline.
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run, runScript, runTool } from './workspace';

const BASELINE = '.api-baseline';

runScript(async folder => {
  const named = readFileSync(join(ROOT, BASELINE), 'utf8').replace(/#.*/g, '').trim();
  const revision = process.argv[2] ?? named;
  if (revision === '') throw new Error(`${BASELINE} names no commit; write the commit of the latest release into it`);

  const commit = await run(ROOT, 'git', 'rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`).then(hash => hash.trim(), () => {
    throw new Error(`${JSON.stringify(revision)} is no commit of this repository; in a shallow clone, fetch it first`);
  });
  await run(ROOT, 'git', 'archive', '--output', join(folder, 'source.tar'), commit);
  await run(folder, 'tar', '-xf', 'source.tar');
  // With one compiler and one set of peers on both sides, only this project's own changes show.
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  await runTool(folder, 'jsii');
  await runTool(ROOT, 'jsii-diff', folder, ROOT, '--error-on=all');
  console.log(`The API is compatible with that of ${commit}.`);
});
