import { constants, gunzipSync } from 'node:zlib';
import { layoutOf, repositoriesOf } from './chart-fields';
import { parseReference } from './oci-reference';
import { stringAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';

/** Enough base64 for the first header of an archive. */
const ARCHIVE_HEAD = 2048;

/**
 * Which controller a ControllerDeployment or an Extension installs on seeds, whatever its version and registry.
 *
 * It is the last part of the OCI repository, or the folder in the archive. Gardener's own charts have a prefix in the second form only.
 */
export function chartNameOf(manifest: Manifest): string | undefined {
  const { archive } = layoutOf(manifest);
  const inline = archive && stringAt(manifest, ...archive);
  const oci = repositoriesOf(manifest).find(({ use }) => use === 'seed')?.value;
  const name = inline ? folderIn(inline) : parseReference(stringAt(oci, 'ref') ?? stringAt(oci, 'repository') ?? '').path.split('/').at(-1);
  return name?.replace(/^gardener-extension-/, '') || undefined;
}

function folderIn(archive: string): string | undefined {
  try {
    const head = gunzipSync(Buffer.from(archive.slice(0, ARCHIVE_HEAD), 'base64'), { finishFlush: constants.Z_SYNC_FLUSH });
    return /^(?:\.\/)?(\w[\w.-]*)\//.exec(head.toString('latin1', 0, 100))?.[1];
  } catch {
    // The rule gardener/raw-not-archive reports this.
    return undefined;
  }
}
