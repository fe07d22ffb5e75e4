import { onUpdate } from './adapters';
import { Manifest } from '../../../manifest/manifest';
import { Effect } from '../../../validation/effect';
import { quote } from '../../../validation/wording';
import { KINDS, MARIADB, POSTGRESQL } from '../kinds';
import { secretsOf } from '../secrets';
import { accessOf, ownersOf } from '../users';

const userRemoved: Effect = {
  id: 'appcat/user-removed',
  destructive: false,
  summary: 'A user who is removed from a claim loses its Secret, and keeps its account and database.',
  kinds: [POSTGRESQL, MARIADB],
  actions: ['update'],
  describe: onUpdate((before, after) => {
    const [had, has] = [before, after].map(claim => new Set(accessOf(claim).map(({ user }) => user)));
    const gone = [...had].filter(user => !has.has(user));
    return gone.length > 0 && `the Secret of ${gone.map(quote).join(', ')} is deleted; the account and its database stay on the server`;
  }),
};

/** The database that each user's Secret names. It is that of the user's last entry. */
function databasesOf(claim: Manifest): Map<string, string> {
  return new Map(accessOf(claim).map(({ user, database }) => [user, database]));
}

const userDatabaseChanged: Effect = {
  id: 'appcat/user-database-changed',
  destructive: false,
  summary: 'A user who gets another database leaves its data in the former one.',
  kinds: [POSTGRESQL, MARIADB],
  actions: ['update'],
  describe: onUpdate((before, after) => {
    const moves = changesOf(databasesOf(before), databasesOf(after)).map(([user, from, to]) => `the Secret of ${user} names the database ${to} in place of ${from}`);
    return moves.length > 0 && `${moves.join(', and ')}; AppCat neither renames a database nor moves its data`;
  }),
};

const ownerChanged: Effect = {
  id: 'appcat/pg-owner-changed',
  destructive: false,
  summary: 'The first user who is listed with a PostgreSQL database owns it.',
  kinds: [POSTGRESQL],
  actions: ['update'],
  describe: onUpdate((before, after) => {
    const moves = changesOf(ownersOf(before), ownersOf(after)).map(([database, from, to]) => `the database ${database} passes from ${from} to ${to}`);
    return moves.length > 0 && `${moves.join(', and ')}; its tables keep their owner`;
  }),
};

/** Each key that is in both maps with different values: the key, the old value and the new one, all quoted. */
function changesOf(before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): string[][] {
  return [...after].filter(([key, value]) => (before.get(key) ?? value) !== value).map(([key, value]) => [key, before.get(key), value].map(quote));
}

const secretMoved: Effect = {
  id: 'appcat/secret-moved',
  destructive: false,
  summary: 'Credentials that move to another Secret no longer reach the workloads that read the old one.',
  kinds: KINDS,
  actions: ['update'],
  describe: onUpdate((before, after) => {
    const secrets = secretsOf(after);
    const users = new Set([undefined, ...secrets.map(({ user }) => user)]);
    const kept = new Set(secrets.map(({ name, namespace = '' }) => `${namespace}/${name}`));
    const left = secretsOf(before).filter(({ name, namespace = '', user }) => users.has(user) && !kept.has(`${namespace}/${name}`));
    return left.length > 0 && `the credentials are no longer written to ${left.map(({ name }) => quote(name)).join(', ')}, so workloads that read them there must follow`;
  }),
};

export const USER_EFFECTS = [userRemoved, userDatabaseChanged, ownerChanged, secretMoved];
