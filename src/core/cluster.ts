import { Chart } from 'cdk8s';
import { Construct } from 'constructs';
import { ClusterContext, ClusterStatement, GARDENER, OPENSHIFT } from '../manifest/cluster';
import { FieldOwner } from '../manifest/controller-fields';
import { chartListeners, clusterOf, statedClusters } from '../synth/clusters';
import { enableChecks } from '../synth/hook';

/** What a cluster runs. */
export interface ClusterProps {
  /**
   * Its OpenShift release, such as `4.18`. A release later than the newest that this library knows is judged as that one, with a notice.
   *
   * @default - checks follow the newest release, and a plan's effects assume the worst one
   */
  readonly openshift?: string;

  /**
   * Its Gardener release, such as `1.135`.
   *
   * @default - checks follow the newest release, and a plan's effects assume the worst one
   */
  readonly gardener?: string;

  /**
   * Its infrastructure platform, such as `aws`.
   *
   * @default - the checks take the platform from the `kind` of each Machine API provider value
   */
  readonly platform?: string;

  /**
   * The OpenShift release that installed it, such as `4.14`. The names of the installer's subnets, groups and images depend on that.
   *
   * @default - unknown, so the names are those that each provider documents
   */
  readonly installedWith?: string;

  /**
   * Who owns the boot image of its MachineSets: Git, or the Machine Config Operator. Plans and Pulumi follow this, and so does
   * Argo CD once you pass it to `ArgoCd.ignoreDifferences`.
   *
   * @default - not stated: Argo CD and Pulumi leave a set's image to the cluster, and a plan shows every difference
   */
  readonly bootImageOwner?: FieldOwner;
}

/**
 * The cluster that some charts go to: those below it, and those passed to `addChart`.
 *
 * The constructs in those charts take their defaults from the cluster's releases, and the checks use the same releases.
 * The checks look for conflicts, such as two objects of one name, only within one cluster.
 *
 * @example
 * // The facts file, which `cdk8s-platform discover` writes, has the release, the platform and the workers' settings.
 * const prod = Cluster.fromFile(app, 'prod', 'facts/prod.yaml');
 * new machineapi.MachinePool(new Chart(prod, 'machines'), 'Infra', { infra: true, replicas: 3 });
 *
 * // Without a file, state the release.
 * const lab = new Cluster(app, 'lab', { openshift: '4.18' });
 * new openshift.KubeScheduler(new Chart(lab, 'operators'), 'Scheduler', { logLevel: openshift.LogLevel.DEBUG });
 */
export class Cluster extends Construct {
  /**
   * A cluster with the facts that `cdk8s-platform discover` read from it. Its constructs take their defaults from those facts.
   *
   * @param path the facts file. A relative path starts at the working directory.
   * @param props values that replace the file's, such as the release that you are about to upgrade to
   */
  public static fromFile(scope: Construct, id: string, path: string, props: ClusterProps = {}): Cluster {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- most apps read no file
    const { readFacts }: typeof import('../validation/facts-file') = require('../validation/facts-file');
    const statement: ClusterStatement = { ...props, facts: readFacts(path) };
    return new Cluster(scope, id, statement);
  }

  /** Its OpenShift release as `X.Y`, if that is known. */
  public readonly openshift?: string;

  /** Its Gardener release as `X.Y`, if that is known. */
  public readonly gardener?: string;

  /** Its infrastructure platform in lower case, if that is known. */
  public readonly platform?: string;

  /** Who owns the boot image of its MachineSets, if that is stated. */
  public readonly bootImageOwner?: FieldOwner;

  constructor(scope: Construct, id: string, props: ClusterProps = {}) {
    super(scope, id);
    let context: ClusterContext;
    try {
      context = new ClusterContext({ ...props, name: this.node.path });
    } catch (error) {
      throw new Error(`${this.node.path}: ${(error as Error).message}`, { cause: error });
    }
    this.openshift = context.statedRelease(OPENSHIFT);
    this.gardener = context.statedRelease(GARDENER);
    this.platform = context.platform;
    this.bootImageOwner = props.bootImageOwner;
    statedClusters(this).set(this, context);
    enableChecks(this);
  }

  /**
   * Makes a chart that lies elsewhere in the app go to this cluster. No construct path changes, so no file or object is renamed.
   *
   * The chart's constructs follow the cluster even if they were added before. But their names and zones are fixed by then, so this method
   * throws if the cluster's facts would have given others.
   */
  public addChart(chart: Chart): void {
    if (chart.node.root !== this.node.root) throw new Error(`${chart.node.path} is in another app than the cluster ${this.node.path}`);
    const [own, current] = [clusterOf(this), clusterOf(chart)];
    if (current.name !== undefined && current !== own) {
      throw new Error(`${chart.node.path} already goes to the cluster ${current.name}, so it cannot go to ${own.name}; make a chart for each cluster`);
    }
    statedClusters(this).set(chart, own);
    for (const listener of chartListeners(this)) listener();
  }
}
