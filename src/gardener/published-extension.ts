import { ApiObjectMetadata } from 'cdk8s';
import { Construct } from 'constructs';
import { layoutOf, referencesOf } from './api/chart-fields';
import { CONTROLLER_DEPLOYMENT, CONTROLLER_REGISTRATION, EXTENSION } from './api/kinds';
import { registrationOf } from './api/registration';
import { UNINSTALLABLE } from './api/rules';
import { POD_SECURITY_ANNOTATION } from './api/vocabulary';
import { ChartInputs } from './chart-inputs';
import { ChartOptions } from './chart-value';
import { IControllerRegistration } from './controller-registration';
import { ExtensionResource } from './extension-resource';
import { overlay } from './overlay';
import { Publication, readPublication, resourcesIn } from './publication';
import { podSecurityAnnotations } from './registration-defaults';
import { DeploymentPolicy, PodSecurityLevel } from './registration-options';
import { LabelSelector } from '../core/label-selector';
import { Resource, ResourceProps } from '../core/resource';
import { FieldPath } from '../manifest/field-path';
import { JsonMap, at, mapAt, mergePatch } from '../manifest/json';
import { Kind, versionOf } from '../manifest/kind';
import { Manifest } from '../manifest/manifest';

/** What a PublishedExtension takes. Whatever you leave out stays as it is published. */
export interface PublishedExtensionProps extends ChartOptions {
  /**
   * The file that the extension's makers publish, relative to the working directory.
   *
   * It holds an operator Extension, as `example/extension.yaml` does, or a ControllerDeployment and its ControllerRegistration,
   * as `example/controller-registration.yaml` does. Your `values` are merged over the published ones.
   */
  readonly manifest: string;

  /**
   * Merged over the published values for the runtime cluster. Only an operator Extension has them.
   *
   * @default - as published
   */
  readonly runtimeClusterValues?: { [key: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * Merged over the published values of the admission charts. Only an operator Extension has them.
   *
   * @default - as published
   */
  readonly admissionValues?: { [key: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * Installs the extension on exactly the seeds that match: it sets the seed selector, and the policy `ALWAYS` unless you give another.
   *
   * Gardener allows that only if no resource is primary, so see `primary`.
   *
   * @default - as published
   */
  readonly seeds?: LabelSelector;

  /**
   * Whether every resource is primary. With false, Shoots and Seeds can list its types only if another registration is primary for them.
   *
   * @default - as published
   */
  readonly primary?: boolean;

  /**
   * Which seeds get the extension.
   *
   * @default - as published
   */
  readonly policy?: DeploymentPolicy;

  /**
   * Each replaces the published resource of its kind and type, such as to set `autoEnable`. One that is not published is added.
   *
   * @default - as published
   */
  readonly resources?: ExtensionResource[];

  /**
   * The Pod Security level of the extension's namespace.
   *
   * @default - as published, and none if the file has none
   */
  readonly podSecurity?: PodSecurityLevel;

  /**
   * A name that replaces the published name of every object, and labels and annotations to add.
   *
   * @default - as published
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * A JSON merge patch for the Extension or the ControllerRegistration, spelt as in the YAML and starting at its top.
   *
   * @default - none
   */
  readonly overrides?: { [field: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * A JSON merge patch for the ControllerDeployment, if the file has one.
   *
   * @default - none
   */
  readonly deploymentOverrides?: { [field: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any
}

/**
 * Installs an extension from the manifest that its makers publish, with your settings laid over it. An upgrade is then a new file.
 *
 * An operator Extension goes to the runtime cluster. A deployment and its registration go to the garden cluster.
 *
 * @example
 * new gardener.PublishedExtension(chart, 'ProviderAws', {
 *   manifest: 'vendor/provider-aws/extension.yaml',
 *   values: { 'replicaCount': 2 },
 * });
 */
export class PublishedExtension extends Construct implements IControllerRegistration {
  /** The name of the Extension or the ControllerRegistration. */
  public readonly registrationName: string;

  /** The name of the ControllerDeployment, whether written here or derived by the operator. */
  public readonly deploymentName?: string;

  /** The Extension or the ControllerRegistration, to patch it or suppress a finding. */
  public readonly registration: Resource;

  /** The ControllerDeployment, if the file has one. */
  public readonly deployment?: Resource;

  constructor(scope: Construct, id: string, props: PublishedExtensionProps) {
    super(scope, id);
    const publication = readPublication(this, props.manifest);
    const misplaced = (publication.deployment ? ['runtimeClusterValues', 'admissionValues'] as const : ['deploymentOverrides'] as const).find(prop => props[prop]);
    if (misplaced) throw new Error(`${this.node.path}: ${props.manifest} holds no ${publication.deployment ? 'operator Extension' : 'ControllerDeployment'}; leave out the prop "${misplaced}"`);

    const { metadata, seeds, overrides } = props;
    const placement = { seedSelector: seeds, policy: props.policy ?? (seeds && DeploymentPolicy.ALWAYS) };
    let registration = registered(publication, props);
    if (publication.deployment) {
      const servesWorkers = registrationOf(registration)!.resources.some(({ kind }) => kind === 'Worker') || undefined;
      const injectGardenKubeconfig = props.injectGardenKubeconfig ?? publication.deployment.injectGardenKubeconfig ?? servesWorkers;
      const deployment = overlay(this.withValues(publication.deployment, props), { injectGardenKubeconfig });
      this.deployment = new PublishedObject(this, 'Deployment', CONTROLLER_DEPLOYMENT, deployment, { metadata, overrides: props.deploymentOverrides });
      this.deploymentName = this.deployment.name;
      registration = layAt(registration, ['spec', 'deployment'], { ...placement, deploymentRefs: [{ name: this.deploymentName }] });
      this.registration = new PublishedObject(this, 'Registration', CONTROLLER_REGISTRATION, registration, { metadata, overrides });
      this.registration.addDependency(this.deployment);
    } else {
      registration = this.withValues(registration, props);
      for (const [field, value] of Object.entries({ ...placement, injectGardenKubeconfig: props.injectGardenKubeconfig })) {
        registration = layAt(registration, ['spec', 'deployment', 'extension', field], value);
      }
      this.registration = new PublishedObject(this, 'Extension', EXTENSION, registration, { metadata, overrides });
      this.deploymentName = registrationOf(registration) && this.registration.name;
    }
    this.registrationName = this.registration.name;
  }

  /** A deployment or an Extension with the user's values, and the Secrets and ConfigMaps that those draw on. */
  private withValues(published: Manifest, props: PublishedExtensionProps): Manifest {
    const layout = layoutOf(published);
    const inputs = new ChartInputs(this, props);
    const given = { seed: props.values, runtime: props.runtimeClusterValues, admission: props.admissionValues };
    if (given.seed && layout.values.length === 0) throw new Error(`${this.node.path}: the deployment in ${props.manifest} has no Helm chart; leave out the prop "values"`);
    const manifest = layout.values.reduce((merged, [use, path]) => layAt(merged, path, inputs.resolve(given[use])), published);

    if (!inputs.resources) return manifest;
    if (!layout.references) throw new Error(`${this.node.path}: the v1beta1 deployment in ${props.manifest} cannot take values from a Secret or ConfigMap; use a newer file`);
    return layAt(manifest, layout.references, [...referencesOf(published).map(({ value }) => value), ...inputs.resources]);
  }
}

/** The published Extension or registration, with the user's resources and Pod Security level. A published selector gives way to the user's. */
function registered(publication: Publication, { resources, primary, podSecurity, seeds }: PublishedExtensionProps): Manifest {
  let manifest = publication.registration;
  const entries = resourcesIn(publication, resources).map(entry => overlay(entry, { primary }));
  if (entries.length > 0) manifest = layAt(manifest, ['spec', 'resources'], entries);
  if (podSecurity !== undefined) {
    manifest = layAt(without(manifest, ['metadata', 'annotations', POD_SECURITY_ANNOTATION]), ['metadata', 'annotations'], podSecurityAnnotations(podSecurity));
  }
  return seeds ? without(manifest, [...registrationOf(manifest)?.deploymentPath ?? [], 'seedSelector']) : manifest;
}

function nest(path: FieldPath, value: unknown): JsonMap {
  return path.reduceRight((inner, step) => ({ [step]: inner }), value) as JsonMap;
}

function layAt(manifest: Manifest, path: FieldPath, value: unknown): Manifest {
  return value === undefined ? manifest : overlay(manifest, nest(path, value));
}

function without(manifest: Manifest, path: FieldPath): Manifest {
  return at(manifest, ...path) === undefined ? manifest : mergePatch(manifest, nest(path, null)) as Manifest;
}

/** An object that is written as it was read. No L1 stands in between, so a field that this library does not know is reported, and never lost. */
class PublishedObject extends Resource {
  constructor(scope: Construct, id: string, kind: Kind, manifest: Manifest, { metadata, overrides }: ResourceProps) {
    super(scope, id);
    const { apiVersion, kind: _kind, metadata: _metadata, ...body } = manifest;
    this._define({
      kind,
      version: versionOf(apiVersion),
      props: { metadata: overlay(mapAt(manifest, 'metadata') as ApiObjectMetadata, metadata), overrides },
      fatalWarnings: kind === EXTENSION ? UNINSTALLABLE : undefined,
      body: () => body,
    });
  }
}
