import { CONTROLLER_REGISTRATION, EXTENSION } from './kinds';
import { FieldPath } from '../../manifest/field-path';
import { Json, JsonMap, at, listAt, mapAt, stringAt } from '../../manifest/json';
import { isKind } from '../../manifest/kind';
import { Manifest } from '../../manifest/manifest';

/** One entry of `spec.resources`. */
export interface RegisteredResource {
  readonly kind: string;
  readonly type: string;
  /** `kind/type`. */
  readonly pair: string;
  readonly primary: boolean;
  readonly autoEnable: readonly Json[];
  /** The cluster types that may use it, in the garden's registration. */
  readonly compatible: readonly Json[];
  /** Whether an operator Extension lets the Garden use it. */
  readonly inGarden: boolean;
  readonly workerlessSupported: boolean;
}

/** A ControllerRegistration, or the one that the operator derives from an Extension. */
export interface Registration {
  readonly name: string;
  readonly derived: boolean;
  readonly deleting: boolean;
  readonly resources: readonly RegisteredResource[];
  readonly policy: string;
  readonly selector?: JsonMap;
  readonly deploymentName?: string;
  /** Where the manifest holds the policy and the selector. */
  readonly deploymentPath: FieldPath;
}

const REGISTRATION_DEPLOYMENT = ['spec', 'deployment'];
const EXTENSION_DEPLOYMENT = ['spec', 'deployment', 'extension'];

/** The registration that a manifest stands for. An Extension with only an admission part has none. */
export function registrationOf(manifest: Manifest): Registration | undefined {
  const derived = isKind(manifest, EXTENSION);
  const deploymentPath = derived ? EXTENSION_DEPLOYMENT : REGISTRATION_DEPLOYMENT;
  const deployment = mapAt(manifest, ...deploymentPath);
  if (derived ? !deployment : !isKind(manifest, CONTROLLER_REGISTRATION)) return undefined;

  const name = nameOf(manifest);
  return {
    name,
    derived,
    deleting: isDeleting(manifest),
    resources: resourcesOf(manifest),
    policy: stringAt(deployment, 'policy') ?? 'OnDemand',
    selector: mapAt(deployment, 'seedSelector'),
    deploymentName: derived ? name : stringAt(deployment, 'deploymentRefs', 0, 'name'),
    deploymentPath,
  };
}

/** The entries of `spec.resources`, each at its own index. */
export function resourcesOf(manifest: Manifest | undefined): RegisteredResource[] {
  return listAt(manifest, 'spec', 'resources').map(entry => {
    const kind = stringAt(entry, 'kind') ?? '';
    const type = stringAt(entry, 'type') ?? '';
    return {
      kind,
      type,
      pair: `${kind}/${type}`,
      primary: at(entry, 'primary') !== false,
      autoEnable: listAt(entry, 'autoEnable'),
      compatible: compatibleClusters(entry),
      inGarden: listAt(entry, 'clusterCompatibility').includes('garden'),
      workerlessSupported: at(entry, 'workerlessSupported') === true,
    };
  });
}

/** The operator leaves the garden out of a derived registration, and the server reads an empty list as shoots. Only the kind Extension is restricted. */
export function compatibleClusters(entry: Json): Json[] {
  if (at(entry, 'kind') !== 'Extension') return ['shoot', 'seed'];
  const listed = listAt(entry, 'clusterCompatibility').filter(type => type !== 'garden');
  return listed.length > 0 ? listed : ['shoot'];
}

export function nameOf(manifest: Manifest): string {
  return stringAt(manifest, 'metadata', 'name') ?? '';
}

export function isDeleting(manifest: Manifest | undefined): boolean {
  return Boolean(at(manifest, 'metadata', 'deletionTimestamp'));
}

export function hasTrueCondition(manifest: Manifest | undefined, type: string): boolean {
  return listAt(manifest, 'status', 'conditions').some(condition => at(condition, 'type') === type && at(condition, 'status') === 'True');
}
