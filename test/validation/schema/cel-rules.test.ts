import { nodesOf, readCrds } from '../../../projenrc/schemas/crd';
import { createRegistry } from '../../../src/catalog';

const MACHINES = 'ControlPlaneMachineSet spec.template.machines_v1beta1_machine_openshift_io';

/** Our rule for each of upstream's CEL rules, by where those sit and their digests. A new or changed one must be ported, then listed. */
const COUNTERPARTS: Record<string, string> = {
  'ControlPlaneMachineSet spec.machineNamePrefix f157cfc05b48': 'machineapi/cpms-prefix',
  'ControlPlaneMachineSet spec.replicas f4f4adcfb233': 'machineapi/cpms-replicas',
  'ControlPlaneMachineSet spec.selector f4f4adcfb233': 'machineapi/cpms-selector-immutable',
  'ControlPlaneMachineSet spec.state 6dfedeaee18a': 'machineapi/cpms-state',
  'ControlPlaneMachineSet spec.template 882df3772337': 'machineapi/cpms-union',
  [`${MACHINES}.failureDomains 1401ca7cf37b efa6c6adbdaa f10435a41c81 411b78ff5765 c404b20c1224 a7e17a7e1258`]: 'machineapi/cpms-union',
  [`${MACHINES}.failureDomains.aws.[].subnet 7e7d05e8d677 3ddd92b9e561 63de0ed6a56e`]: 'machineapi/cpms-union',
  [`${MACHINES}.failureDomains.openstack.[] 66ff728c014a`]: 'machineapi/cpms-root-volume-zone',
  [`${MACHINES}.metadata.labels 75e4476daef9 1051f24e601f d768d0fefb00`]: 'machineapi/cpms-labels',
};

test('every CEL rule of upstream has a counterpart, but for those on the status, which no manifest writes', () => {
  const upstream = readCrds().flatMap(({ spec: { names, versions } }) => versions
    .flatMap(({ served, schema }) => served ? [...nodesOf(schema.openAPIV3Schema)] : [])
    .filter(([path, node]) => node['x-cel-digests'] && path[0] !== 'status')
    .map(([path, node]) => [names.kind, path.join('.'), ...node['x-cel-digests']!].join(' ')));
  expect(new Set(upstream)).toEqual(new Set(Object.keys(COUNTERPARTS)));
});

test.each(Object.entries(COUNTERPARTS))('the counterpart of %s is an error rule of that kind', (site, id) => {
  const rule = createRegistry().families.flatMap(family => family.rules()).find(candidate => candidate.id === id);
  expect(rule?.severity).toBe('error');
  expect(rule?.kinds.map(({ kind }) => kind)).toContain(site.split(' ')[0]);
});
