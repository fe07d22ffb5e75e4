/* eslint-disable @typescript-eslint/no-require-imports -- a run loads only what its objects need */
import { KINDS } from './kinds';
import { FamilyRules } from '../../validation/family';

export const servicebinding: FamilyRules = {
  name: 'servicebinding',
  kinds: KINDS,
  rules: () => require('./rules').RULES,
  effects: () => require('./effects').EFFECTS,
  containersOf: workload => require('./pod-view').containersOf(workload),
};
