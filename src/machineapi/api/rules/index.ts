import { AUTOSCALER_RULES } from './autoscaler';
import { AWS_RULES } from './aws';
import { AWS_LAUNCH_RULES } from './aws-launch';
import { AZURE_RULES } from './azure';
import { AZURE_LAUNCH_RULES } from './azure-launch';
import { CLUSTER_AUTOSCALER_RULES } from './cluster-autoscaler';
import { CONTROL_PLANE_RULES } from './control-plane';
import { CRD_RULES } from './crd';
import { FACT_RULES } from './facts';
import { GCP_RULES } from './gcp';
import { GCP_LAUNCH_RULES } from './gcp-launch';
import { HEALTH_CHECK_RULES } from './health-check';
import { INT32_RULES } from './int32';
import { MACHINE_RULES } from './machine';
import { MACHINE_NAME_RULES } from './machine-name';
import { NUTANIX_RULES } from './nutanix';
import { OPENSTACK_RULES } from './openstack';
import { POWERVS_RULES } from './powervs';
import { SPREAD_RULES } from './spread';
import { VALUE_RULES } from './value';
import { VSPHERE_RULES } from './vsphere';
import { Rule } from '../../../validation/rule';

export const RULES: readonly Rule[] = [
  ...CRD_RULES,
  ...INT32_RULES,
  ...MACHINE_RULES,
  ...MACHINE_NAME_RULES,
  ...VALUE_RULES,
  ...AWS_RULES,
  ...AWS_LAUNCH_RULES,
  ...AZURE_RULES,
  ...AZURE_LAUNCH_RULES,
  ...GCP_RULES,
  ...GCP_LAUNCH_RULES,
  ...VSPHERE_RULES,
  ...NUTANIX_RULES,
  ...POWERVS_RULES,
  ...OPENSTACK_RULES,
  ...CONTROL_PLANE_RULES,
  ...SPREAD_RULES,
  ...FACT_RULES,
  ...HEALTH_CHECK_RULES,
  ...AUTOSCALER_RULES,
  ...CLUSTER_AUTOSCALER_RULES,
];
