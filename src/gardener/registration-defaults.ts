import { IConstruct } from 'constructs';
import { cloudsOf, hasMtuCustomizer } from './api/pod-security';
import { POD_SECURITY_ANNOTATION } from './api/vocabulary';
import { DeploymentPolicy, PodSecurityLevel, RegistrationOptions } from './registration-options';
import { editionOf } from '../core/edition';
import { Json } from '../manifest/json';
import { addNotice } from '../synth/notices';

export function policyOf({ policy, resources }: RegistrationOptions): DeploymentPolicy | undefined {
  return policy ?? (resources?.length ? undefined : DeploymentPolicy.ALWAYS);
}

/** @param values the values of the extension's chart, if they are known */
export function podSecurityOf(owner: IConstruct, { podSecurity, resources = [] }: RegistrationOptions, values: Json | undefined): PodSecurityLevel {
  if (podSecurity !== undefined) return podSecurity;
  const clouds = cloudsOf(resources.map(resource => resource._entry));
  if (clouds.length === 0) return PodSecurityLevel.BASELINE;
  if (clouds.includes('aws') && hasMtuCustomizer(values)) return PodSecurityLevel.PRIVILEGED;
  if (editionOf(owner) >= 2) return PodSecurityLevel.UNSET;
  addNotice(owner, 'gardener/provider-pod-security',
    "the default Pod Security level baseline stops a provider that runs pods on the seed's hosts; set podSecurity to the level that its makers publish, or use edition 2, which enforces none");
  return PodSecurityLevel.BASELINE;
}

export function podSecurityAnnotations(level: PodSecurityLevel): Record<string, string> {
  return level === PodSecurityLevel.UNSET ? {} : { [POD_SECURITY_ANNOTATION]: level };
}
