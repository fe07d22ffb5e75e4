import { enumMember, symbolic } from './expression';
import { stringsFrom } from './values';
import { TlsSecurityProfile, TlsVersion } from '../core/tls-profile';
import { Json, at } from '../manifest/json';

const Profile = symbolic('TlsSecurityProfile', TlsSecurityProfile);

export function tlsProfileFrom(profile: Json | undefined): TlsSecurityProfile | undefined {
  const version = enumMember(symbolic('TlsVersion', TlsVersion), at(profile, 'custom', 'minTLSVersion'));
  const ciphers = stringsFrom(at(profile, 'custom', 'ciphers'));
  switch (at(profile, 'type')) {
    case 'Old': return Profile.OLD;
    case 'Intermediate': return Profile.INTERMEDIATE;
    case 'Modern': return Profile.MODERN;
    case 'Custom': return version && (ciphers ? Profile.custom(version, ciphers) : Profile.custom(version));
    default: return undefined;
  }
}
