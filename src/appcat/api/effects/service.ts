import { onUpdate } from './adapters';
import { booleanAt, numberAt, stringAt } from '../../../manifest/json';
import { Manifest } from '../../../manifest/manifest';
import { Effect } from '../../../validation/effect';
import { quote } from '../../../validation/wording';
import { EXISTING_POSTGRESQL, INSTANCES, SERVICES, USE_POSTGRESQL, parameter } from '../claim';
import { describeDisk, diskOf } from '../disk';
import { MINIO, NEXTCLOUD } from '../kinds';

const suspended: Effect = {
  id: 'appcat/suspended',
  destructive: false,
  disruptive: true,
  summary: 'A service with no instances stops, and keeps its data.',
  kinds: SERVICES,
  actions: ['update'],
  describe: onUpdate((before, after) => numberAt(before, ...INSTANCES) !== 0 && numberAt(after, ...INSTANCES) === 0 && 'the service stops and its clients lose their connections; its data stays'),
};

const diskGrown: Effect = {
  id: 'appcat/disk-grown',
  destructive: false,
  summary: 'A disk that has grown cannot shrink again.',
  kinds: SERVICES,
  actions: ['update'],
  describe: onUpdate((before, after) => {
    const [from, to] = [before, after].map(diskOf);
    if (!from || !to || to.bytes <= from.bytes) return false;
    return `the disk grows from ${describeDisk(from)} to ${describeDisk(to)}, and can never shrink again`;
  }),
};

/** Where a Nextcloud or a MinIO keeps its data. */
function storeOf(claim: Manifest): string {
  if (claim.kind === MINIO.kind) return `the disks of the mode ${quote(stringAt(claim, ...parameter('service', 'mode')) ?? 'distributed')}`;
  if (booleanAt(claim, ...USE_POSTGRESQL) === false) return 'SQLite';
  const secret = stringAt(claim, ...EXISTING_POSTGRESQL);
  return secret ? `the PostgreSQL of the Secret ${quote(secret)}` : 'a PostgreSQL of its own';
}

const dataLeftBehind: Effect = {
  id: 'appcat/data-left-behind',
  destructive: true,
  summary: 'A Nextcloud that gets another database, or a MinIO that gets another mode, does not take its data along.',
  kinds: [NEXTCLOUD, MINIO],
  actions: ['update'],
  describe: onUpdate((before, after) => {
    const [from, to] = [before, after].map(storeOf);
    return from !== to && `the service turns from ${from} to ${to}, and AppCat moves no data`;
  }),
};

export const SERVICE_EFFECTS = [suspended, diskGrown, dataLeftBehind];
