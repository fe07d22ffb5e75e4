import { EFFECTS } from './effects';
import { KINDS } from './kinds';
import { containersOf } from './pod-view';
import { RULES } from './rules';
import { FamilyRules } from '../../validation/family';

export const servicebinding: FamilyRules = {
  name: 'servicebinding',
  kinds: KINDS,
  rules: RULES,
  effects: EFFECTS,
  containersOf,
};
