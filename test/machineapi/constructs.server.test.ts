import { PLATFORMS, everything } from './fixtures';
import { describeWithApiServer } from '../support/api-server';
import { synthExample } from '../support/examples';

describeWithApiServer('the API server', server => {
  test.each(Object.keys(PLATFORMS))('accepts every construct with its defaults on %s', async platform => {
    expect(await server.refusals(everything(platform))).toEqual([]);
  });

  test('accepts the example', async () => {
    expect(await server.refusals(synthExample('machineapi').manifests)).toEqual([]);
  });
});
