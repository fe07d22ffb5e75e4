import { CONTROLLER_RULES } from './controllers';
import { DEPLOYMENT_RULES } from './deployment';
import { EXTENSION_RULES } from './extension';
import { INSTALLATION_RULES } from './installation';
import { NAME_RULES } from './names';
import { OCI_RULES } from './oci';
import { PRIMARY_RULES } from './primaries';
import { REFERENCE_RULES } from './references';
import { REGISTRATION_RULES } from './registration';
import { RESOURCE_RULES } from './resources';
import { VALUES_RULES } from './values';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { EXTENSION } from '../kinds';

export const RULES: readonly Rule[] = [
  ...NAME_RULES,
  ...DEPLOYMENT_RULES,
  ...OCI_RULES,
  ...VALUES_RULES,
  ...REFERENCE_RULES,
  ...RESOURCE_RULES,
  ...PRIMARY_RULES,
  ...REGISTRATION_RULES,
  ...CONTROLLER_RULES,
  ...INSTALLATION_RULES,
  ...EXTENSION_RULES,
];

/** The cluster stores an Extension that breaks one of these rules, and the operator never installs it. */
export const UNINSTALLABLE = [
  ...RULES.filter(({ severity, kinds }) => severity === Severity.ERROR && kinds.includes(EXTENSION)).map(({ id }) => id),
  'gardener/ext-copied-twice',
  'gardener/name-too-long',
  'gardener/oci-unpullable',
];
