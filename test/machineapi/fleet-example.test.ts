import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { formatFacts, readFacts } from '../../src/validation/facts-file';
import { runCli } from '../support/cli';
import { ROOT, synthExample } from '../support/examples';

const FLEET = join(ROOT, 'examples', 'fleet');
const FACTS = readdirSync(join(FLEET, 'facts')).map(file => `facts/${file}`);
const read = (file: string) => readFileSync(join(FLEET, file), 'utf8');

test('the example writes a file for each cluster, which its config file checks against that cluster\'s facts', () => {
  const { files } = synthExample('fleet');
  expect(files).toMatchSnapshot();

  const repository = Object.fromEntries([
    ...['cdk8s-platform.yaml', ...FACTS].map(file => [file, read(file)]),
    ...Object.entries(files).map(([file, text]) => [`dist/${file}`, text]),
  ]);
  expect(runCli(['validate', 'dist'], { files: repository })).toMatchObject({ status: 0, stdout: expect.stringContaining('0 errors, 0 warnings') });
  const misplaced = { ...repository, 'dist/dev-aws-copy.yaml': Object.entries(files).find(([file]) => file.includes('prod-aws'))![1] };
  expect(runCli(['validate', 'dist'], { files: misplaced })).toMatchObject({ status: 1, stdout: expect.stringContaining('[machineapi/cluster-id]') });
});

test.each(FACTS)('%s is as discover writes it', file => {
  expect(formatFacts(readFacts(join(FLEET, file)))).toBe(read(file));
});
