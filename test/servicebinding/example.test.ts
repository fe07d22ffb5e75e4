import { synthExample } from '../support/examples';
import { findingsOf } from '../support/findings';

test('the example gives the same files, and they draw no finding', () => {
  const { files, manifests } = synthExample('servicebinding');
  expect(files).toMatchSnapshot();
  expect(findingsOf(manifests)).toEqual([]);
}, 60_000);
