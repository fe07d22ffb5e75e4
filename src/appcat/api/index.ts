import { EFFECTS } from './effects';
import { KINDS } from './kinds';
import { secretsOf } from './secrets';
import { RULES } from './rules';
import { FamilyRules } from '../../validation/family';

export const appcat: FamilyRules = {
  name: 'appcat',
  kinds: KINDS,
  rules: RULES,
  effects: EFFECTS,
  secretsOf,
};
