import { PROVIDER_KINDS } from './vocabulary';
import { Json, at } from '../../manifest/json';

interface Served {
  readonly kind: string;
  readonly type: string;
  readonly primary?: boolean;
}

/** The clouds that a registration is the provider of. */
export function cloudsOf(resources: readonly Served[]): string[] {
  return resources.filter(({ kind, primary }) => PROVIDER_KINDS.includes(kind) && primary !== false).map(({ type }) => type);
}

/** Whether the chart of provider-aws, with these values, has its DaemonSet on the host network. Only the level `privileged` admits that. */
export function hasMtuCustomizer(values: Json | undefined): boolean {
  return at(values, 'config', 'featureGates', 'MTUCustomizer') !== false;
}
