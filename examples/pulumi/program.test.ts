import assert from 'node:assert/strict';
import { before, describe, mock, test } from 'node:test';
import * as pulumi from '@pulumi/pulumi';

interface Registration {
  readonly type: string;
  readonly name: string;
  readonly inputs: any;
  readonly dependsOn: string[];
}

/** Runs a program on Pulumi's mocks, and returns the Kubernetes objects that it registers. */
async function registrationsOf(program: () => Promise<unknown>): Promise<Registration[]> {
  const seen: pulumi.runtime.MockResourceArgs[] = [];
  await pulumi.runtime.setMocks({
    newResource(args) {
      seen.push(args);
      const isStack = args.type === 'pulumi:pulumi:StackReference';
      return { id: args.name, state: isStack ? { outputs: { infrastructureId: 'prod-x7k2p', kubeconfig: '{}' } } : args.inputs };
    },
    call: args => args.inputs,
  }, 'platform', 'prod', false, 'example');
  pulumi.runtime.setAllConfig({ 'platform:clusterStack': 'example/cluster/prod', 'platform:gardenContext': 'garden' });
  // The mocks are not told a resource's dependencies, but the monitor in front of them is.
  const requests = mock.method(pulumi.runtime.getMonitor()!, 'registerResource').mock;

  await program();
  await pulumi.runtime.disconnect();

  return seen.filter(({ type }) => type.startsWith('kubernetes:')).map(({ type, name, inputs }) => {
    const request = requests.calls.map(call => call.arguments[0]!).find(candidate => candidate.getName() === name)!;
    return { type, name, inputs, dependsOn: request.getDependenciesList().map(urn => urn.split('::').at(-1)!) };
  }).sort((a, b) => a.name < b.name ? -1 : 1);
}

void describe('the program', () => {
  let resources: Registration[];
  const ofKind = (kind: string) => resources.filter(({ inputs }) => inputs.kind === kind);
  before(async () => {
    resources = await registrationsOf(async () => {
      const { aclInstallation, clusterObjects } = await import('./index.js');
      await new Promise(resolve => pulumi.all([aclInstallation, clusterObjects]).apply(resolve));
    });
  });

  void test('registers one resource per object, with its type token and waitFor', () => {
    const installed = '["condition=Valid","condition=Installed","condition=Healthy","condition=Progressing=False"]';
    const rolledOut = '["condition=StaticPodsAvailable","condition=NodeInstallerProgressing=False","condition=NodeInstallerDegraded=False"]';
    assert.deepEqual(resources.map(({ type, inputs }) => [type, inputs.metadata.annotations?.['pulumi.com/waitFor']]), [
      ['kubernetes:core.gardener.cloud/v1:ControllerDeployment', undefined],
      ['kubernetes:core.gardener.cloud/v1beta1:ControllerInstallation', installed],
      ['kubernetes:core.gardener.cloud/v1beta1:ControllerRegistration', undefined],
      ['kubernetes:operator.openshift.io/v1:KubeControllerManagerPatch', rolledOut],
      ['kubernetes:machine.openshift.io/v1beta1:MachineHealthCheck', 'condition=RemediationAllowed'],
      ['kubernetes:machine.openshift.io/v1beta1:MachineSet', 'jsonpath={.status.availableReplicas}=2'],
      ['kubernetes:machine.openshift.io/v1beta1:MachineSet', 'jsonpath={.status.availableReplicas}=2'],
    ]);
  });

  void test('makes the registration depend on its deployment', () => {
    assert.deepEqual(ofKind('ControllerRegistration')[0].dependsOn, [ofKind('ControllerDeployment')[0].name]);
    assert.deepEqual(ofKind('ControllerDeployment')[0].dependsOn, []);
  });

  void test('takes the infrastructure id from an Output to the MachineSets', () => {
    const sets = ofKind('MachineSet').map(({ inputs }) => inputs);
    assert.deepEqual(sets.map(set => set.metadata.name), ['prod-x7k2p-workers-eu-west-1a', 'prod-x7k2p-workers-eu-west-1b']);
    assert.equal(sets[0].spec.selector.matchLabels['machine.openshift.io/cluster-api-cluster'], 'prod-x7k2p');
  });
});
