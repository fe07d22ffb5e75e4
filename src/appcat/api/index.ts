import { onceReconciled } from './claim';
import { EFFECTS } from './effects';
import { KINDS } from './kinds';
import { secretsOf } from './secrets';
import { RULES } from './rules';
import { FamilyRules } from '../../validation/family';

export const appcat: FamilyRules = {
  name: 'appcat',
  kinds: KINDS,
  // Crossplane names the composite behind each claim with an X in front.
  uncheckedKinds: KINDS.map(({ group, kind }) => ({ group, kind: `X${kind}` })),
  rules: RULES,
  effects: EFFECTS,
  secretsOf,
  onceReconciled,
};
