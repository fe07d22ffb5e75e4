/* eslint-disable @typescript-eslint/no-require-imports -- a run loads only what its objects need */
import { KINDS } from './kinds';
import { FamilyRules } from '../../validation/family';

export const openshift: FamilyRules = {
  name: 'openshift',
  kinds: KINDS,
  uncheckedKinds: [
    { group: 'operator.openshift.io', kind: 'KubeDescheduler' },
    { group: 'machineconfiguration.openshift.io', kind: 'MachineConfigNode' },
    { group: 'machineconfiguration.openshift.io', kind: 'MachineOSConfig' },
  ],
  rules: () => require('./rules').RULES,
  effects: () => require('./effects').EFFECTS,
};
