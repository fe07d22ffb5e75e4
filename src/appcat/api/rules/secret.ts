import { FieldPath } from '../../../manifest/field-path';
import { at, booleanAt, listAt, stringAt } from '../../../manifest/json';
import { SECRET } from '../../../manifest/kind';
import { formatIdentity } from '../../../manifest/manifest';
import { append } from '../../../manifest/maps';
import { YieldedSecret } from '../../../manifest/secret';
import { Severity } from '../../../validation/finding';
import { Index, Inventory, identityKey, identityKeyOf } from '../../../validation/inventory';
import { Rule, Subject } from '../../../validation/rule';
import { didYouMean, quote } from '../../../validation/wording';
import { functionSource, parameter } from '../claim';
import { KINDS, MARIADB, REDIS } from '../kinds';
import { ACCESS, MARIADB_USER_KEYS, escapeName, secretsOf } from '../secrets';

const CLAIM_CONTROLLER = 'crossplane/crossplane internal/controller/apiextensions/claim/connection.go';

function secretKey({ name, namespace }: YieldedSecret): string {
  return identityKey(SECRET, name, namespace);
}

const BY_CONNECTION_SECRET: Index = { kinds: KINDS, keys: ({ object }) => secretsOf(object).map(secretKey) };

const redisUrlScheme: Rule = {
  id: 'appcat/redis-url-scheme',
  severity: Severity.WARNING,
  summary: 'A Redis keeps TLS on, because its REDIS_URL always starts with rediss://.',
  source: functionSource('vshnredis/redis_deploy.go'),
  kinds: [REDIS],
  check({ object }, report) {
    const path = parameter('tls', 'enabled');
    if (booleanAt(object, ...path) !== false) return;
    report(path, 'TLS is off, but REDIS_URL still starts with rediss://, so a client that uses it cannot connect', 'keep TLS on, or connect with REDIS_HOST and REDIS_PORT and suppress this rule');
  },
};

const secretMissing: Rule = {
  id: 'appcat/secret-missing',
  severity: Severity.WARNING,
  summary: 'A claim names a connection Secret or has a user, or no credentials arrive.',
  source: CLAIM_CONTROLLER,
  kinds: KINDS,
  operations: ['create'],
  check({ object }, report) {
    const path = ['spec', 'writeConnectionSecretToRef'];
    if (at(object, ...path) || at(object, 'spec', 'publishConnectionDetailsTo') || listAt(object, ...ACCESS).length > 0) return;
    report(path, 'the claim names no Secret, so its credentials are written nowhere', 'set writeConnectionSecretToRef.name');
  },
};

const secretClash: Rule = {
  id: 'appcat/secret-clash',
  severity: Severity.WARNING,
  summary: 'Each claim and each user writes one Secret of its own.',
  source: CLAIM_CONTROLLER,
  kinds: KINDS,
  check(claim, report, inventory) {
    const owners = new Map<string, string | undefined>();
    const secretOfUser = new Map<string | undefined, string>();
    for (const secret of secretsOf(claim.object)) {
      const key = secretKey(secret);
      const [first] = inventory.peers(claim, BY_CONNECTION_SECRET, key);
      // Another rule reports a claim that is stated twice. A user who is listed for two databases does not clash with itself.
      const isOthers = first !== claim && identityKeyOf(first) !== identityKeyOf(claim);
      if (isOthers || (owners.has(key) && owners.get(key) !== secret.user)) {
        const rival = isOthers ? formatIdentity(first.identity) : 'this claim';
        report(secret.path, `${rival} already writes other credentials to the Secret ${quote(secret.name)}`, 'give each its own Secret name');
      }
      owners.set(key, secret.user);
      // AppCat tells users apart by their escaped names.
      const account = secret.user && escapeName(secret.user);
      if (account && (secretOfUser.get(account) ?? key) !== key) {
        report(secret.path, `AppCat writes one Secret per user, so the earlier one of ${quote(secret.user)} never appears`, 'give each user one Secret, and copy it where it is needed too');
      }
      secretOfUser.set(account, key);
    }
  },
};

/** An env entry that reads a key which a Secret lacks. */
interface MissingKey {
  readonly workload: Subject;
  readonly path: FieldPath;
  readonly key: string;
  readonly secret: YieldedSecret;
}

/** By the object that yields the Secret. One pass over the workloads serves all claims. */
function missingKeys(inventory: Inventory): Map<Subject, MissingKey[]> {
  const missing = new Map<Subject, MissingKey[]>();
  for (const workload of inventory.subjects) {
    for (const { path, container } of inventory.containersOf(workload)) {
      listAt(container, 'env').forEach((variable, index) => {
        const reference = at(variable, 'valueFrom', 'secretKeyRef');
        const name = stringAt(reference, 'name');
        const key = stringAt(reference, 'key');
        if (!name || !key || booleanAt(reference, 'optional')) return;
        const secret = inventory.findSecret(workload, name, workload.identity.namespace);
        if (!secret || secret.keys.includes(key)) return;
        append(missing, secret.owner, { workload, path: [...path, 'env', index, 'valueFrom', 'secretKeyRef', 'key'], key, secret });
      });
    }
  }
  return missing;
}

const secretKeyUnknown: Rule = {
  id: 'appcat/secret-key-unknown',
  severity: Severity.WARNING,
  summary: 'A container reads only keys that the claim\'s Secret has, or it never starts.',
  source: functionSource(),
  kinds: KINDS,
  check(claim, report, inventory) {
    for (const { workload, path, key, secret } of inventory.once(missingKeys).get(claim) ?? []) {
      const hint = claim.kind === MARIADB && key === MARIADB_USER_KEYS.database
        ? 'only a user\'s Secret has it, so add a user and read that'
        : didYouMean(key, secret.keys);
      const message = `the Secret ${quote(secret.name)} of ${formatIdentity(claim.identity)} has no key ${quote(key)}, so the container never starts`;
      report(path, message, hint, { on: workload });
    }
  },
};

export const SECRET_RULES = [redisUrlScheme, secretMissing, secretClash, secretKeyUnknown];
