import { CLUSTER_AUTOSCALER_RULES } from './cluster-autoscaler';
import { SPREAD_RULES } from './spread';
import { MACHINE_NAME_RULES } from './machine-name';
import { INT32_RULES } from './int32';
import { GCP_LAUNCH_RULES } from './gcp-launch';
import { AZURE_LAUNCH_RULES } from './azure-launch';
import { AWS_LAUNCH_RULES } from './aws-launch';
import { AUTOSCALER_RULES } from './autoscaler';
import { AWS_RULES } from './aws';
import { AZURE_RULES } from './azure';
import { CONTROL_PLANE_RULES } from './control-plane';
import { CRD_RULES } from './crd';
import { FACT_RULES } from './facts';
import { GCP_RULES } from './gcp';
import { HEALTH_CHECK_RULES } from './health-check';
import { MACHINE_RULES } from './machine';
import { NUTANIX_RULES } from './nutanix';
import { OPENSTACK_RULES } from './openstack';
import { POWERVS_RULES } from './powervs';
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
