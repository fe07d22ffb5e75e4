import { IConstruct } from 'constructs';
import { CONTROLLER_DEPLOYMENT, CONTROLLER_REGISTRATION, EXTENSION } from './api/kinds';
import { nameOf, registrationOf } from './api/registration';
import { ExtensionResource } from './extension-resource';
import { createRegistry } from '../catalog';
import { withoutClusterFields } from '../manifest/cluster-fields';
import { JsonMap, isMap, listAt } from '../manifest/json';
import { isKind } from '../manifest/kind';
import { Manifest, formatIdentity, identify } from '../manifest/manifest';
import { inputFrom } from '../tools/sources';

/** The objects in the file that an extension's makers publish. */
export interface Publication {
  /** An operator Extension, or a ControllerRegistration. */
  readonly registration: Manifest;
  /** The deployment of a ControllerRegistration. */
  readonly deployment?: Manifest;
}

/** Throws unless the file holds exactly one extension, in either form. */
export function readPublication(owner: IConstruct, path: string): Publication {
  let manifests: Manifest[];
  try {
    const { documents, skipped } = inputFrom(createRegistry(), [path], { everyKind: true });
    if (skipped.length > 0) throw new Error(`${path}: ${skipped[0].reason}`);
    manifests = documents.map(({ manifest }) => withoutClusterFields(manifest));
  } catch (error) {
    throw new Error(`${owner.node.path}: ${(error as Error).message}`, { cause: error });
  }

  const [extension, registration, deployment] = [EXTENSION, CONTROLLER_REGISTRATION, CONTROLLER_DEPLOYMENT]
    .map(kind => manifests.find(manifest => isKind(manifest, kind) && nameOf(manifest)));
  if (manifests.length === 1 && extension) return { registration: extension };
  if (manifests.length === 2 && registration && deployment && registrationOf(registration)?.deploymentName === nameOf(deployment)) {
    return { registration, deployment };
  }

  const found = manifests.map(manifest => `${formatIdentity(identify(manifest))} of ${manifest.apiVersion}`).join(', ');
  throw new Error(`${owner.node.path}: ${path} must hold one Extension of ${EXTENSION.group}, or one ControllerRegistration with the ControllerDeployment that it names, `
    + `but it holds ${found}; move any other object to a file of its own, and add that with Include`);
}

/** The published resources, each replaced by the user's entry of the same kind and type. The user's other entries follow. */
export function resourcesIn({ registration }: Publication, given: readonly ExtensionResource[] = []): JsonMap[] {
  const published = listAt(registration, 'spec', 'resources').filter(isMap);
  const isSame = (entry: JsonMap, { kind, type }: ExtensionResource): boolean => entry.kind === kind && entry.type === type;
  return [
    ...published.map(entry => given.find(resource => isSame(entry, resource))?._entry ?? entry),
    ...given.filter(resource => !published.some(entry => isSame(entry, resource))).map(resource => resource._entry),
  ] as JsonMap[];
}
