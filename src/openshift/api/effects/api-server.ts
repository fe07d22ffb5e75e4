import { Json, at, jsonEqual, listAt, stringAt } from '../../../manifest/json';
import { sparedBy } from '../../../manifest/prune-guard';
import { effectiveTlsProfile } from '../../../manifest/tls-profile';
import { Effect } from '../../../validation/effect';
import { API_SERVER } from '../kinds';
import { isSingleton } from '../operator';

/**
 * What a revision of the API servers takes from each field of the spec (cluster-kube-apiserver-operator's pkg/operator/configobservation).
 * The servers reload a certificate's Secret and the client CA while they run.
 */
const REVISION_FIELDS: Readonly<Record<string, (value: Json | undefined) => Json>> = {
  audit: audit => [stringAt(audit, 'profile') || 'Default', listAt(audit, 'customRules')],
  encryption: encryptionOf,
  tlsSecurityProfile: effectiveTlsProfile,
  servingCerts: certificates => listAt(certificates, 'namedCertificates').map(certificate => listAt(certificate, 'names')),
  additionalCORSAllowedOrigins: origins => [...new Set(listAt(origins).filter(origin => typeof origin === 'string'))].sort(),
};

function encryptionOf(encryption: Json | undefined): string {
  return stringAt(encryption, 'type') || 'identity';
}

const apiServersRolled: Effect = {
  id: 'openshift/api-servers-rolled',
  destructive: false,
  disruptive: true,
  summary: 'A change to the audit policy, the encryption, the TLS profile, the certificates\' names or the CORS origins restarts the API servers.',
  kinds: [API_SERVER],
  actions: ['create', 'update'],
  describe({ before, after }) {
    if (!isSingleton(after)) return undefined;
    const changed = Object.entries(REVISION_FIELDS)
      .filter(([field, render]) => !jsonEqual(render(at(before?.object, 'spec', field)), render(at(after.object, 'spec', field))))
      .map(([field]) => field).join(', ');
    const cause = before ? `because of the change to ${changed}` : `unless the cluster's own object already has this ${changed}`;
    return changed ? `the kube-apiserver pods restart, one control-plane node at a time, ${cause}` : undefined;
  },
};

const encryptionChanged: Effect = {
  id: 'openshift/encryption-changed',
  destructive: false,
  summary: 'A change of the encryption rewrites every Secret, ConfigMap, Route and OAuth token in etcd.',
  kinds: [API_SERVER],
  actions: ['create', 'update'],
  describe({ before, after }) {
    const [was, is] = [before, after].map(side => encryptionOf(at(side?.object, 'spec', 'encryption')));
    if (!isSingleton(after) || was === is) return undefined;
    const objects = 'every Secret, ConfigMap, Route and OAuth token in etcd';
    if (is === 'identity') return `${objects} is decrypted, and stored in the clear from then on`;
    return `${objects} is rewritten with ${is}${before ? '' : ', unless it already is'}; take no backup until that ends, and keep the keys with each backup`;
  },
};

const apiServerKept: Effect = {
  id: 'openshift/api-server-kept',
  destructive: false,
  summary: 'A guarded APIServer stays in the cluster when it leaves the repository.',
  kinds: [API_SERVER],
  actions: ['delete'],
  describe: ({ before }) => isSingleton(before) && sparedBy(before.object).length > 0 ? 'the object stays, with its present settings' : undefined,
};

export const API_SERVER_EFFECTS = [apiServersRolled, encryptionChanged, apiServerKept];
