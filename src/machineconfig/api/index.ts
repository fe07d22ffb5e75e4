/* eslint-disable @typescript-eslint/no-require-imports -- only a plan that holds a MachineConfig loads the code that reads its files */
import { EFFECTS } from './effects';
import { KINDS, MACHINE_CONFIG } from './kinds';
import { RULES } from './rules';
import { FamilyRules } from '../../validation/family';

export const machineconfig: FamilyRules = {
  name: 'machineconfig',
  kinds: KINDS,
  rules: RULES,
  effects: EFFECTS,
  valueViews: [{
    kind: MACHINE_CONFIG,
    show: (...args) => (require('./ignition/shown-value') as typeof import('./ignition/shown-value')).showValue(...args),
  }],
};
