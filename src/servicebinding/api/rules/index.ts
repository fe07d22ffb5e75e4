import { ACCESS_RULES } from './access';
import { BINDING_RULES } from './binding';
import { KNOWN_WORKLOAD_RULES } from './known-workload';
import { MAPPING_RULES } from './mapping';
import { SERVICE_RULES } from './service';
import { WORKLOAD_RULES } from './workload';
import { Rule } from '../../../validation/rule';

export const RULES: readonly Rule[] = [
  ...BINDING_RULES, ...SERVICE_RULES, ...WORKLOAD_RULES, ...KNOWN_WORKLOAD_RULES, ...MAPPING_RULES, ...ACCESS_RULES,
];
