import { BUCKET_DELETION_POLICY, CLOUD_NATIVE_PG, DELETION_PROTECTION, INSTANCES, MAJOR_VERSION, PIN_IMAGE_TAG, SERVICES, VERSION, compositionOf, isOlder, parameter } from '../claim';
import { describeDisk, diskOf } from '../disk';
import { KINDS, MARIADB, NEXTCLOUD, OBJECT_BUCKET, POSTGRESQL } from '../kinds';
import { ACCESS, secretsOf } from '../secrets';
import { booleanAt, listAt, numberAt, stringAt } from '../../../manifest/json';
import { Manifest } from '../../../manifest/manifest';
import { Effect } from '../../../validation/effect';
import { quote } from '../../../validation/wording';

type EffectInfo = Omit<Effect, 'actions' | 'describe'>;

function onDelete(info: EffectInfo, describe: (claim: Manifest) => string | false): Effect {
  return { ...info, actions: ['delete'], describe: ({ before }) => (before && describe(before.object)) || undefined };
}

function onUpdate(info: EffectInfo, describe: (before: Manifest, after: Manifest) => string | false): Effect {
  return { ...info, actions: ['update'], describe: ({ before, after }) => (before && after && describe(before.object, after.object)) || undefined };
}

function isProtected(claim: Manifest): boolean {
  return booleanAt(claim, ...DELETION_PROTECTION) ?? false;
}

function keepsObjects(claim: Manifest): boolean {
  return stringAt(claim, ...BUCKET_DELETION_POLICY) === 'DeleteIfEmpty';
}

const deleteRefused = onDelete({
  id: 'appcat/delete-refused',
  destructive: false,
  summary: 'The cluster refuses to delete a protected claim.',
  kinds: KINDS,
}, claim => isProtected(claim) && 'the claim is protected: the cluster refuses the delete, the data stays, and a sync that prunes it fails');

const dataDeleted = onDelete({
  id: 'appcat/data-deleted',
  destructive: true,
  summary: 'Deleting an unprotected claim deletes its data.',
  kinds: KINDS,
}, claim => !isProtected(claim) && !keepsObjects(claim)
  && (claim.kind === OBJECT_BUCKET.kind ? 'the bucket is deleted, and the data of every object in it is lost' : 'the service is deleted, and its data is lost'));

const bucketDeletedIfEmpty = onDelete({
  id: 'appcat/bucket-deleted-if-empty',
  destructive: false,
  summary: 'An unprotected bucket with the policy DeleteIfEmpty goes only once it is empty.',
  kinds: [OBJECT_BUCKET],
}, claim => !isProtected(claim) && keepsObjects(claim) && 'the bucket is deleted if it is empty; otherwise its objects stay, and the deletion waits');

const protectionLifted = onUpdate({
  id: 'appcat/protection-lifted',
  destructive: false,
  summary: 'Without deletion protection, removing a claim deletes it.',
  kinds: KINDS,
}, (before, after) => isProtected(before) && !isProtected(after) && 'from now on the cluster deletes the claim when it is removed or renamed');

const bucketErasable = onUpdate({
  id: 'appcat/bucket-erasable',
  destructive: false,
  summary: 'Without the policy DeleteIfEmpty, deleting a bucket erases its objects.',
  kinds: [OBJECT_BUCKET],
}, (before, after) => keepsObjects(before) && !keepsObjects(after) && 'from now on deleting the claim erases every object in the bucket');

const suspended = onUpdate({
  id: 'appcat/suspended',
  destructive: false,
  disruptive: true,
  summary: 'A service with no instances stops, and keeps its data.',
  kinds: SERVICES,
}, (before, after) => numberAt(before, ...INSTANCES) !== 0 && numberAt(after, ...INSTANCES) === 0 && 'the service stops and its clients lose their connections; its data stays');

const backupsStopped = onUpdate({
  id: 'appcat/backups-stopped',
  destructive: false,
  summary: 'A service whose backups are switched off gets no new ones.',
  kinds: SERVICES,
}, (before, after) => {
  const path = parameter('backup', 'enabled');
  return booleanAt(before, ...path) !== false && booleanAt(after, ...path) === false && 'no further backups are taken';
});

const diskGrown = onUpdate({
  id: 'appcat/disk-grown',
  destructive: false,
  summary: 'A disk that has grown cannot shrink again.',
  kinds: SERVICES,
}, (before, after) => {
  const [from, to] = [before, after].map(diskOf);
  if (!from || !to || to.bytes <= from.bytes) return false;
  return `the disk grows from ${describeDisk(from)} to ${describeDisk(to)}, and can never shrink again`;
});

const versionUpgraded = onUpdate({
  id: 'appcat/version-upgraded',
  destructive: true,
  summary: 'A new version of Nextcloud, or of PostgreSQL on CloudNativePG, converts the data, and there is no way back.',
  kinds: [POSTGRESQL, NEXTCLOUD],
}, (before, after) => {
  const isPostgreSql = after.kind === POSTGRESQL.kind;
  const [from, to] = [before, after].map(claim => stringAt(claim, ...isPostgreSql ? MAJOR_VERSION : VERSION));
  return (!isPostgreSql || compositionOf(after) === CLOUD_NATIVE_PG) && isOlder(from, to)
    && `the data is converted from version ${quote(from)} to ${quote(to)}; this cannot be undone`;
});

const majorChangeUnverified = onUpdate({
  id: 'appcat/pg-major-change-unverified',
  destructive: false,
  summary: 'Without the previous status, a change of major version that a running PostgreSQL refuses cannot be called an error.',
  kinds: [POSTGRESQL],
}, (before, after) => {
  const [from, to] = [before, after].map(claim => stringAt(claim, ...MAJOR_VERSION));
  if (from === to || stringAt(before, 'status', 'currentVersion')) return false;
  return (compositionOf(after) !== CLOUD_NATIVE_PG || isOlder(to, from))
    && `a server that runs ${quote(from)} refuses ${quote(to)}, unless this is an upgrade on CloudNativePG; plan against an export of the cluster to find out`;
});

const pinBlocksUpdates: Effect = {
  id: 'appcat/pg-pin-blocks-updates',
  destructive: false,
  summary: 'CloudNativePG records a pinned tag as the running version, and later updates are then refused as downgrades.',
  kinds: [POSTGRESQL],
  actions: ['create', 'update'],
  describe({ before, after }) {
    const tag = stringAt(after?.object, ...PIN_IMAGE_TAG);
    const major = stringAt(after?.object, ...MAJOR_VERSION);
    const isNew = tag !== stringAt(before?.object, ...PIN_IMAGE_TAG);
    if (!isNew || compositionOf(after?.object) !== CLOUD_NATIVE_PG || !isOlder(major, tag)) return undefined;
    return `${quote(tag)} becomes the running version, after which every update that keeps the major version ${quote(major)} is refused as a downgrade`;
  },
};

const userRemoved = onUpdate({
  id: 'appcat/user-removed',
  destructive: false,
  summary: 'A user who is removed from a claim loses its Secret, and keeps its account and database.',
  kinds: [POSTGRESQL, MARIADB],
}, (before, after) => {
  const [had, has] = [before, after].map(claim => new Set(listAt(claim, ...ACCESS).map(access => stringAt(access, 'user'))));
  const gone = [...had].filter(user => !has.has(user));
  return gone.length > 0 && `the Secret of ${gone.map(quote).join(', ')} is deleted; the account and its database stay on the server`;
});

const secretMoved = onUpdate({
  id: 'appcat/secret-moved',
  destructive: false,
  summary: 'Credentials that move to another Secret no longer reach the workloads that read the old one.',
  kinds: KINDS,
}, (before, after) => {
  const secrets = secretsOf(after);
  const users = new Set([undefined, ...secrets.map(({ user }) => user)]);
  const kept = new Set(secrets.map(({ name, namespace = '' }) => `${namespace}/${name}`));
  const left = secretsOf(before).filter(({ name, namespace = '', user }) => users.has(user) && !kept.has(`${namespace}/${name}`));
  return left.length > 0 && `the credentials are no longer written to ${left.map(({ name }) => quote(name)).join(', ')}, so workloads that read them there must follow`;
});

export const EFFECTS = [
  deleteRefused, dataDeleted, bucketDeletedIfEmpty, protectionLifted, bucketErasable, suspended, backupsStopped, diskGrown,
  versionUpgraded, majorChangeUnverified, pinBlocksUpdates, userRemoved, secretMoved,
];
