import type { Subject } from '../../validation/rule';

/** The only name that the operators read. */
export const SINGLETON_NAME = 'cluster';

export const SERVICE_CA = ['spec', 'useMoreSecureServiceCA'];

/** Whether an object is the one of its kind that the operator reads. */
export function isSingleton(subject: Subject | undefined): subject is Subject {
  return subject?.identity.name === SINGLETON_NAME;
}
