import { Validation, ValidationOptions } from '../../src';

/** The findings of some manifests, each as `severity rule path`. */
export function findingsOf(manifests: any[], options?: ValidationOptions): string[] {
  return Validation.checkManifests(manifests, options).findings.map(({ severity, rule, path }) => `${severity} ${rule} ${path}`);
}
