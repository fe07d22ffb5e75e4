import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAll } from 'js-yaml';
import { gardener } from '../../src';
import { ROOT, synthExample } from '../support/examples';
import { findingsOf } from '../support/findings';

const { files, manifests } = synthExample('gardener');

test('the example synthesizes as recorded, without a finding', () => {
  expect(files).toMatchSnapshot();
  expect(findingsOf(manifests)).toEqual([]);
});

test('its pinned extension lands on the edge seed only, and each seed is in one stage', () => {
  const seeds = loadAll(readFileSync(join(ROOT, 'examples', 'gardener', 'seeds.yaml'), 'utf8'));
  const rows = gardener.Placement.forManifests([...manifests, ...seeds]).seeds
    .map(seed => [seed.name, ...seed.extensions.map(({ name, installed }) => `${name}=${installed}`)].join(' '));
  expect(rows).toEqual([
    'eu1 acl=depends acl-canary=depends acl-stable=no edge-audit=no networking-cilium=depends provider-aws=yes',
    'eu2 acl=depends acl-canary=no acl-stable=depends edge-audit=yes networking-cilium=depends provider-aws=yes',
  ]);
});
