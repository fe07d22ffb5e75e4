import { synthExample } from '../support/examples';
import { findingsOf } from '../support/findings';

test('the example synthesizes its pools and control plane without a finding', () => {
  const { files, manifests } = synthExample('machineapi');
  expect(files).toMatchSnapshot();
  expect(findingsOf(manifests, { platform: 'aws' })).toEqual([]);
});
