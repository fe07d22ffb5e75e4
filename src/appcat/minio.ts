import { Construct } from 'constructs';
import { MINIO } from './api/kinds';
import { MINIO_KEYS } from './api/secrets';
import { Claim, ClaimProps } from './claim';
import { S3Connection } from './connection';
import { keyRefs } from './credentials';
import { InstanceOptions, RestoreOptions } from './options';
import { instanceParameters } from './parameters';
import { restoreParameters } from './restore';
import { toJson_VshnMinioProps } from '../../imports/vshn.appcat.vshn.io';
import { section } from '../core/l1-body';

/** How MinIO spreads its data. */
export enum MinioMode {
  /** Over four or more instances. */
  DISTRIBUTED = 'distributed',

  /** On one instance. Leave `instances` out: it has no effect, and cannot be below 4. */
  STANDALONE = 'standalone',
}

/** What a `Minio` takes. */
export interface MinioProps extends ClaimProps, InstanceOptions {
  /**
   * How the data is spread. A later change leaves the data behind.
   *
   * @default MinioMode.DISTRIBUTED
   */
  readonly mode?: MinioMode;

  /**
   * The storage class of the disks.
   *
   * @default - the cluster's
   */
  readonly storageClass?: string;

  /**
   * The backup to start from. AppCat never reads it for a MinIO, which starts empty.
   *
   * @default - an empty server
   */
  readonly restore?: RestoreOptions;
}

/**
 * A MinIO server: the kind `VSHNMinio`.
 *
 * @example
 * new appcat.Minio(chart, 'Scratch', { mode: appcat.MinioMode.STANDALONE });
 */
export class Minio extends Claim {
  constructor(scope: Construct, id: string, props: MinioProps = {}) {
    super(scope, id);
    this._defineClaim({
      kind: MINIO,
      props,
      service: 'minio',
      toJson: toJson_VshnMinioProps,
      parameters: () => ({
        ...instanceParameters(props),
        storageClass: props.storageClass,
        restore: restoreParameters(this, MINIO, props.restore),
        service: section({ mode: props.mode }),
      }),
    });
  }

  /** The entries of the connection Secret, for a container's env. They are the administrator's, and the URL is plain HTTP. */
  public get connection(): S3Connection {
    return keyRefs(this.connectionSecret, MINIO_KEYS);
  }
}
