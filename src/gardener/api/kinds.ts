import { Kind } from '../../manifest/kind';

const CORE = 'core.gardener.cloud';

export const CONTROLLER_DEPLOYMENT: Kind = { group: CORE, kind: 'ControllerDeployment', plural: 'controllerdeployments', versions: ['v1', 'v1beta1'], namespaced: false };
export const CONTROLLER_REGISTRATION: Kind = { group: CORE, kind: 'ControllerRegistration', plural: 'controllerregistrations', versions: ['v1beta1'], namespaced: false };
export const CONTROLLER_INSTALLATION: Kind = { group: CORE, kind: 'ControllerInstallation', plural: 'controllerinstallations', versions: ['v1beta1'], namespaced: false };
export const EXTENSION: Kind = { group: 'operator.gardener.cloud', kind: 'Extension', plural: 'extensions', versions: ['v1alpha1'], namespaced: false };

export const KINDS = [CONTROLLER_DEPLOYMENT, CONTROLLER_REGISTRATION, CONTROLLER_INSTALLATION, EXTENSION];
