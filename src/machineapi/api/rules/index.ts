/* eslint-disable @typescript-eslint/no-require-imports -- a run loads the rules of the providers that it meets */
import { AUTOSCALER_RULES } from './autoscaler';
import { CLUSTER_AUTOSCALER_RULES } from './cluster-autoscaler';
import { CONTROL_PLANE_RULES } from './control-plane';
import { CRD_RULES } from './crd';
import { FACT_RULES } from './facts';
import { HEALTH_CHECK_RULES } from './health-check';
import { INT32_RULES } from './int32';
import { MACHINE_RULES } from './machine';
import { MACHINE_NAME_RULES } from './machine-name';
import { SPREAD_RULES } from './spread';
import { VALUE_RULES } from './value';
import { Rule } from '../../../validation/rule';

/** The rules that are about one provider's value, by its platform. */
const PROVIDER_RULES: Record<string, () => readonly Rule[]> = {
  aws: () => [...require('./aws').AWS_RULES, ...require('./aws-launch').AWS_LAUNCH_RULES],
  azure: () => [...require('./azure').AZURE_RULES, ...require('./azure-launch').AZURE_LAUNCH_RULES],
  gcp: () => [...require('./gcp').GCP_RULES, ...require('./gcp-launch').GCP_LAUNCH_RULES],
  vsphere: () => require('./vsphere').VSPHERE_RULES,
  nutanix: () => require('./nutanix').NUTANIX_RULES,
  powervs: () => require('./powervs').POWERVS_RULES,
  openstack: () => require('./openstack').OPENSTACK_RULES,
};

/** With a platform, the rules of other providers are left out. */
export function rulesOf(platform?: string): Rule[] {
  return [
    ...CRD_RULES,
    ...INT32_RULES,
    ...MACHINE_RULES,
    ...MACHINE_NAME_RULES,
    ...VALUE_RULES,
    ...Object.entries(PROVIDER_RULES).flatMap(([own, load]) => (platform ?? own) === own ? load() : []),
    ...CONTROL_PLANE_RULES,
    ...SPREAD_RULES,
    ...FACT_RULES,
    ...HEALTH_CHECK_RULES,
    ...AUTOSCALER_RULES,
    ...CLUSTER_AUTOSCALER_RULES,
  ];
}
