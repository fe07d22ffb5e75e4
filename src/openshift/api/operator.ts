/** The only name that the operators read. */
export const SINGLETON_NAME = 'cluster';

export const SERVICE_CA = ['spec', 'useMoreSecureServiceCA'];
