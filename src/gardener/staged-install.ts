import { ApiObjectMetadata } from 'cdk8s';
import { Construct } from 'constructs';
import { registrationOf } from './api/registration';
import { ChartOptions } from './chart-value';
import { ControllerDeployment } from './controller-deployment';
import { ControllerRegistration } from './controller-registration';
import { ExtensionInstall, InstallRoute } from './extension-install';
import { HelmChart } from './helm-chart';
import { defaultName } from './naming';
import { overlay } from './overlay';
import { readPublication, resourcesIn } from './publication';
import { PublishedExtension } from './published-extension';
import { podSecurityOf, policyOf } from './registration-defaults';
import { DeploymentPolicy, PodSecurityLevel, RegistrationOptions } from './registration-options';
import { LabelOperator, LabelSelector } from '../core/label-selector';

/**
 * The chart `no-controller`, whose one template is an empty ConfigMap. A registration without any chart would keep its seeds from
 * reporting ExtensionsReady. The bytes are fixed, since another zlib could give others and so roll the chart out again.
 */
const NO_CONTROLLER = 'H4sIAAAAAAACA+3UvWrDMBAHcM96Cr1A5Y84Dnj1nAwduh/OtTWVZCGpgRL87lUSQtJQ6OIGWv6/5cTdIMTpzo4P/WijH7Vmn3ev5KP6IKOzGRVJ'
  + 'U9fHmNzGVKwu50O+XKyqZSaL7A7eQySfrp/jkdeP+yPIDU/swzDaVu4qYclwK+31pxC7c71UhSpEBv/Il1bnkY3TFDnkKfk8vBhyM2yDn+a/rJc3'
  + '89801Qrzf/f5L8XbYLet7I7NX5MThiNtKVIrpPxuN5yywVGfSvu9VI+smQKrzTktpwkrAwAAAAAAAAAAAAAAAAAAAOD3fAJ116n3ACgAAA==';

/** A version of an extension, and the seeds that run it. Give a chart or a manifest. */
export interface Stage {
  /** The value of the stage label on its seeds, such as `canary`. It ends the names of the stage's objects, so keep it when the version changes. */
  readonly name: string;

  /**
   * The chart of this stage.
   *
   * @default - that of the manifest
   */
  readonly chart?: HelmChart;

  /**
   * The ControllerDeployment and ControllerRegistration that the extension's makers publish, as for a `PublishedExtension`.
   *
   * @default - the chart, with the resources of the install
   */
  readonly manifest?: string;

  /**
   * Merged over the values of the install, on this stage's seeds.
   *
   * @default - none
   */
  readonly values?: { [key: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any
}

/** What a StagedInstall takes. A stage with a manifest keeps the published resources, policy and Pod Security level unless you give others. */
export interface StagedInstallProps extends ChartOptions, RegistrationOptions {
  /** The label of a Seed that names its stage, such as `example.org/stage`. */
  readonly stageLabel: string;

  /** The stages, canary first. The last one takes every seed that is in no other, so its seeds need no label. */
  readonly stages: Stage[];

  /**
   * The name of the primary registration, which starts the names of the stages, and the labels and annotations of every object.
   *
   * @default - the construct's id in kebab case; the chart's labels
   */
  readonly metadata?: ApiObjectMetadata;
}

/**
 * Installs an extension so that some seeds can run a new version before the others. It goes to the garden cluster.
 *
 * Gardener gives a registration one chart, and allows a seed selector only on a secondary one. So each stage is a secondary registration
 * on seeds of its own. A primary registration with an empty chart lets Shoots and Seeds use the types of the last stage.
 *
 * @example
 * // Seeds with the label example.org/stage=canary run v1.5.0. All other seeds run v1.4.0.
 * new gardener.StagedInstall(chart, 'Acl', {
 *   resources: [gardener.ExtensionResource.extension('acl')],
 *   stageLabel: 'example.org/stage',
 *   stages: [
 *     { name: 'canary', chart: gardener.HelmChart.fromOci('registry.example.org/charts/acl:v1.5.0') },
 *     { name: 'stable', chart: gardener.HelmChart.fromOci('registry.example.org/charts/acl:v1.4.0') },
 *   ],
 * });
 */
export class StagedInstall extends Construct {
  constructor(scope: Construct, id: string, props: StagedInstallProps) {
    super(scope, id);
    const { stageLabel, stages, metadata, ...shared } = props;
    const name = metadata?.name ?? defaultName(this);
    const names = stages.map(stage => stage.name);
    if (names.length === 0 || new Set(names).size < names.length) throw new Error(`${this.node.path}: give at least one stage, and each a name of its own`);

    const served = stages.map((stage, index) => {
      const seeds = selectorOf(stageLabel, names, index);
      return this.addStage(stage, { ...shared, values: overlay(shared.values, stage.values), metadata: { ...metadata, name: `${name}-${stage.name}` } }, seeds);
    });

    // A type that only an earlier stage serves has no controller on the other seeds yet.
    const resources = served.at(-1)!.filter(({ primary }) => primary !== false);
    if (resources.length === 0) return;
    const installs = this.node.children;
    const deployment = new ControllerDeployment(this, 'PrimaryDeployment', { metadata: { ...metadata, name }, chart: HelmChart.fromBase64(NO_CONTROLLER) });
    // When this replaces a plain install, the empty chart takes the old controller away, so the stages must be there first.
    deployment.addDependency(...installs);
    new ControllerRegistration(this, 'PrimaryRegistration', {
      metadata: { ...metadata, name },
      deployment,
      policy: DeploymentPolicy.ON_DEMAND,
      podSecurity: PodSecurityLevel.RESTRICTED,
      overrides: { spec: { resources } },
    });
  }

  /** Returns the entries of the stage's resources, as they would be in a plain install. */
  private addStage({ name, chart, manifest }: Stage, options: StageOptions, seeds: LabelSelector | undefined): { readonly primary?: unknown }[] {
    const { resources = [] } = options;
    if (chart && manifest === undefined) {
      new ExtensionInstall(this, name, {
        ...options,
        route: InstallRoute.REGISTRATION,
        chart,
        seeds,
        resources: options.resources?.map(resource => resource._asSecondary()),
        policy: policyOf(options) ?? DeploymentPolicy.ON_DEMAND,
        podSecurity: podSecurityOf(this, options, options.values),
      });
      return resources.map(resource => resource._entry);
    }
    if (chart || manifest === undefined) throw new Error(`${this.node.path}: the stage "${name}" needs exactly one of the props "chart" and "manifest"`);

    const publication = readPublication(this, manifest);
    if (!publication.deployment) {
      throw new Error(`${this.node.path}: the stage "${name}" cannot be an operator Extension; give the file with its ControllerDeployment and ControllerRegistration`);
    }
    const policy = options.policy ?? registrationOf(publication.registration)!.policy as DeploymentPolicy;
    new PublishedExtension(this, name, { ...options, manifest, seeds, policy, primary: false });
    return resourcesIn(publication, resources);
  }
}

type StageOptions = Omit<StagedInstallProps, 'stageLabel' | 'stages'>;

/** The selectors of all stages are disjoint, and together match every seed. */
function selectorOf(key: string, names: readonly string[], index: number): LabelSelector | undefined {
  if (index < names.length - 1) return { matchExpressions: [{ key, operator: LabelOperator.IN, values: [names[index]] }] };
  return index > 0 ? { matchExpressions: [{ key, operator: LabelOperator.NOT_IN, values: names.slice(0, -1) }] } : undefined;
}
