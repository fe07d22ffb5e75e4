import { machineAutoscaler, setWith } from './api/manifests';
import { PLATFORMS, everything } from './fixtures';
import { describeWithApiServer } from '../support/api-server';
import { synthExample } from '../support/examples';
import { convertManifests, runProgram } from '../support/programs';

describeWithApiServer('the API server', server => {
  test.each(Object.keys(PLATFORMS))('accepts every construct with its defaults on %s', async platform => {
    expect(await server.refusals(everything(platform))).toEqual([]);
  });

  test.each([[true, 15], [false, 1]])('leaves an adopted, autoscaled set, with set-last-applied %s, at %d machines', async (handOver, replicas) => {
    const [set, autoscaler] = [setWith({ replicas: 3 }), machineAutoscaler()];
    const kubectl = async (input: unknown, ...args: string[]) => expect(await server.kubectl([...args, '-f', '-'], input)).toMatchObject({ status: 0 });
    const path = await server.pathOf(set);
    await kubectl(set, 'apply');
    await server.request('PATCH', path, { spec: { replicas: 15 } });

    const [adopted] = runProgram(convertManifests([await server.get(set), autoscaler]).program);
    if (handOver) await kubectl(adopted, 'apply', 'set-last-applied', '--create-annotation');
    await kubectl(adopted, 'apply');
    expect((await server.get(set)).spec.replicas).toBe(replicas);
  });

  test('accepts the example', async () => {
    expect(await server.refusals(synthExample('machineapi').manifests)).toEqual([]);
  });
});
