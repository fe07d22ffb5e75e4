import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { HOW_TO_GET_BINARIES, IS_SERVER_REQUIRED, KUBERNETES_VERSION, findBinary } from './control-plane';
import { describeUnlessMissing } from './prerequisites';

/** Some distributions of kubectl ask the server for its version before any command. Nothing can listen on port 0. */
const NO_CLUSTER = ['--kubeconfig', devNull, '--server=http://127.0.0.1:0'];

function runKubectl(args: string[], input: string | Buffer = '') {
  return spawnSync(findBinary('kubectl')!, [...NO_CLUSTER, ...args], { input, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

/** Such as `1.34`. */
function kubectlVersion(): string | undefined {
  return findBinary('kubectl') && /"gitVersion": *"v(\d+\.\d+)\./.exec(runKubectl(['version', '--client', '--output=json']).stdout ?? '')?.[1];
}

/**
 * Like `describe`, for tests that compare with kubectl and need no cluster. Releases of kubectl read files differently, and the
 * library follows one of them. With any other, or none, the tests are skipped, or fail if REQUIRE_API_SERVER=1.
 */
export function describeWithKubectl(name: string, body: () => void): void {
  const found = kubectlVersion();
  const missing = found === KUBERNETES_VERSION ? undefined : `kubectl ${KUBERNETES_VERSION}, and found ${found ?? 'none'}: ${HOW_TO_GET_BINARIES}`;
  describeUnlessMissing(name, missing, body, IS_SERVER_REQUIRED);
}

/** The objects that the real kubectl reads from a file's content, or undefined if it refuses it. */
export function readWithKubectl(input: string | Buffer): any[] | undefined {
  const { status, stdout } = runKubectl(['patch', '--local', '--filename=-', '--type=merge', '--patch={}', '--output=json'], input);
  return status === 0 ? JSON.parse(`[${stdout.replaceAll('\n}\n{', '\n},{')}]`) : undefined;
}
