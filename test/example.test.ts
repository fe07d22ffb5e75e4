import { synthExample } from './support/examples';

test('examples/platform synthesizes what its snapshot holds', () => {
  expect(synthExample('platform').files).toMatchSnapshot();
});
