import { Construct } from 'constructs';
import { evaluate, standIn, symbolic } from '../../convert/expression';
import { Printer } from '../../convert/printer';
import { invocationOf } from '../../convert/statement';
import * as core from '../../core/cluster';
import { ClusterContext, ClusterStatement, GARDENER, OPENSHIFT } from '../../manifest/cluster';

/** The new app's copy of the facts. */
export const FACTS_FILE = 'facts.yaml';

const ID = 'cluster';
const Cluster = symbolic('Cluster', core.Cluster);

/** The `Cluster` of a new app, as the flags state it. */
export class AppCluster {
  private readonly props?: core.ClusterProps;

  /** @param factsFile where the facts lie until they are copied */
  constructor({ openshift, gardener, platform }: ClusterStatement, private readonly factsFile?: string) {
    const stated = new ClusterContext({ openshift, gardener, platform });
    const props = { openshift: stated.statedRelease(OPENSHIFT), gardener: stated.statedRelease(GARDENER), platform: stated.platform };
    const entries = Object.entries(props).filter(([, value]) => value !== undefined);
    this.props = entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }

  /** The call that makes it, to print as TypeScript or to run. It prints the path of the facts' copy, and runs with the original. */
  public expression(app: Construct): core.Cluster {
    if (this.factsFile === undefined) return new Cluster(app, ID, this.props);
    return Cluster.fromFile(app, ID, standIn({ type: 'name', name: `'${FACTS_FILE}'`, value: this.factsFile }), this.props);
  }

  public createIn(app: Construct): core.Cluster {
    return evaluate(this.expression(symbolic('app', app)), new Map()) as core.Cluster;
  }

  /** The statement that declares the variable `cluster`. */
  public toTypeScript(): string {
    const creation = invocationOf(this.expression(symbolic('app', {} as Construct)));
    return new Printer(new Map([[creation, 'cluster']])).statement(creation);
  }

  /** The same statement in Python. */
  public toPython(): string {
    const props = Object.entries(this.props ?? {}).map(([name, value]) => `, ${name}=${JSON.stringify(value)}`).join('');
    return `cluster = ${this.factsFile === undefined ? `Cluster(app, "${ID}"` : `Cluster.from_file(app, "${ID}", "${FACTS_FILE}"`}${props})`;
  }

  /** The comment above the call. */
  public get advice(): string {
    return this.factsFile === undefined
      ? 'The cluster that the charts go to. Its props "openshift" and "gardener" choose the releases to write and check for.'
      : 'The cluster that the charts go to. After an upgrade, write its facts again with "cdk8s-platform discover".';
  }
}
