import { Chart } from 'cdk8s';
import { IConstruct } from 'constructs';
import { ResourceName, mayServe } from './api/workload-kinds';
import { editionOf } from '../core/edition';
import { GroupKind } from '../manifest/kind';
import { append } from '../manifest/maps';
import { clusterOf } from '../synth/clusters';
import { addNotice } from '../synth/notices';
import { perApp } from '../synth/per-app';

/** A mapping or a role. */
interface Setup extends ResourceName {
  readonly construct: IConstruct;
}

interface Need {
  readonly binding: IConstruct;
  readonly kind: GroupKind;
}

/**
 * Puts each binding of an app after the mappings and roles that it needs, whichever is created first.
 *
 * The controller does not try a binding again when its mapping or role arrives later.
 */
export class SetupOrder {
  public static of(construct: IConstruct): SetupOrder {
    return perApp(construct, 'servicebinding.setup-order', () => new SetupOrder());
  }

  /** Both by API group. */
  private readonly setups = new Map<string, Setup[]>();
  private readonly needs = new Map<string, Need[]>();
  /** For each chart, the other charts whose place has been settled. One dependency orders two whole charts. */
  private readonly orderedCharts = new Map<Chart, Chart[]>();

  public addBinding(binding: IConstruct, kind: GroupKind): void {
    append(this.needs, kind.group, { binding, kind });
    for (const setup of this.setups.get(kind.group) ?? []) this.link({ binding, kind }, setup);
  }

  public addSetup(construct: IConstruct, { group, plural }: ResourceName): void {
    append(this.setups, group, { construct, group, plural });
    for (const need of this.needs.get(group) ?? []) this.link(need, { construct, group, plural });
  }

  private link({ binding, kind }: Need, setup: Setup): void {
    if (!mayServe(setup, kind)) return;
    const [own, other] = [Chart.of(binding), Chart.of(setup.construct)];
    if (own === other) return binding.node.addDependency(setup.construct);

    const [ownCluster, otherCluster] = [own, other].map(chart => clusterOf(chart).name);
    // Without a stated cluster, a chart that has a setup of its own is taken for a cluster of its own.
    const isElsewhere = ownCluster === undefined
      ? this.setups.get(kind.group)!.some(near => mayServe(near, kind) && Chart.of(near.construct) === own)
      : (otherCluster ?? ownCluster) !== ownCluster;
    const ordered = this.orderedCharts.get(own) ?? [];
    if (isElsewhere || ordered.includes(other)) return;

    append(this.orderedCharts, own, other);
    if (comesAfter(own, other) || comesAfter(other, own)) return;
    // cdk8s numbers every file once one chart depends on another, and an unchanged program must keep its file names.
    if (editionOf(binding) > 1) return binding.node.addDependency(setup.construct);
    addNotice(binding, 'servicebinding/chart-order', `the chart ${other.node.path} has the binding's mapping or role, and must be applied first; `
      + 'edition 2 or addDependency orders the charts, which numbers their files');
  }
}

/** Whether cdk8s already puts a chart after another. A chart comes after those nested in it, and after those that anything in it depends on. */
function comesAfter(chart: Chart, other: Chart): boolean {
  const earlier = new Set([chart]);
  for (const current of earlier) {
    for (const construct of current.node.findAll()) {
      for (const needed of [construct, ...construct.node.dependencies]) earlier.add(Chart.of(needed));
    }
    if (earlier.has(other)) return true;
  }
  return false;
}
