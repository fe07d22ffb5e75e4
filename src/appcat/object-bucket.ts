import { Construct } from 'constructs';
import { OBJECT_BUCKET } from './api/kinds';
import { BUCKET_KEYS } from './api/secrets';
import { Claim, ClaimProps } from './claim';
import { BucketConnection } from './connection';
import { keyRefs } from './credentials';
import { pinned } from './defaults';
import { toJson_ObjectBucketProps } from '../../imports/appcat.vshn.io';
import { section } from '../core/l1-body';

/** What deleting the claim does to a bucket that holds objects. */
export enum BucketDeletionPolicy {
  /** The bucket stays until it is empty. */
  DELETE_IF_EMPTY = 'DeleteIfEmpty',

  /** Every object is erased. */
  DELETE_ALL = 'DeleteAll',
}

/** What an `ObjectBucket` takes. */
export interface ObjectBucketProps extends ClaimProps {
  /**
   * The bucket's name, which must be free at the provider. It cannot be changed, added or removed later.
   *
   * @default - AppCat generates one; read it from `connection.bucketName`
   */
  readonly bucketName?: string;

  /**
   * The provider's region, such as `lpg` or `ch-gva-2`.
   *
   * @default - omitted; the cluster decides
   */
  readonly region?: string;

  /**
   * What deleting the claim does to the objects (`bucketDeletionPolicy`).
   *
   * @default BucketDeletionPolicy.DELETE_IF_EMPTY
   */
  readonly deletionPolicy?: BucketDeletionPolicy;

  /**
   * Whether the cluster refuses to delete the claim. To remove one, apply it with false first.
   *
   * @default true
   */
  readonly deletionProtection?: boolean;
}

/**
 * An S3 bucket at the cluster's provider, with an access key of its own.
 *
 * @example
 * new appcat.ObjectBucket(chart, 'Invoices', { region: 'lpg' });
 */
export class ObjectBucket extends Claim {
  constructor(scope: Construct, id: string, props: ObjectBucketProps = {}) {
    super(scope, id);
    this._defineClaim({
      kind: OBJECT_BUCKET,
      props,
      service: 'bucket',
      toJson: toJson_ObjectBucketProps,
      parameters: () => ({
        bucketName: props.bucketName,
        region: props.region,
        bucketDeletionPolicy: props.deletionPolicy ?? pinned(props, BucketDeletionPolicy.DELETE_IF_EMPTY),
        security: section({ deletionProtection: props.deletionProtection }),
      }),
    });
  }

  /** The entries of the connection Secret, for a container's env. */
  public get connection(): BucketConnection {
    return keyRefs(this.connectionSecret, BUCKET_KEYS);
  }
}
