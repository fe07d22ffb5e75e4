import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { findBinary } from './control-plane';

/** Like `describe`, for tests that need kubectl and no cluster. Without it they are skipped, or fail if REQUIRE_API_SERVER=1. */
export const describeWithKubectl = findBinary('kubectl') || process.env.REQUIRE_API_SERVER === '1' ? describe : describe.skip;

/** The objects that the real kubectl reads from a file's content, or undefined if it refuses it. `--local` asks no server. */
export function readWithKubectl(input: string | Buffer): any[] | undefined {
  const args = ['--kubeconfig', devNull, 'patch', '--local', '--filename=-', '--type=merge', '--patch={}', '--output=json'];
  const { status, stdout } = spawnSync(findBinary('kubectl')!, args, { input, encoding: 'utf8', maxBuffer: 2 ** 28 });
  return status === 0 ? JSON.parse(`[${stdout.replaceAll('\n}\n{', '\n},{')}]`) : undefined;
}
