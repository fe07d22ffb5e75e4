import { Construct } from 'constructs';
import { POOL_LABEL_PREFIX } from './api/pools';
import type { PoolSelection } from './machine-config-pool';
import { LabelSelector } from '../core/label-selector';

/** The selector of a config. It also puts the config after its pool, because the operator reports a failure until the pool exists. */
export function selectPools(config: Construct, { pool, poolSelector }: PoolSelection): LabelSelector {
  if (!pool === !poolSelector) throw new Error(`${config.node.path}: give either "pool", such as MachineConfigPool.WORKER, or "poolSelector"`);
  if (Construct.isConstruct(pool)) config.node.addDependency(pool);
  return poolSelector ?? { matchLabels: { [POOL_LABEL_PREFIX + pool!.name]: '' } };
}
