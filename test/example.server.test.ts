import { describeWithApiServer, isInstallable } from './support/api-server';
import { synthExample } from './support/examples';

describeWithApiServer('examples/platform', server => {
  test('is created with strict field validation, apart from Gardener\'s core kinds, which have no CRD', async () => {
    const created = await server.createAll(synthExample('platform').manifests.filter(isInstallable));
    expect([...new Set(created.map(object => object.kind))].sort()).toEqual([
      'ClusterAutoscaler', 'ClusterRole', 'ClusterWorkloadResourceMapping', 'Deployment', 'KubeControllerManager', 'MachineAutoscaler',
      'MachineHealthCheck', 'MachineSet', 'ServiceBinding', 'VSHNPostgreSQL',
    ]);
  });
});
