import { EFFECTS } from './effects';
import { KINDS } from './kinds';
import { containersOf } from './pod-view';
import { ACCESS_RULES } from './rules/access';
import { BINDING_RULES } from './rules/binding';
import { MAPPING_RULES } from './rules/mapping';
import { SERVICE_RULES } from './rules/service';
import { WORKLOAD_RULES } from './rules/workload';
import { FamilyRules } from '../../validation/family';

export const servicebinding: FamilyRules = {
  name: 'servicebinding',
  kinds: KINDS,
  rules: [...BINDING_RULES, ...SERVICE_RULES, ...WORKLOAD_RULES, ...MAPPING_RULES, ...ACCESS_RULES],
  effects: EFFECTS,
  containersOf,
};
