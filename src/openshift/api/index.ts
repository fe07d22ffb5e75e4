import { EFFECTS } from './effects';
import { KINDS } from './kinds';
import { RULES } from './rules';
import { FamilyRules } from '../../validation/family';

export const openshift: FamilyRules = {
  name: 'openshift',
  kinds: KINDS,
  rules: RULES,
  effects: EFFECTS,
};
