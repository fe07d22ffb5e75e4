import { ApiObjectMetadata } from 'cdk8s';
import { SecretRef } from '../../core/references';

/**
 * What every typed provider takes.
 *
 * No prop of a provider is required by its type, because a pool's zone may supply it. One that is still missing stops the synth.
 */
export interface CommonProviderProps {
  /**
   * The Secret with the Ignition config that a new machine boots from.
   *
   * @default - `worker-user-data`, or `master-user-data` on the control plane
   */
  readonly userDataSecret?: SecretRef;

  /**
   * The Secret with which the controller calls the platform.
   *
   * @default - the one that the installer made, such as `aws-cloud-credentials`
   */
  readonly credentialsSecret?: SecretRef;

  /**
   * Whether props that you leave out get their documented defaults. If false, the value holds only what you state.
   *
   * To switch off one default that is a string or a list, give an empty one.
   *
   * @default true
   */
  readonly useDefaults?: boolean;

  /**
   * The value's `apiVersion`, to keep the legacy group of an existing set.
   *
   * @default - the current one, in the group `machine.openshift.io`
   */
  readonly apiVersion?: string;

  /**
   * The metadata embedded in the value. It reaches neither the Machine nor the Node.
   *
   * @default - none
   */
  readonly metadata?: ApiObjectMetadata;
}
