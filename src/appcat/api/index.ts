/* eslint-disable @typescript-eslint/no-require-imports -- a run loads only what its objects need */
import { onceReconciled } from './claim';
import { KINDS } from './kinds';
import { secretsOf } from './secrets';
import { FamilyRules } from '../../validation/family';

export const appcat: FamilyRules = {
  name: 'appcat',
  kinds: KINDS,
  // Crossplane names the composite behind each claim with an X in front.
  uncheckedKinds: KINDS.map(({ group, kind }) => ({ group, kind: `X${kind}` })),
  rules: () => require('./rules').RULES,
  effects: () => require('./effects').EFFECTS,
  secretsOf,
  onceReconciled,
};
