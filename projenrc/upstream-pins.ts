import { PINS } from './schemas/sources';

/** For each upstream repository, the commit or tag that the rules follow. Those that schemas come from are pinned with the schemas. */
export const RULE_PINS: Record<string, string> = {
  ...Object.fromEntries(Object.values(PINS).map(({ repository, ref }) => [repository, ref])),

  // Kubernetes 1.34.3, and the YAML library of its kubectl.
  'kubernetes/apiextensions-apiserver': 'v0.34.3',
  'kubernetes/apimachinery': 'v0.34.3',
  'kubernetes/kubectl': 'v0.34.3',
  'kubernetes/kubernetes': 'v1.34.3',
  'kubernetes-sigs/yaml': 'v1.6.0',

  // On the branch release-4.22.
  'openshift/cluster-control-plane-machine-set-operator': 'b2e26b937e7f6dab36b63ace9c8453ba9654011c',
  'openshift/cluster-kube-apiserver-operator': '9c413cd4dc8c3876cc40ee85c207bf9b143f106f',
  'openshift/cluster-kube-controller-manager-operator': '95150ed5dbf11370b4a06e6959c77efa13768561',
  'openshift/machine-api-operator': '78c5104d9a69072749f4ddf681926bcc404ef271',
  'openshift/machine-api-provider-aws': '1a0ccbcfc0a7dc06f3a494f0e2b78aa0a0256b9c',
  'openshift/machine-api-provider-azure': 'bad7e9447fa66002e5ec7b0b7952545e7e8a6c9f',
  'openshift/machine-api-provider-gcp': '0073bd1187c07febc963fc67f0df67cd33c8f218',
  'openshift/machine-api-provider-openstack': '8a8c354b99ce83e3c05a91358aadec09944c2fce',
  'openshift/machine-api-provider-powervs': 'bc7c3eecb22547fcb20ed36a6f36fccd3fe8ac3b',
  'openshift/windows-machine-config-operator': '1f721cdc69a5520d7da52ad2e86208ef09b85353',
  'openshift/machine-config-operator': '9027c94cde45f82a2421b49fca261e9e20ce6310',
  // The branch itself, since the commit that was read is not recorded.
  'openshift/kubernetes': 'release-4.22',
  // The commit that the controller manager's operator vendors.
  'openshift/library-go': 'c57da2bf57206193fc88724e436930b98cfafb61',

  // The release that AppCat's installer deploys.
  'crossplane/crossplane': 'v1.20.1',
  'argoproj/argo-rollouts': 'v1.9.1',
  'knative/serving': 'knative-v1.23.0',
  'servicebinding/spec': 'v1.1.0',
};
