// What a binding needs of its service and its Secret.
import { groupKindOf, groupOf } from '../../../manifest/kind';
import { YieldedSecret } from '../../../manifest/secret';
import { Severity } from '../../../validation/finding';
import { Inventory } from '../../../validation/inventory';
import { Rule, Subject } from '../../../validation/rule';
import { anyOf, didYouMean, quote } from '../../../validation/wording';
import { isDirect, isOverridden } from '../binding';
import { SERVICE_BINDING } from '../kinds';
import { Resolver } from '../resolver';

const SPECIFICATION = 'servicebinding/spec README.md';

/** Kubernetes' own groups that have a dot in their name. A group without a dot is always built in. */
const BUILT_IN_GROUPS = new Set([
  'admissionregistration', 'apiextensions', 'apiregistration', 'certificates', 'coordination', 'discovery', 'events', 'flowcontrol.apiserver',
  'networking', 'node', 'rbac.authorization', 'resource', 'scheduling', 'storage',
].map(name => `${name}.k8s.io`));

const notAService: Rule = {
  id: 'servicebinding/not-a-service',
  severity: Severity.WARNING,
  summary: 'A binding\'s service is a v1 Secret, or an object whose status.binding names one.',
  source: 'servicebinding/runtime resolver/cluster.go',
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    const resolver = Resolver.of(inventory);
    const { service } = resolver.bindingOf(subject);
    if (isDirect(service) || !service.apiVersion || !service.kind) return;

    const group = groupOf(service.apiVersion);
    const isBuiltIn = !group.includes('.') || BUILT_IN_GROUPS.has(group);
    const claim = inventory.find(subject, groupKindOf(service), service.name, subject.identity.namespace);
    const secrets = claim && !resolver.secretOf(subject) ? inventory.secretsOf(claim).map(secret => quote(secret.name)) : [];
    if (!isBuiltIn && secrets.length === 0) return;
    report(
      ['spec', 'service', 'kind'],
      `a ${quote(service.kind)} of ${quote(service.apiVersion)} has no status.binding, so the binding never becomes ready`,
      `name the Secret ${secrets.length > 0 ? anyOf(secrets) : 'that holds the credentials'}, with apiVersion v1 and kind Secret`,
    );
  },
};

export const typeMissing: Rule = {
  id: 'servicebinding/type-missing',
  severity: Severity.WARNING,
  summary: 'A binding has a type, from spec.type or from its Secret: apps ignore one without.',
  source: SPECIFICATION,
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    const secret = Resolver.of(inventory).bindingOf(subject).type ? undefined : boundSecret(subject, inventory);
    if (!secret || secret.keys.includes('type')) return;
    report(['spec', 'type'], `neither the binding nor the Secret ${quote(secret.name)} has a type, so apps ignore the binding`, 'set the binding\'s type, such as "postgresql"');
  },
};

const envKeyMissing: Rule = {
  id: 'servicebinding/env-key-missing',
  severity: Severity.WARNING,
  summary: 'Each env item of a binding reads a key that its Secret has.',
  source: 'servicebinding/runtime projector/binding.go',
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    const binding = Resolver.of(inventory).bindingOf(subject);
    const secret = binding.env.length > 0 ? boundSecret(subject, inventory) : undefined;
    if (!secret) return;
    const keys = new Set(secret.keys);
    binding.env.forEach(({ key }, index) => {
      if (key === '' || keys.has(key) || isOverridden(binding, key)) return;
      const renamed = secret.files && Object.hasOwn(secret.files, key) ? `use ${quote(secret.files[key])}` : undefined;
      const hint = renamed ?? didYouMean(key, secret.keys, 'use one of its keys, or add this one');
      report(['spec', 'env', index, 'key'], `the Secret ${quote(secret.name)} has no key ${quote(key)}, so the container cannot start`, hint);
    });
  },
};

function boundSecret(subject: Subject, inventory: Inventory): YieldedSecret | undefined {
  const name = Resolver.of(inventory).secretOf(subject);
  return name === undefined ? undefined : inventory.findSecret(subject, name, subject.identity.namespace);
}

export const SERVICE_RULES = [notAService, typeMissing, envKeyMissing];
