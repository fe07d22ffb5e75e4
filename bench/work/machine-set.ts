/** What varies between the MachineSets of the benchmark. Every way to write them starts from this. */
export interface Variant {
  readonly name: string;
  readonly zone: string;
  readonly replicas: number;
}

export const INFRASTRUCTURE_ID = 'prod-x7k2p';
export const AMI = 'ami-0123456789abcdef0';

export function variant(index: number): Variant {
  const zone = `eu-west-1${'abc'[index % 3]}`;
  return { name: `${INFRASTRUCTURE_ID}-pool-${index}-${zone}`, zone, replicas: 1 + index % 5 };
}
