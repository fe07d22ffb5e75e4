import { KINDS } from './kinds';
import { FamilyRules } from '../../validation/family';

export const servicebinding: FamilyRules = {
  name: 'servicebinding',
  kinds: KINDS,
  rules: [],
  effects: [],
};
