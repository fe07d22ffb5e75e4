import { GENERATOR_RULES } from './generators';
import { MACHINE_CONFIG_RULES } from './machine-config';
import { POOL_RULES } from './pools';
import { Rule } from '../../../validation/rule';

export const RULES: readonly Rule[] = [...POOL_RULES, ...MACHINE_CONFIG_RULES, ...GENERATOR_RULES];
