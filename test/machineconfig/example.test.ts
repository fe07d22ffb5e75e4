import { synthExample } from '../support/examples';
import { findingsOf } from '../support/findings';
import { convertManifests, runProgram } from '../support/programs';

test('the example synthesizes its manifests, which draw no finding and convert back to props alone', () => {
  const { files, manifests } = synthExample('machineconfig');
  expect(files).toMatchSnapshot();
  expect(findingsOf(manifests, { openshift: '4.20' })).toEqual([]);

  const own = manifests.filter(({ apiVersion }) => !apiVersion.startsWith('machine.'));
  const { objects, program } = convertManifests(own);
  expect(objects).toMatchObject(own.map(() => ({ isL2: true, mended: false })));
  expect(program).not.toContain('data:');
  expect(new Set(runProgram(program))).toEqual(new Set(own));
});
