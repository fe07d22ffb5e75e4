/* eslint-disable @typescript-eslint/no-require-imports -- a run loads only what its objects need */
import { KINDS } from './kinds';
import { FamilyRules } from '../../validation/family';

export const openshift: FamilyRules = {
  name: 'openshift',
  kinds: KINDS,
  rules: () => require('./rules').RULES,
  effects: () => require('./effects').EFFECTS,
};
