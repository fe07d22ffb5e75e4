import { KINDS } from './kinds';
import { FamilyRules } from '../../validation/family';

export const gardener: FamilyRules = {
  name: 'gardener',
  kinds: KINDS,
  rules: [],
  effects: [],
};
