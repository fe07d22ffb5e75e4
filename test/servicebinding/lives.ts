// Model-labelled from controllers/servicebinding_controller.go of servicebinding/runtime 1.1.0.
import { binding } from './fixtures';
import { Life, stamped } from '../support/normal-life';

const RESOLVED = 'True:ResolvedBindingSecret';
const INITIALIZING = 'Unknown:Initializing';
const PROJECTED = 'True:WorkloadProjected';

/** Ready repeats the first of the two other conditions that is not True. */
function status(observedGeneration: number, service: string, workload: string) {
  const ready = [service, workload].find(state => !state.startsWith('True')) ?? 'True:ServiceBound';
  return { observedGeneration, conditions: stamped(`Ready=${ready}`, `ServiceAvailable=${service}`, `WorkloadProjected=${workload}`) };
}

export const BINDING_LIVES: Life[] = [{
  name: 'a binding to a provisioned service',
  manifest: binding({ service: { apiVersion: 'rabbitmq.com/v1beta1', kind: 'RabbitmqCluster', name: 'bus' } }),
  stages: [
    { what: 'is new' },
    { what: 'waits for its service', status: status(1, 'Unknown:ServiceNotFound', 'Unknown:WorkloadNotFound') },
    { what: 'waits for the service\'s Secret', status: status(1, 'Unknown:ServiceMissingBinding', 'Unknown:WorkloadNotFound') },
    { what: 'has found the Secret', status: status(1, RESOLVED, INITIALIZING) },
    { what: 'waits for its workload', status: status(1, RESOLVED, 'Unknown:WorkloadNotFound') },
    { what: 'is projected', health: 'healthy', status: status(1, RESOLVED, PROJECTED) },
    { what: 'gets another service', edit: { spec: { service: { name: 'other' } } } },
    { what: 'has found the other Secret', status: status(2, RESOLVED, INITIALIZING) },
    { what: 'is projected again', health: 'healthy', status: status(2, RESOLVED, PROJECTED) },
  ],
}];
