import { MACHINE_SET_FIELDS } from './controller-fields';
import { applyDefaults } from './defaults';
import { EFFECTS } from './effects';
import { KINDS, MACHINE_SET } from './kinds';
import { PLATFORMS } from './provider-kinds';
import { RULES } from './rules';
import { FamilyRules } from '../../validation/family';

export const machineapi: FamilyRules = {
  name: 'machineapi',
  kinds: KINDS,
  rules: RULES,
  effects: EFFECTS,
  platforms: PLATFORMS,
  applyDefaults,
  controllerFieldsOf: ({ kind }) => kind === MACHINE_SET.kind ? MACHINE_SET_FIELDS : [],
};
