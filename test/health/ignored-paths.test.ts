import { execFileSync } from 'node:child_process';
import { ArgoCd, FieldOwner, IgnoreDifferencesOptions } from '../../src';
import { createHealthRegistry } from '../../src/catalog';
import { formatPath } from '../../src/manifest/field-path';
import { jsonEqual, mergePatch } from '../../src/manifest/json';
import { machineSet, patched, valueOf } from '../machineapi/api/manifests';
import { findBinary } from '../support/control-plane';

const { GIT, CLUSTER } = FieldOwner;
const disks = (image: string, sizeGb = 128, dataImage = 'data') => ({ disks: [{ boot: true, image, sizeGb }, { image: dataImage }] });
const IMAGES: Record<string, (image: string) => object> = {
  aws: id => ({ ami: { id } }),
  azure: resourceID => ({ image: { resourceID } }),
  gcp: disks,
  vsphere: template => ({ template }),
  nutanix: name => ({ image: { type: 'name', name } }),
};
const setOn = (platform: string, image: string) => machineSet(valueOf(platform, IMAGES[platform](image)));
const windows = (image: string) => patched(setOn('aws', image), { spec: { template: { metadata: { labels: { 'machine.openshift.io/os-id': 'Windows' } } } } });

/** Objects without what Argo CD overlooks. */
function normalized(options: IgnoreDifferencesOptions, ...objects: any[]): any[] {
  const program = ['.', ...ArgoCd.ignoreDifferences(options)[0].jqPathExpressions.map(path => `del(${path})`)].join(' | ');
  return JSON.parse(execFileSync(findBinary('jq')!, [`map(${program})`], { input: JSON.stringify(objects), encoding: 'utf8' }));
}

function looksSynced(options: IgnoreDifferencesOptions, target: any, live: any): boolean {
  const [a, b] = normalized(options, target, live);
  return jsonEqual(a, b);
}

/** The merge patch that adds back what was removed from an object. A list is patched whole. */
function restoring(part: any, whole: any): any {
  if (typeof part !== 'object' || Array.isArray(part)) return whole;
  return Object.fromEntries(Object.keys(whole).filter(key => !jsonEqual(part[key], whole[key])).map(key => [key, restoring(part[key], whole[key])]));
}

/** What Argo CD applies under the sync option RespectIgnoreDifferences. */
function applied(options: IgnoreDifferencesOptions, target: any, live: any): any {
  const [bareTarget, bareLive] = normalized(options, target, live);
  return mergePatch(bareTarget, restoring(bareLive, live));
}

(findBinary('jq') ? describe : describe.skip)('Argo CD, as jq runs its expressions,', () => {
  test.each<[FieldOwner | undefined, string[]]>([
    [undefined, ['aws', 'azure', 'vsphere']],
    [CLUSTER, ['aws', 'azure', 'gcp', 'vsphere']],
    [GIT, []],
  ])('with the owner %s overlooks a new boot image on %j', (bootImageOwner, platforms) => {
    expect(Object.keys(IMAGES).filter(platform => looksSynced({ bootImageOwner }, setOn(platform, 'old'), setOn(platform, 'new')))).toEqual(platforms);
  });

  test('compares the images that the cluster never rewrites', () => {
    const withData = (image: string) => machineSet(valueOf('gcp', disks('boot', 128, image)));
    expect(looksSynced({ bootImageOwner: CLUSTER }, windows('old'), windows('new'))).toBe(false);
    expect(looksSynced({ bootImageOwner: CLUSTER }, withData('old'), withData('new'))).toBe(false);
  });

  test.each([undefined, GIT])('with the owner %s applies an edit to a GCP disk', bootImageOwner => {
    const larger = machineSet(valueOf('gcp', disks('old', 256)));
    expect(applied({ bootImageOwner }, larger, setOn('gcp', 'new'))).toEqual(larger);
  });

  test("applies another edit and keeps the cluster's image", () => {
    const larger = (id: string) => machineSet(valueOf('aws', { ami: { id }, instanceType: 'm6i.4xlarge' }));
    expect(applied({}, larger('old'), setOn('aws', 'new'))).toEqual(larger('new'));
  });
});

test("Argo CD overlooks a MachineSet's replicas unless told otherwise", () => {
  expect(ArgoCd.ignoreDifferences()).toMatchObject([{ group: 'machine.openshift.io', kind: 'MachineSet', jsonPointers: ['/spec/replicas'] }]);
  expect(ArgoCd.ignoreDifferences({ ignoreReplicas: false })).toMatchObject([{ jsonPointers: [] }]);
});

test('an owner that is misspelt is refused', () => {
  expect(() => ArgoCd.ignoreDifferences({ bootImageOwner: 'Git' as any })).toThrow('"Git" is no owner of a field; use "git" or "cluster"');
});

test('the same fields are found in a manifest', () => {
  const pathsIn = (set: any, bootImage?: FieldOwner) => createHealthRegistry().pathsLeftToControllers(set, { replicas: GIT, bootImage })
    .map(path => formatPath(path.slice(5)));
  expect(Object.keys(IMAGES).map(platform => pathsIn(setOn(platform, 'a')))).toEqual([['ami'], ['image'], ['disks[0].image'], ['template'], []]);
  expect([pathsIn(windows('a')), pathsIn(setOn('aws', 'a'), GIT)]).toEqual([[], []]);
});
