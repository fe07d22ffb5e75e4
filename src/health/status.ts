import { ObjectIdentity } from '../manifest/manifest';

/** How an object is doing. The words are Argo CD's. */
export enum HealthStatus {
  /** It has reached the state that its manifest asks for. */
  HEALTHY = 'healthy',

  /** It is on its way there, or it is being deleted. */
  PROGRESSING = 'progressing',

  /** It has failed. Its controller may still retry. */
  DEGRADED = 'degraded',

  /** It is paused, switched off or waiting for a person. */
  SUSPENDED = 'suspended',

  /** Its controller cannot tell, or this library has no check for its kind. */
  UNKNOWN = 'unknown',
}

/** The health of one object. */
export interface ObjectHealth {
  /** The object. */
  readonly object: ObjectIdentity;

  /** The verdict. */
  readonly health: HealthStatus;

  /** The condition or field that decided, with its reason. The wording may change between releases. */
  readonly message: string;
}
