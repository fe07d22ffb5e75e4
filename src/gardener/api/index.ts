/* eslint-disable @typescript-eslint/no-require-imports -- a run loads only what its objects need */
import { withDefaults } from './defaults';
import { KINDS } from './kinds';
import { FamilyRules } from '../../validation/family';

export const gardener: FamilyRules = {
  name: 'gardener',
  kinds: KINDS,
  rules: () => require('./rules').RULES,
  effects: () => require('./effects').EFFECTS,
  withDefaults,
};
