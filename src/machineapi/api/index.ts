/* eslint-disable @typescript-eslint/no-require-imports -- a run loads only what its objects need */
import { MACHINE_SET_FIELDS } from './controller-fields';
import { withDefaults } from './defaults';
import { KINDS, MACHINE_SET } from './kinds';
import { layoutOf, providerOf } from './machine-spec';
import { PLATFORMS } from './provider-kinds';
import { at } from '../../manifest/json';
import { FamilyRules } from '../../validation/family';

export const machineapi: FamilyRules = {
  name: 'machineapi',
  kinds: KINDS,
  rules: platform => require('./rules').rulesOf(platform),
  variantOf: ({ object, cluster }) => providerOf(object, at(object, ...layoutOf(object).value), cluster.platform)?.platform ?? '',
  effects: () => require('./effects').EFFECTS,
  platforms: PLATFORMS,
  withDefaults,
  controllerFieldsOf: ({ kind }) => kind === MACHINE_SET.kind ? MACHINE_SET_FIELDS : [],
};
