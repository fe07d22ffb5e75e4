import { KINDS } from './kinds';
import { FamilyRules } from '../../validation/family';

export const openshift: FamilyRules = {
  name: 'openshift',
  kinds: KINDS,
  rules: [],
  effects: [],
};
