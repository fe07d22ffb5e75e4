import { describeWithApiServer } from './api-server';

const healthCheck = (spec: object) => ({
  apiVersion: 'machine.openshift.io/v1beta1', kind: 'MachineHealthCheck', metadata: { name: 'check', namespace: 'fresh' }, spec,
});

describeWithApiServer('the test server', server => {
  test('refuses an unknown field, and leaves out the kinds that have no CRD', async () => {
    const registration = { apiVersion: 'core.gardener.cloud/v1beta1', kind: 'ControllerRegistration', metadata: { name: 'acl' } };
    expect(await server.refusals([registration, healthCheck({}), healthCheck({ typo: 1 })])).toEqual([expect.stringContaining('spec.typo')]);
  });

  test('keeps an object and its status over a restart', async () => {
    await server.create(healthCheck({}));
    await server.setStatus(healthCheck({}), { expectedMachines: 3, currentHealthy: 2 });
    await server.restart();
    const { stdout } = await server.kubectl(['get', '-f', '-', '-o', 'jsonpath={.items[0].status.currentHealthy}'], healthCheck({}));
    expect(stdout).toBe('2');
  });
});
