import { APPLICATION_RULES } from './rules/application';
import { BUCKET_RULES } from './rules/bucket';
import { EFFECTS } from './effects';
import { KINDS } from './kinds';
import { POSTGRESQL_RULES } from './rules/postgresql';
import { SECRET_RULES } from './rules/secret';
import { secretsOf } from './secrets';
import { SERVICE_RULES } from './rules/service';
import { SIZE_RULES } from './rules/size';
import { FamilyRules } from '../../validation/family';

export const appcat: FamilyRules = {
  name: 'appcat',
  kinds: KINDS,
  rules: [...SERVICE_RULES, ...SIZE_RULES, ...POSTGRESQL_RULES, ...APPLICATION_RULES, ...BUCKET_RULES, ...SECRET_RULES],
  effects: EFFECTS,
  secretsOf,
};
