import { onUpdate } from './adapters';
import { stringAt } from '../../../manifest/json';
import { Manifest } from '../../../manifest/manifest';
import { Effect } from '../../../validation/effect';
import { quote } from '../../../validation/wording';
import { CLOUD_NATIVE_PG, MAJOR_VERSION, NESTED_MAJOR_VERSION, PIN_IMAGE_TAG, STACKGRES, VERSION, compositionOf, isOlder } from '../claim';
import { FORGEJO, KEYCLOAK, MARIADB, NEXTCLOUD, POSTGRESQL, REDIS } from '../kinds';

/** The kinds whose version is the tag of an image in a Helm release. */
const HELM_SERVICES = [REDIS, MARIADB, KEYCLOAK, NEXTCLOUD, FORGEJO];

function versionOf(claim: Manifest): string | undefined {
  return stringAt(claim, ...claim.kind === POSTGRESQL.kind || claim.kind === FORGEJO.kind ? MAJOR_VERSION : VERSION);
}

/** The major and minor version of the image that a claim asks for. A pinned tag outranks the version. */
function releaseOf(claim: Manifest): string | undefined {
  return /^v?(\d+(?:\.\d+)?)/.exec(stringAt(claim, ...PIN_IMAGE_TAG) || (versionOf(claim) ?? ''))?.[1];
}

/** Whether a service migrates its data when it goes from one version to the other. */
function convertsData(claim: Manifest, from: string | undefined, to: string | undefined): boolean {
  // StackGres refuses the change. A backend that is unknown may be CloudNativePG.
  if (claim.kind === POSTGRESQL.kind) return compositionOf(claim) !== STACKGRES && isOlder(from, to);
  if (claim.kind === NEXTCLOUD.kind) return isOlder(from, to);
  return (claim.kind === KEYCLOAK.kind || claim.kind === FORGEJO.kind) && isOlder(from?.split('.')[0], to?.split('.')[0]);
}

const versionUpgraded: Effect = {
  id: 'appcat/version-upgraded',
  destructive: true,
  summary: 'A new version of Nextcloud, or a new major version of Keycloak, Forgejo or PostgreSQL, converts the data, and there is no way back.',
  kinds: [POSTGRESQL, NEXTCLOUD, KEYCLOAK, FORGEJO],
  actions: ['update'],
  describe: onUpdate((before, after) => {
    const [from, to] = [before, after].map(versionOf);
    if (convertsData(after, from, to)) return `the data is converted from version ${quote(from)} to ${quote(to)}; this cannot be undone`;
    const [fromMajor, toMajor] = [before, after].map(claim => stringAt(claim, ...NESTED_MAJOR_VERSION));
    return isOlder(fromMajor, toMajor) && `on CloudNativePG, the database is converted from version ${quote(fromMajor)} to ${quote(toMajor)}; this cannot be undone`;
  }),
};

const versionRaised: Effect = {
  id: 'appcat/version-raised',
  destructive: false,
  disruptive: true,
  summary: 'A Redis or MariaDB restarts on a later version, and stays there if the claim goes back.',
  kinds: [REDIS, MARIADB],
  actions: ['update'],
  describe: onUpdate((before, after) => {
    const [from, to] = [before, after].map(releaseOf);
    return isOlder(from, to) && `the server restarts on version ${quote(to)}, and setting ${quote(from)} again will not take it back`;
  }),
};

const downgradeIgnored: Effect = {
  id: 'appcat/downgrade-ignored',
  destructive: false,
  summary: 'AppCat keeps the running image when a claim asks for an earlier version, unless a tag is pinned.',
  kinds: HELM_SERVICES.filter(kind => kind !== NEXTCLOUD),
  actions: ['update'],
  describe: onUpdate((before, after) => {
    const [from, to] = [before, after].map(versionOf);
    return isOlder(to, from) && !stringAt(after, ...PIN_IMAGE_TAG)
      && `AppCat never goes back to an earlier image, so the service stays at version ${quote(from)} while the claim says ${quote(to)}`;
  }),
};

const downgradeForced: Effect = {
  id: 'appcat/downgrade-forced',
  destructive: true,
  summary: 'A pinned tag of an earlier version, or an earlier version of the PostgreSQL inside a service, meets data that a later version wrote.',
  kinds: HELM_SERVICES,
  actions: ['update'],
  describe: onUpdate((before, after) => {
    const tag = stringAt(after, ...PIN_IMAGE_TAG);
    if (tag && isOlder(releaseOf(after), releaseOf(before))) {
      return `the image goes back to ${quote(tag)}, which may refuse or damage the data of version ${quote(releaseOf(before))}`;
    }
    const [from, to] = [before, after].map(claim => stringAt(claim, ...NESTED_MAJOR_VERSION));
    return isOlder(to, from) && `no webhook stops the database from going back to version ${quote(to)}, which cannot read the data of ${quote(from)}`;
  }),
};

const majorChangeUnverified: Effect = {
  id: 'appcat/pg-major-change-unverified',
  destructive: false,
  summary: 'Without the previous status, a change of major version that a running PostgreSQL refuses cannot be called an error.',
  kinds: [POSTGRESQL],
  actions: ['update'],
  describe: onUpdate((before, after) => {
    const [from, to] = [before, after].map(claim => stringAt(claim, ...MAJOR_VERSION));
    if (from === to || stringAt(before, 'status', 'currentVersion')) return false;
    return (compositionOf(after) !== CLOUD_NATIVE_PG || isOlder(to, from))
      && `a server that runs ${quote(from)} refuses ${quote(to)}, unless this is an upgrade on CloudNativePG; plan against an export of the cluster to find out`;
  }),
};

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

const backendUnverified: Effect = {
  id: 'appcat/pg-backend-unverified',
  destructive: false,
  summary: 'Without an export, naming the backend of a PostgreSQL that named none cannot be checked.',
  kinds: [POSTGRESQL],
  actions: ['update'],
  describe: onUpdate((before, after) => !compositionOf(before) && compositionOf(after) !== ''
    && `the cluster refuses ${quote(compositionOf(after))} unless the server already runs on it; plan against an export of the cluster to find out`),
};

export const VERSION_EFFECTS = [
  versionUpgraded, versionRaised, downgradeIgnored, downgradeForced, majorChangeUnverified, pinBlocksUpdates, backendUnverified,
];
