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
  ...MACHINE_RULES,
  ...VALUE_RULES,
  ...AWS_RULES,
  ...AZURE_RULES,
  ...GCP_RULES,
  ...VSPHERE_RULES,
  ...NUTANIX_RULES,
  ...POWERVS_RULES,
  ...OPENSTACK_RULES,
  ...CONTROL_PLANE_RULES,
  ...FACT_RULES,
  ...HEALTH_CHECK_RULES,
  ...AUTOSCALER_RULES,
];
