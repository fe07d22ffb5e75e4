export const MACHINE_WEBHOOK = 'openshift/machine-api-operator pkg/webhooks/machine_webhook.go';
export const MACHINE_SET_WEBHOOK = 'openshift/machine-api-operator pkg/webhooks/machineset_webhook.go';
export const MACHINE_SET_CONTROLLER = 'openshift/machine-api-operator pkg/controller/machineset/controller.go';
export const NODE_LINK_CONTROLLER = 'openshift/machine-api-operator pkg/controller/nodelink/nodelink_controller.go';
export const CONTROL_PLANE_WEBHOOK = 'openshift/cluster-control-plane-machine-set-operator pkg/webhooks/controlplanemachineset/webhooks.go';
export const AWS_CONTROLLER = 'openshift/machine-api-provider-aws pkg/actuators/machine/instances.go';
export const AZURE_CONTROLLER = 'openshift/machine-api-provider-azure pkg/cloud/azure/actuators/machine/reconciler.go';
export const GCP_CONTROLLER = 'openshift/machine-api-provider-gcp pkg/cloud/gcp/actuators/machine/reconciler.go';
