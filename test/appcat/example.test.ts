import { loadAll } from 'js-yaml';
import { synthExample } from '../support/examples';
import { findingsOf } from '../support/findings';

test('the example synthesizes its manifests, which draw no finding', () => {
  const { files } = synthExample('appcat');
  expect(files).toMatchSnapshot();
  expect(Object.values(files).flatMap(text => findingsOf(loadAll(text)))).toEqual([]);
});
