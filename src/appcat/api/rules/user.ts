import { FieldPath, formatPath } from '../../../manifest/field-path';
import { leaves, stringAt } from '../../../manifest/json';
import { SECRET } from '../../../manifest/kind';
import { formatIdentity } from '../../../manifest/manifest';
import { Severity } from '../../../validation/finding';
import { Index, identityKey } from '../../../validation/inventory';
import { Rule, Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { CLOUD_NATIVE_PG, compositionOf, functionSource } from '../claim';
import { MARIADB, POSTGRESQL } from '../kinds';
import { ACCESS, secretsOf } from '../secrets';
import { accessOf, ownersOf } from '../users';

const sharedDatabase: Rule = {
  id: 'appcat/pg-shared-database',
  severity: Severity.WARNING,
  summary: 'On CloudNativePG a database has one user: the first owns it, and AppCat grants the others nothing.',
  source: functionSource('vshnpostgrescnpg/deploy.go'),
  kinds: [POSTGRESQL],
  check({ object }, report) {
    if (compositionOf(object) !== CLOUD_NATIVE_PG) return;
    const owners = ownersOf(object);
    accessOf(object).forEach(({ user, database }, index) => {
      const owner = owners.get(database);
      if (owner === user) return;
      const message = `${quote(owner)} owns the database ${quote(database)}, and CloudNativePG grants ${quote(user)} nothing in it`;
      report([...ACCESS, index, 'database'], message, 'give the user a database of its own, or grant it privileges in SQL and suppress this rule');
    });
  },
};

/** The ends of the paths at which pods, ServiceBindings and Nextclouds name a Secret. */
const SECRET_REFERENCE = /\.(?:(?:secretKeyRef|secretRef|secret)\.name|secretName|existingPGConnectionSecret)$/;

function secretReferences({ object }: Subject): { readonly path: FieldPath; readonly name: string }[] {
  const namesService = (path: FieldPath): boolean => path.at(-1) === 'name' && stringAt(object, ...path.slice(0, -1), 'kind') === SECRET.kind;
  return [...leaves(object.spec, ['spec'])]
    .flatMap(([path, name]) => typeof name === 'string' && (namesService(path) || SECRET_REFERENCE.test(formatPath(path))) ? [{ path, name }] : []);
}

const BY_REFERENCED_SECRET: Index = {
  keys: subject => secretReferences(subject).map(({ name }) => identityKey(SECRET, name, subject.identity.namespace)),
};

const secretNameEscaped: Rule = {
  id: 'appcat/secret-name-escaped',
  severity: Severity.WARNING,
  summary: 'A user\'s Secret is named as AppCat writes it: in lower case, with "-" for each run of characters that are no letters or digits.',
  source: 'vshn/appcat pkg/comp-functions/runtime/naming.go',
  kinds: [POSTGRESQL, MARIADB],
  check(claim, report, inventory) {
    for (const { name, namespace, unescapedName = name, path } of secretsOf(claim.object)) {
      if (unescapedName === name) continue;
      const hint = `write ${quote(name)}`;
      if (path.at(-1) === 'name') report(path, `AppCat writes the Secret ${quote(unescapedName)} under the name ${quote(name)}`, hint);

      for (const on of inventory.everywhere(BY_REFERENCED_SECRET, identityKey(SECRET, unescapedName, namespace))) {
        if (inventory.findSecret(on, unescapedName, namespace) || inventory.findSecret(on, name, namespace)?.owner !== claim) continue;
        const message = `${formatIdentity(claim.identity)} writes this Secret under the name ${quote(name)}, so ${quote(unescapedName)} never exists`;
        for (const reference of secretReferences(on).filter(found => found.name === unescapedName)) report(reference.path, message, hint, { on });
      }
    }
  },
};

export const USER_RULES = [sharedDatabase, secretNameEscaped];
