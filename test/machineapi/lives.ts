// Model-labelled from the controllers of machine-api-operator and cluster-control-plane-machine-set-operator.
import { controlPlane, healthCheck, machine, machineSet, patched } from './api/manifests';
import { Life, stamped } from '../support/normal-life';

const NOT_CREATED = stamped('InstanceExists=False:InstanceNotCreated', 'Drainable=True', 'Terminable=True');
const EXISTS = stamped('InstanceExists=True', 'Drainable=True', 'Terminable=True');
const CREATED = { conditions: stamped('MachineCreation=True:MachineCreationSucceeded') };

const machineLife: Life = {
  name: 'a Machine',
  manifest: machine(),
  stages: [
    { what: 'is new' },
    { what: 'has no instance', status: { phase: 'Provisioning', conditions: NOT_CREATED } },
    { what: 'has asked for one', status: { phase: 'Provisioning', conditions: NOT_CREATED, providerStatus: CREATED } },
    { what: 'boots', status: { phase: 'Provisioned', conditions: EXISTS, providerStatus: CREATED } },
    { what: 'has a node', health: 'healthy', status: { phase: 'Running', conditions: EXISTS, providerStatus: CREATED } },
    {
      what: 'gets a hook',
      health: 'healthy',
      edit: { spec: { lifecycleHooks: { preDrain: [{ name: 'backup', owner: 'backup' }] } } },
      status: { phase: 'Running', conditions: stamped('InstanceExists=True', 'Drainable=False:HookPresent'), providerStatus: CREATED },
    },
  ],
};

/** The controller leaves out a counter that is zero, except `replicas`. */
function counts(observedGeneration: number, replicas: number, ready?: number, available?: number) {
  return { observedGeneration, replicas, readyReplicas: ready, availableReplicas: available };
}

const setLife: Life = {
  name: 'a MachineSet',
  manifest: machineSet(undefined, { spec: { replicas: 2, minReadySeconds: 60 } }),
  stages: [
    { what: 'is new' },
    { what: 'boots', status: counts(1, 2) },
    { what: 'waits out minReadySeconds', status: counts(1, 2, 2) },
    { what: 'is up', health: 'healthy', status: counts(1, 2, 2, 2) },
    { what: 'is scaled up', edit: { spec: { replicas: 3 } } },
    { what: 'grows', status: counts(2, 3, 2, 2) },
    { what: 'has grown', health: 'healthy', status: counts(2, 3, 3, 3) },
    { what: 'reboots a node for an upgrade, or replaces a machine', status: counts(2, 3, 2, 2) },
    { what: 'is scaled to zero', edit: { spec: { replicas: 0 } }, status: counts(3, 3, 3, 3) },
    { what: 'is empty', health: 'healthy', status: counts(3, 0) },
  ],
};

function coverage(currentHealthy: number, expectedMachines: number) {
  const allowed = Math.floor(expectedMachines * 0.4) - (expectedMachines - currentHealthy);
  const conditions = stamped(allowed < 0 ? 'RemediationAllowed=False:TooManyUnhealthy' : 'RemediationAllowed=True');
  return { currentHealthy, expectedMachines, remediationsAllowed: Math.max(allowed, 0), conditions };
}

const pause = (value: string | null) => ({ metadata: { annotations: { 'cluster.x-k8s.io/paused': value } } });

const checkLife: Life = {
  name: 'a MachineHealthCheck',
  manifest: patched(healthCheck(), { spec: { maxUnhealthy: '40%' } }),
  stages: [
    { what: 'is new' },
    { what: 'covers a pool that boots', status: coverage(0, 3) },
    { what: 'waits for the last node', status: coverage(2, 3) },
    { what: 'covers a pool that is up', health: 'healthy', status: coverage(3, 3) },
    { what: 'covers a pool that doubles', status: coverage(3, 6) },
    { what: 'covers machines that drain', status: coverage(2, 6) },
    { what: 'is paused for an upgrade', health: 'suspended', edit: pause('') },
    { what: 'resumes', health: 'healthy', edit: pause(null), status: coverage(2, 2) },
  ],
};

function plane(observedGeneration: number, [replicas, readyReplicas, updatedReplicas]: number[], progressing: string, degraded = 'False') {
  const conditions = stamped('Error=False', 'Available=True:AllReplicasAvailable', `Degraded=${degraded}`, `Progressing=${progressing}`);
  return { observedGeneration, replicas, readyReplicas, updatedReplicas, conditions };
}

const [OUTDATED, UPDATED] = ['True:NeedsUpdateReplicas', 'False:AllReplicasUpdated'];
const resized = (instanceType: string) => ({ machines_v1beta1_machine_openshift_io: { spec: { providerSpec: { value: { instanceType } } } } });

const controlPlaneLife: Life = {
  name: 'a ControlPlaneMachineSet',
  manifest: controlPlane(),
  stages: [
    { what: 'is inactive', health: 'suspended', status: plane(1, [3, 3, 3], UPDATED) },
    { what: 'is activated', edit: { spec: { state: 'Active' } } },
    { what: 'is active', health: 'healthy', status: plane(2, [3, 3, 3], UPDATED) },
    { what: 'gets a new instance type', edit: { spec: { template: resized('m6i.4xlarge') } }, status: plane(3, [3, 3, 0], OUTDATED) },
    { what: 'boots a successor', status: plane(3, [4, 3, 0], OUTDATED) },
    { what: 'sees a node that is not linked yet', status: plane(3, [4, 3, 0], 'False:OperatorDegraded', 'True:UnmanagedNodes') },
    { what: 'removes the last old machine', status: plane(3, [4, 4, 3], 'True:ExcessReplicas') },
    { what: 'has rolled', health: 'healthy', status: plane(3, [3, 3, 3], UPDATED) },
    {
      what: 'waits for a deletion',
      health: 'suspended',
      edit: { spec: { strategy: { type: 'OnDelete' }, template: resized('m6i.8xlarge') } },
      status: plane(4, [3, 3, 0], OUTDATED),
    },
    { what: 'replaces a deleted machine', status: plane(4, [4, 3, 2], OUTDATED) },
    { what: 'has rolled again', health: 'healthy', status: plane(4, [3, 3, 3], UPDATED) },
  ],
};

export const MACHINE_LIVES = [machineLife, setLife, checkLife, controlPlaneLife];
