import { parameter } from './claim';
import { FORGEJO, KEYCLOAK, MARIADB, MINIO, NEXTCLOUD, POSTGRESQL, REDIS } from './kinds';
import { stringAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';
import { parseQuantity } from '../../manifest/quantity';
import { quote } from '../../validation/wording';

export const DISK = parameter('size', 'disk');
export const PLAN = parameter('size', 'plan');

function plans(disk: string, ...names: string[]): [string, string][] {
  return names.map(name => [name, disk]);
}

/** The plans that AppCat's installer ships, the default first, with their disks. A cluster may define others under the same names. */
const STOCK_PLANS: Readonly<Record<string, readonly [string, string][]>> = {
  [POSTGRESQL.kind]: [...plans('20Gi', 'standard-2', 'plus-2'), ...plans('40Gi', 'standard-4', 'plus-4')],
  [REDIS.kind]: plans('16Gi', 'standard-1', 'standard-512m', 'standard-2', 'standard-4', 'plus-512m', 'plus-1', 'plus-2', 'plus-4'),
  [MARIADB.kind]: plans('16Gi', 'standard-1', 'standard-512m', 'standard-2', 'standard-4', 'standard-8'),
  [KEYCLOAK.kind]: plans('16Gi', 'standard-2', 'standard-4', 'standard-8'),
  [NEXTCLOUD.kind]: plans('16Gi', 'standard-2', 'standard-4', 'standard-8'),
  [FORGEJO.kind]: [['small', '50Gi'], ['mini', '10Gi'], ['medium', '200Gi'], ['large', '500Gi']],
  [MINIO.kind]: plans('50Gi', 'standard-1'),
};

export interface Disk {
  readonly bytes: number;
  readonly quantity: string;
  /** The stock plan that the size is assumed from. Undefined when the claim states its disk. */
  readonly plan?: string;
}

/** The disk of a service, or undefined if it is unparsable or comes from a plan that only the cluster knows. */
export function diskOf(claim: Manifest): Disk | undefined {
  const stated = stringAt(claim, ...DISK);
  const named = stringAt(claim, ...PLAN);
  const [plan, quantity] = stated ? [undefined, stated] : STOCK_PLANS[claim.kind].find(([name]) => !named || name === named) ?? [];
  const bytes = parseQuantity(quantity);
  return quantity === undefined || bytes === undefined ? undefined : { bytes, quantity, plan };
}

export function describeDisk({ quantity, plan }: Disk): string {
  return plan ? `${quote(quantity)} (the stock plan ${plan})` : quote(quantity);
}
