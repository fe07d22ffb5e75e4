/** The only namespace that the Machine API's controllers watch. */
export const MACHINE_API_NAMESPACE = 'openshift-machine-api';

/** The fixed names of the two singletons. */
export const CONTROL_PLANE_MACHINE_SET_NAME = 'cluster';
export const CLUSTER_AUTOSCALER_NAME = 'default';

export const CLUSTER_LABEL = 'machine.openshift.io/cluster-api-cluster';
export const MACHINE_SET_LABEL = 'machine.openshift.io/cluster-api-machineset';
export const ROLE_LABEL = 'machine.openshift.io/cluster-api-machine-role';
export const TYPE_LABEL = 'machine.openshift.io/cluster-api-machine-type';
/** The value of the role and type labels on the control plane. */
export const MASTER_ROLE = 'master';
export const WORKER_ROLE = 'worker';

/** The label by which the Windows Machine Config Operator finds its machines, and its value. */
export const OS_LABEL = 'machine.openshift.io/os-id';
export const WINDOWS_OS = 'Windows';

export const NODE_ROLE_PREFIX = 'node-role.kubernetes.io/';
/** The node label by which the cluster autoscaler counts GPUs. */
export const ACCELERATOR_LABEL = 'cluster-api/accelerator';

/** What the autoscaler reads to scale a set up from zero. */
export const VCPU_ANNOTATION = 'machine.openshift.io/vCPU';
export const MEMORY_ANNOTATION = 'machine.openshift.io/memoryMb';
export const GPU_ANNOTATION = 'machine.openshift.io/GPU';

/** The limits of an autoscaled set. */
export const MIN_SIZE_ANNOTATION = 'machine.openshift.io/cluster-api-autoscaler-node-group-min-size';
export const MAX_SIZE_ANNOTATION = 'machine.openshift.io/cluster-api-autoscaler-node-group-max-size';

/** The ConfigMap that the autoscaler's Priority expander reads, and its key. */
export const PRIORITIES_CONFIG_MAP = 'cluster-autoscaler-priority-expander';
export const PRIORITIES_KEY = 'priorities';

/** Pauses a MachineHealthCheck. */
export const PAUSED_ANNOTATION = 'cluster.x-k8s.io/paused';

/** The machine type of a ControlPlaneMachineSet, which is also the key of its template. */
export const CONTROL_PLANE_MACHINE_TYPE = 'machines_v1beta1_machine_openshift_io';

export const WORKER_USER_DATA = 'worker-user-data';
export const MASTER_USER_DATA = 'master-user-data';
export const WINDOWS_USER_DATA = 'windows-user-data';
