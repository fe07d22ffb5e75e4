import { KINDS } from './kinds';
import { FamilyRules } from '../../validation/family';

export const machineapi: FamilyRules = {
  name: 'machineapi',
  kinds: KINDS,
  rules: [],
  effects: [],
};
