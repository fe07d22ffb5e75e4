import { AUTOSCALER_RULES } from './autoscaler-rules';
import { CONTROL_PLANE_RULES } from './control-plane-rules';
import { CRD_RULES } from './crd-rules';
import { applyDefaults } from './defaults';
import { EFFECTS } from './effects';
import { HEALTH_CHECK_RULES } from './health-check-rules';
import { KINDS } from './kinds';
import { MACHINE_RULES } from './machine-rules';
import { PLATFORMS } from './provider-kinds';
import { AWS_RULES } from './providers/aws';
import { AZURE_RULES } from './providers/azure';
import { GCP_RULES } from './providers/gcp';
import { NUTANIX_RULES } from './providers/nutanix';
import { POWERVS_RULES } from './providers/powervs';
import { VSPHERE_RULES } from './providers/vsphere';
import { VALUE_RULES } from './value/rules';
import { FamilyRules } from '../../validation/family';

export const machineapi: FamilyRules = {
  name: 'machineapi',
  kinds: KINDS,
  rules: [
    ...CRD_RULES,
    ...MACHINE_RULES,
    ...VALUE_RULES,
    ...AWS_RULES,
    ...AZURE_RULES,
    ...GCP_RULES,
    ...VSPHERE_RULES,
    ...NUTANIX_RULES,
    ...POWERVS_RULES,
    ...CONTROL_PLANE_RULES,
    ...HEALTH_CHECK_RULES,
    ...AUTOSCALER_RULES,
  ],
  effects: EFFECTS,
  platforms: PLATFORMS,
  applyDefaults,
};
