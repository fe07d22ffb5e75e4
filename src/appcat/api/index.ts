import { KINDS } from './kinds';
import { FamilyRules } from '../../validation/family';

export const appcat: FamilyRules = {
  name: 'appcat',
  kinds: KINDS,
  rules: [],
  effects: [],
};
