import { Size } from 'cdk8s';
import { Construct } from 'constructs';
import { ETCD } from './api/kinds';
import { StaticPodOperator, StaticPodOperatorProps } from './static-pod-operator';
import { toJson_EtcdSpec } from '../../imports/operator.openshift.io';
import { l1Body } from '../core/l1-body';
import { toWholeUnits } from '../core/units';

const MIN_QUOTA_GIB = 8;
const MAX_QUOTA_GIB = 32;

/** The timing of etcd's heartbeats and elections. */
export enum HardwareSpeed {
  /** For a fast network and fast disks. */
  STANDARD = 'Standard',

  /** Longer timeouts, for high latency between the control-plane nodes. */
  SLOWER = 'Slower',
}

/** A feature set other than the default. A cluster that has one can never upgrade. */
export enum FeatureSet {
  /** The technology previews. */
  TECH_PREVIEW_NO_UPGRADE = 'TechPreviewNoUpgrade',

  /** The developer previews. */
  DEV_PREVIEW_NO_UPGRADE = 'DevPreviewNoUpgrade',

  /** Feature gates chosen one by one. */
  CUSTOM_NO_UPGRADE = 'CustomNoUpgrade',
}

/** The size limit of etcd's database, which only some feature sets have. */
export interface BackendQuota {
  /** Whole GiB from 8 to 32; later releases stop at 16. The cluster never lets it decrease. */
  readonly size: Size;

  /** The feature set that the cluster runs. This declares it, and does not switch it on. */
  readonly featureSet: FeatureSet;
}

/** What an `Etcd` takes. */
export interface EtcdProps extends StaticPodOperatorProps {
  /**
   * The timing profile. A change restarts the pods.
   *
   * @default - omitted; the operator chooses by platform
   */
  readonly controlPlaneHardwareSpeed?: HardwareSpeed;

  /**
   * The size limit of the database (`backendQuotaGiB`).
   *
   * The checks know the default feature set only, so this suppresses `schema/unknown-field` on the object.
   *
   * @default - omitted; 8 GiB
   */
  readonly backendQuota?: BackendQuota;
}

/**
 * The configuration of OpenShift's etcd.
 *
 * @example
 * // Tolerates more latency between the members. The change restarts etcd, one member at a time.
 * new openshift.Etcd(chart, 'Etcd', { controlPlaneHardwareSpeed: openshift.HardwareSpeed.SLOWER });
 */
export class Etcd extends StaticPodOperator {
  constructor(scope: Construct, id: string, props: EtcdProps = {}) {
    super(scope, id);
    const { backendQuota, controlPlaneHardwareSpeed } = props;
    const backendQuotaGiB = backendQuota && quotaInGibibytes(backendQuota.size, `${this.node.path}: backendQuota.size`);
    this._defineOperator(ETCD, props, spec => ({ spec: { ...l1Body(toJson_EtcdSpec, { ...spec, controlPlaneHardwareSpeed }), backendQuotaGiB } }));
    if (backendQuota) this.suppress('schema/unknown-field', `the feature set ${backendQuota.featureSet} has backendQuotaGiB`);
  }
}

/** The schema lacks the field, so no check of the manifest would see these bounds. */
function quotaInGibibytes(size: Size, prop: string): number {
  const quota = toWholeUnits(size, 'GiB', prop);
  if (quota < MIN_QUOTA_GIB || quota > MAX_QUOTA_GIB) throw new Error(`${prop} must be from ${MIN_QUOTA_GIB} to ${MAX_QUOTA_GIB} GiB, got ${quota} GiB`);
  return quota;
}
