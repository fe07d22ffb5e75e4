import { Json, at, stringAt } from './json';

/** What OpenShift makes of a `tlsSecurityProfile`. Two that give the same are one profile, and none at all is Intermediate. */
export function effectiveTlsProfile(profile: Json | undefined): Json {
  const type = stringAt(profile, 'type') || 'Intermediate';
  return type === 'Custom' ? at(profile, 'custom') ?? 'Intermediate' : type;
}
