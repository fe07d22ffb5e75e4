/* eslint-disable @typescript-eslint/no-require-imports -- only an APIServer with CORS origins loads the regular expression engine */
import { OPENSHIFT } from '../../../manifest/cluster';
import { at, listAt, mapAt, stringAt } from '../../../manifest/json';
import { sparedBy } from '../../../manifest/prune-guard';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { anyOf, quote } from '../../../validation/wording';
import { API_SERVER } from '../kinds';
import { SINGLETON_NAME, isSingleton } from '../operator';

const ADMISSION = 'openshift/kubernetes openshift-kube-apiserver/admission/customresourcevalidation';
const ADMISSION_PLUGIN = `${ADMISSION}/apiserver`;
const TLS = ['spec', 'tlsSecurityProfile'];
const PROFILES = ['old', 'intermediate', 'modern', 'custom'];
const HTTP2_CIPHERS = ['ECDHE-RSA-AES128-GCM-SHA256', 'ECDHE-ECDSA-AES128-GCM-SHA256'];
const MOST_CERTIFICATES = 10;

const apiServerName: Rule = {
  id: 'openshift/api-server-name',
  severity: Severity.ERROR,
  summary: 'An APIServer is named "cluster".',
  source: ADMISSION_PLUGIN,
  kinds: [API_SERVER],
  operations: ['create'],
  check({ identity: { name } }, report) {
    if (name !== SINGLETON_NAME) report(['metadata', 'name'], `OpenShift refuses an APIServer named ${quote(name)}`, 'name it "cluster"');
  },
};

const apiServerDelete: Rule = {
  id: 'openshift/api-server-delete',
  severity: Severity.ERROR,
  summary: 'The APIServer is never deleted.',
  source: `${ADMISSION}/config`,
  kinds: [API_SERVER],
  operations: ['delete'],
  check(subject, report) {
    if (!isSingleton(subject) || sparedBy(subject.object).length > 0) return;
    report([], 'OpenShift refuses to delete the APIServer, so pruning fails', 'apply it with a prune guard before you remove it from the manifests');
  },
};

const tlsProfile: Rule = {
  id: 'openshift/tls-profile',
  severity: Severity.ERROR,
  summary: 'A TLS profile has a type and the field of that type. A custom one has a cipher that HTTP/2 needs, or no cipher with TLS 1.3.',
  source: ADMISSION_PLUGIN,
  kinds: [API_SERVER],
  check({ object }, report) {
    const profile = mapAt(object, ...TLS);
    const field = stringAt(profile, 'type')?.toLowerCase();
    if (!field) {
      if (PROFILES.some(name => mapAt(profile, name))) report([...TLS, 'type'], 'OpenShift refuses a profile without its type', 'add the type');
      return;
    }
    if (!PROFILES.includes(field)) return;
    if (!mapAt(profile, field)) return report([...TLS, field], 'OpenShift refuses a type without the field of its name', `add ${field}: {}`);
    if (field !== 'custom') return;

    const [path, ciphers] = [[...TLS, field, 'ciphers'], listAt(profile, field, 'ciphers')];
    if (at(profile, field, 'minTLSVersion') === 'VersionTLS13') {
      if (ciphers.length > 0) report(path, 'OpenShift refuses ciphers with TLS 1.3, where they cannot be chosen', 'remove them');
    } else if (!HTTP2_CIPHERS.some(cipher => ciphers.includes(cipher))) {
      report(path, 'OpenShift refuses a list without a cipher that HTTP/2 needs', `add ${anyOf(HTTP2_CIPHERS)}`);
    }
  },
};

const tlsModern: Rule = {
  id: 'openshift/tls-13-unsupported',
  severity: Severity.WARNING,
  summary: 'Before OpenShift 4.19 the control plane does not support a profile that needs TLS 1.3.',
  source: ADMISSION_PLUGIN,
  kinds: [API_SERVER],
  check({ object, cluster }, report) {
    const type = at(object, ...TLS, 'type');
    const needs13 = type === 'Modern' || (type === 'Custom' && at(object, ...TLS, 'custom', 'minTLSVersion') === 'VersionTLS13');
    if (!needs13 || cluster.has(OPENSHIFT, '4.19')) return;
    report(TLS, `the control plane of OpenShift ${cluster.release(OPENSHIFT)} does not support TLS 1.3 as the minimum`, 'use Intermediate until 4.19');
  },
};

const corsOrigin: Rule = {
  id: 'openshift/cors-origin',
  severity: Severity.ERROR,
  summary: 'Each additional CORS origin is a regular expression that Go compiles.',
  source: ADMISSION_PLUGIN,
  kinds: [API_SERVER],
  check({ object }, report) {
    const path = ['spec', 'additionalCORSAllowedOrigins'];
    listAt(object, ...path).forEach((origin, index) => {
      if (typeof origin !== 'string') return;
      const { RE2JS } = require('re2js') as typeof import('re2js');
      try {
        RE2JS.compile(origin);
      } catch {
        report([...path, index], `${quote(origin)} is no regular expression in Go's syntax`, String.raw`write it like (?i)//app\.example\.org(:|\z)`);
      }
    });
  },
};

const namedCertificates: Rule = {
  id: 'openshift/named-certificates',
  severity: Severity.WARNING,
  summary: 'There are at most ten named certificates. Each has a Secret and host names of its own, and none is for the internal host.',
  source: 'openshift/cluster-kube-apiserver-operator pkg/operator/configobservation/apiserver/observe_apiserver.go',
  kinds: [API_SERVER],
  check({ object }, report) {
    const path = ['spec', 'servingCerts', 'namedCertificates'];
    const certificates = listAt(object, ...path);
    if (certificates.length > MOST_CERTIFICATES) {
      report(path, `the operator degrades on more than ${MOST_CERTIFICATES} certificates, got ${certificates.length}`, 'put several names in one certificate');
    }
    const seen = new Set<string>();
    certificates.forEach((certificate, index) => {
      if (!stringAt(certificate, 'servingCertificate', 'name')) {
        report([...path, index, 'servingCertificate'], 'the operator degrades on a certificate without a Secret', 'name a TLS Secret in openshift-config');
      }
      listAt(certificate, 'names').forEach((name, position) => {
        if (typeof name !== 'string') return;
        const place = [...path, index, 'names', position];
        if (name.startsWith('api-int.')) report(place, 'the nodes trust only the cluster\'s own certificate for the internal host', 'remove this name');
        else if (seen.has(name)) report(place, `the operator degrades because ${quote(name)} is listed twice`, 'keep one');
        seen.add(name);
      });
    });
  },
};

export const API_SERVER_RULES = [apiServerName, apiServerDelete, tlsProfile, tlsModern, corsOrigin, namedCertificates];
