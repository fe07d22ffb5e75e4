import { AUTOSCALER_RULES } from './rules/autoscaler';
import { CONTROL_PLANE_RULES } from './rules/control-plane';
import { CRD_RULES } from './rules/crd';
import { applyDefaults } from './defaults';
import { EFFECTS } from './effects';
import { HEALTH_CHECK_RULES } from './rules/health-check';
import { KINDS } from './kinds';
import { MACHINE_RULES } from './rules/machine';
import { PLATFORMS } from './provider-kinds';
import { AWS_RULES } from './rules/aws';
import { AZURE_RULES } from './rules/azure';
import { GCP_RULES } from './rules/gcp';
import { NUTANIX_RULES } from './rules/nutanix';
import { POWERVS_RULES } from './rules/powervs';
import { VSPHERE_RULES } from './rules/vsphere';
import { VALUE_RULES } from './rules/value';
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
