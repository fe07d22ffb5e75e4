import { Construct } from 'constructs';
import { REDIS } from './api/kinds';
import { REDIS_KEYS } from './api/secrets';
import { Claim, ClaimProps } from './claim';
import { RedisConnection } from './connection';
import { keyRefs } from './credentials';
import { pinned } from './defaults';
import { RestoreOptions, ServiceOptions } from './options';
import { quantityOf, serviceParameters } from './parameters';
import { restoreParameters } from './restore';
import { toJson_VshnRedisProps } from '../../imports/vshn.appcat.vshn.io';
import { section } from '../core/l1-body';

/** What a `Redis` takes. */
export interface RedisProps extends ClaimProps, ServiceOptions {
  /**
   * The version: `7.0`, `7.2` or `8.0`.
   *
   * @default "7.2"
   */
  readonly version?: string;

  /**
   * Lines for `redis.conf` (`redisSettings`).
   *
   * @default - none
   */
  readonly settings?: string;

  /**
   * Whether connections use TLS. Without it the URL in the Secret is wrong, since that always starts with `rediss://`.
   *
   * @default true
   */
  readonly tls?: boolean;

  /**
   * Whether a client must show a certificate (`tls.authClients`). The connection Secret holds one.
   *
   * @default true
   */
  readonly tlsAuthClients?: boolean;

  /**
   * The backup to start from, which needs a `backupName`. On a Redis that exists, it erases the data that is there.
   *
   * @default - an empty server
   */
  readonly restore?: RestoreOptions;
}

/**
 * A Redis server, or three with Sentinel: the kind `VSHNRedis`.
 *
 * @example
 * new appcat.Redis(chart, 'Sessions', { size: { memory: Size.gibibytes(2) } });
 */
export class Redis extends Claim {
  constructor(scope: Construct, id: string, props: RedisProps = {}) {
    super(scope, id);
    const { size = {} } = props;
    this._defineClaim({
      kind: REDIS,
      props,
      service: 'redis',
      tls: props.tls,
      toJson: toJson_VshnRedisProps,
      parameters: () => ({
        ...serviceParameters(REDIS, props),
        size: section({
          plan: size.plan,
          disk: quantityOf(size.disk),
          cpuLimits: size.cpu,
          memoryLimits: quantityOf(size.memory),
          cpuRequests: size.cpuRequest,
          memoryRequests: quantityOf(size.memoryRequest),
        }),
        tls: section({ enabled: props.tls, authClients: props.tlsAuthClients }),
        restore: restoreParameters(this, REDIS, props.restore),
        service: section({ version: props.version ?? pinned(props, '7.2'), serviceLevel: props.serviceLevel, redisSettings: props.settings }),
      }),
    });
  }

  /** The entries of the connection Secret, for a container's env. */
  public get connection(): RedisConnection {
    return keyRefs(this.connectionSecret, REDIS_KEYS);
  }
}
