import * as api from '..';
import { Converter } from '../../convert/converter';
import { enumMember, optional, symbolic } from '../../convert/expression';
import { tlsProfileFrom } from '../../convert/tls-profile';
import { listFrom, stringsFrom } from '../../convert/values';
import { at, stringAt } from '../../manifest/json';

const openshift = symbolic('openshift', api);

export const convertApiServer: Converter['convert'] = (manifest, { scope, id, secretRef }) => {
  const spec = at(manifest, 'spec');
  return new openshift.ApiServer(scope, id, optional({
    auditProfile: enumMember(openshift.AuditProfile, at(spec, 'audit', 'profile')),
    auditRules: listFrom(at(spec, 'audit', 'customRules'), rule => {
      const [group, profile] = [stringAt(rule, 'group'), enumMember(openshift.AuditProfile, at(rule, 'profile'))] as const;
      return group === undefined || profile === undefined ? undefined : { group, profile };
    }),
    encryption: enumMember(openshift.EncryptionType, at(spec, 'encryption', 'type')),
    tlsSecurityProfile: tlsProfileFrom(at(spec, 'tlsSecurityProfile')),
    servingCertificates: listFrom(at(spec, 'servingCerts', 'namedCertificates'), certificate => {
      const name = stringAt(certificate, 'servingCertificate', 'name');
      return name === undefined ? undefined : { secret: secretRef(name, 'openshift-config'), names: stringsFrom(at(certificate, 'names')) };
    }),
    clientCaConfigMap: stringAt(spec, 'clientCA', 'name'),
    additionalCorsAllowedOrigins: stringsFrom(at(spec, 'additionalCORSAllowedOrigins')),
    pruneGuard: optional(false),
  }));
};
