import { POD_SECURITY_ANNOTATION } from './api/vocabulary';
import { DeploymentPolicy, PodSecurityLevel, RegistrationOptions } from './registration-options';

export function policyOf({ policy, resources }: RegistrationOptions): DeploymentPolicy | undefined {
  return policy ?? (resources?.length ? undefined : DeploymentPolicy.ALWAYS);
}

export function podSecurityAnnotations({ podSecurity = PodSecurityLevel.BASELINE }: RegistrationOptions): Record<string, string> {
  return podSecurity === PodSecurityLevel.UNSET ? {} : { [POD_SECURITY_ANNOTATION]: podSecurity };
}
