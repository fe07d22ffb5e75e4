// The fields of `--format json` are API that jsii-diff cannot see. A field may be added. None may be removed or change its type.
// json-fields.txt has a line `COMMAND PATH TYPE` for each released field. Add to it, and never edit or remove.
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Files, inFolder, runCli } from '../support/cli';

const PINNED = readFileSync(join(__dirname, 'json-fields.txt'), 'utf8').trim().split(/\r?\n/);

const object = (apiVersion: string, kind: string, metadata: object, spec: object) => ({ apiVersion, kind, metadata, spec });
const claim = (name: string, spec: object = {}) => object('vshn.appcat.vshn.io/v1', 'VSHNRedis', { name, namespace: 'shop' }, spec);
const core = (kind: string, name: string, spec: object) => object('core.gardener.cloud/v1beta1', kind, { name }, spec);
const released = (file: string) => readFileSync(join(__dirname, 'released', file), 'utf8');

/** For each command, its arguments and an input that makes it print every field. */
const RUNS: Record<string, [string[], Files]> = {
  validate: [['.'], {
    'claim.yaml': [claim('cache', { typo: true })],
    'broken.yaml': 'apiVersion: vshn.appcat.vshn.io/v1\nkind: VSHNRedis\nmetadata: [\n',
    'template.yaml': [{ apiVersion: 'example.org/v1', kind: 'Bundle', metadata: { name: 'cache' }, objects: [claim('inner')] }],
    'values.yaml': 'replicas: 1\n',
  }],
  rules: [[], {}],
  plan: [['new.yaml', '--previous', 'old.yaml'], { 'new.yaml': [claim('cache', { typo: true })], 'old.yaml': [claim('cache'), claim('gone')] }],
  bind: [['.'], { 'shop.yaml': released('platform/shop.k8s.yaml') }],
  placement: [['.', '--complete'], {
    'garden.yaml': [
      core('ControllerRegistration', 'acl', { resources: [{ kind: 'Extension', type: 'acl' }] }),
      core('Seed', 'free', {}),
      core('Seed', 'blocked', { provider: { type: 'aws' }, dns: { provider: { type: 'aws-route53' } } }),
    ],
  }],
  health: [['.'], { 'claim.yaml': [claim('cache')] }],
  wait: [['.', '--timeout', '0'], { 'claim.yaml': [claim('cache')] }],
};

/** `PATH TYPE` for a value and all that it holds. The manifests that `bind` prints are the user's, so their fields are left out. */
function fieldsOf(command: string, value: any, path: string): string[] {
  const type = value === null ? 'null' : Array.isArray(value) ? 'list' : typeof value;
  const isOpen = type === 'list' || (type === 'object' && `${command} ${path}` !== 'bind $.objects[]');
  const children = isOpen ? Object.entries(value) : [];
  return [`${command} ${path} ${type}`, ...children.flatMap(([key, child]) => fieldsOf(command, child, type === 'list' ? `${path}[]` : `${path}.${key}`))];
}

function outputOf(command: string): unknown {
  const [args, files] = RUNS[command];
  const kubectl = `#!${process.execPath}\nconsole.log(${JSON.stringify(JSON.stringify({ items: [claim('cache')] }))});`;
  // The only client that `wait` can find is this stand-in.
  return inFolder({ kubectl }, bin => {
    chmodSync(join(bin, 'kubectl'), 0o755);
    const { stdout, stderr } = runCli([command, ...args, '--format', 'json'], { files, env: { PATH: bin } });
    if (stdout === '') throw new Error(stderr);
    return JSON.parse(stdout);
  });
}

test.each(Object.keys(RUNS))('%s prints every released field, with its type', command => {
  const withoutType = (line: string) => line.replace(/ \w+$/, '');
  const pinned = PINNED.filter(line => line.startsWith(`${command} `));
  const paths = new Set(pinned.map(withoutType));
  const printed = [...new Set(fieldsOf(command, outputOf(command), '$'))];

  expect(pinned).not.toEqual([]);
  expect(printed.filter(line => paths.has(withoutType(line))).sort()).toEqual(pinned.sort());
});
