// The first step of `projen test:pulumi`. That task is run on purpose, so it fails where other tests would be skipped.
import { findBinary } from '../support/control-plane';

const PROGRAMS = [
  'pulumi', 'pulumi-language-nodejs', 'pulumi-language-python', 'pulumi-resource-kubernetes', 'etcd', 'kube-apiserver', 'kube-controller-manager', 'kubectl',
];

const missing = PROGRAMS.filter(program => !findBinary(program));
if (missing.length > 0) {
  console.error(`These tests run the real Pulumi, and these programs are not on the PATH: ${missing.join(', ')}. CONTRIBUTING.md says where to get them.`);
  process.exitCode = 1;
}
