import { APPLICATION_RULES } from './application';
import { BUCKET_RULES } from './bucket';
import { COMPOSITION_RULES } from './composition';
import { POSTGRESQL_RULES } from './postgresql';
import { RESTORE_RULES } from './restore';
import { SECRET_RULES } from './secret';
import { SERVICE_RULES } from './service';
import { SIZE_RULES } from './size';
import { USER_RULES } from './user';
import { Rule } from '../../../validation/rule';

export const RULES: readonly Rule[] = [
  ...SERVICE_RULES, ...SIZE_RULES, ...POSTGRESQL_RULES, ...APPLICATION_RULES, ...BUCKET_RULES, ...SECRET_RULES,
  ...USER_RULES, ...RESTORE_RULES, ...COMPOSITION_RULES,
];
