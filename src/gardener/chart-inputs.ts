import { Construct } from 'constructs';
import { formatPlaceholder } from './api/placeholders';
import { GARDEN_NAMESPACE, ROLES, ROLE_LABEL } from './api/vocabulary';
import { ChartOptions } from './chart-value';
import { HelmChart } from './helm-chart';
import { isChartValue } from './markers';
import { isPlainMap } from './overlay';
import { ExtensionSpecDeploymentResources } from '../../imports/operator.gardener.cloud';
import { ObjectRef, apiObjectOf } from '../core/references';

/** Collects the Secrets and ConfigMaps that the charts of one construct use. Each gets an alias and a role label, and is written before the construct. */
export class ChartInputs {
  private readonly entries: ExtensionSpecDeploymentResources[] = [];

  constructor(private readonly owner: Construct, private readonly options: ChartOptions) {
    for (const { name, resourceRef } of options.referencedResources ?? []) this.declare(name, resourceRef);
  }

  /** The field `resources`. Read it after all values are resolved. */
  public get resources(): ExtensionSpecDeploymentResources[] | undefined {
    return this.entries.length > 0 ? this.entries : undefined;
  }

  public useChart(chart: HelmChart): void {
    for (const { object, role } of chart._secrets) this.use(object, role);
  }

  /** A copy of some values with a placeholder for each `ChartValue`. */
  public resolve(value: unknown): unknown {
    if (isChartValue(value)) return formatPlaceholder({ alias: this.aliasOf(value._object), key: value._key });
    if (Array.isArray(value)) return value.map(item => this.resolve(item));
    if (!isPlainMap(value)) return value;
    // Sorted, so that aliases are handed out in one order in every language.
    return Object.fromEntries(Object.keys(value).sort().map(key => [key, this.resolve(value[key])]));
  }

  /** `db-login` becomes `dbLogin`. */
  private aliasOf(object: ObjectRef): string {
    const known = this.entries.find(({ resourceRef }) => resourceRef.kind === object.kind && resourceRef.name === object.name);
    if (known) return known.name;

    const stem = object.name.replace(/[^A-Za-z0-9]+([A-Za-z0-9]?)/g, (_, next: string) => next.toUpperCase()).replace(/^(?![A-Za-z])/, 'ref');
    let alias = stem;
    for (let count = 2; this.entries.some(({ name }) => name === alias); count++) alias = `${stem}${count}`;
    this.declare(alias, object);
    return alias;
  }

  private declare(alias: string, object: ObjectRef): void {
    this.entries.push({ name: alias, resourceRef: { apiVersion: object.apiVersion, kind: object.kind, name: object.name } });
    this.use(object, ROLES.values);
  }

  private use({ kind, name, namespace = GARDEN_NAMESPACE, _construct }: ObjectRef, role: string): void {
    if (namespace !== GARDEN_NAMESPACE) {
      throw new Error(`${this.owner.node.path}: the ${kind} "${name}" is in the namespace "${namespace}", but Gardener reads it from "${GARDEN_NAMESPACE}"; move it there`);
    }
    if (!_construct) return;
    this.owner.node.addDependency(_construct);
    const { metadata } = apiObjectOf(_construct);
    if ((this.options.labelReferences ?? true) && metadata.getLabel(ROLE_LABEL) === undefined) metadata.addLabel(ROLE_LABEL, role);
  }
}
