import { APPLICATION_RULES } from './application-rules';
import { BUCKET_RULES } from './bucket-rules';
import { EFFECTS } from './effects';
import { KINDS } from './kinds';
import { POSTGRESQL_RULES } from './postgresql-rules';
import { SECRET_RULES } from './secret-rules';
import { secretsOf } from './secrets';
import { SERVICE_RULES } from './service-rules';
import { SIZE_RULES } from './size-rules';
import { FamilyRules } from '../../validation/family';

export const appcat: FamilyRules = {
  name: 'appcat',
  kinds: KINDS,
  rules: [...SERVICE_RULES, ...SIZE_RULES, ...POSTGRESQL_RULES, ...APPLICATION_RULES, ...BUCKET_RULES, ...SECRET_RULES],
  effects: EFFECTS,
  secretsOf,
};
