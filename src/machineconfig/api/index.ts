/* eslint-disable @typescript-eslint/no-require-imports -- a run loads only what its objects need */
import { KINDS, MACHINE_CONFIG } from './kinds';
import { FamilyRules } from '../../validation/family';

export const machineconfig: FamilyRules = {
  name: 'machineconfig',
  kinds: KINDS,
  rules: () => require('./rules').RULES,
  effects: () => require('./effects').EFFECTS,
  valueViews: [{
    kind: MACHINE_CONFIG,
    show: (...args) => (require('./ignition/shown-value') as typeof import('./ignition/shown-value')).showValue(...args),
  }],
};
