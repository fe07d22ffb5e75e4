import { applyDefaults } from './defaults';
import { EFFECTS } from './effects';
import { KINDS } from './kinds';
import { RULES } from './rules';
import { FamilyRules } from '../../validation/family';

export const gardener: FamilyRules = {
  name: 'gardener',
  kinds: KINDS,
  rules: RULES,
  effects: EFFECTS,
  applyDefaults,
};
