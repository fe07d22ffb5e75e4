import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ZONE, exists, machineSet, namespace, operator, postgreSql } from './objects';
import { describeWithPulumi } from './stack';
import { DIST, PACKAGE, ROOT, run } from '../../projenrc/packages/workspace';

describeWithPulumi('the Python example', (server, newStack) => {
  test('deploys, hides a chart with a secret input, stops a lower PostgreSQL version, and leaves the singleton', async () => {
    await server.create(namespace('openshift-machine-api'));
    await server.create({ ...operator('Etcd'), spec: { managementState: 'Managed' } });
    const stack = await newStack('platform');
    cpSync(join(ROOT, 'examples', 'pulumi-python'), stack.project, { recursive: true, filter: path => !path.endsWith('.venv') });
    await run(stack.project, 'python3', '-m', 'venv', '.venv');
    await run(stack.project, '.venv/bin/pip', 'install', '-r', 'requirements.txt', join(DIST, 'python', `cdk8s_platform-${PACKAGE.version}-py3-none-any.whl`));
    await stack.pulumi('config', 'set', 'infrastructureId', 'prod');
    const main = join(stack.project, '__main__.py');
    const edit = (from: string, to: string) => writeFileSync(main, readFileSync(main, 'utf8').replace(from, to));

    expect((await stack.up()).steps).toHaveLength(3);
    expect(await stack.outputs()).toEqual({ database: 'db' });
    edit('"shop", shop_chart)', '"shop", lambda token: shop_chart(), {"token": pulumi.Output.secret("open-sesame")})');
    expect((await stack.up()).steps).toEqual([]);
    expect(stack.state).not.toMatch(/open-sesame|majorVersion/);

    edit('replicas=2', 'replicas=1');
    expect(await stack.preview()).toMatchObject({ ok: true, log: expect.stringContaining('[machineapi/scaled-down]') });
    edit('version="17"', 'version="16"');
    expect(await stack.preview()).toMatchObject({ ok: false, log: expect.stringContaining('[appcat/pg-no-downgrade]') });

    await stack.destroy();
    const objects = [operator('Etcd'), machineSet(`prod-workers-${ZONE}`), postgreSql('db')];
    expect(await Promise.all(objects.map(object => exists(server, object)))).toEqual([true, false, false]);
  });
});
