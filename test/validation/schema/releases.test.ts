import { Validation } from '../../../src';
import { faultOf } from '../../../src/validation/schema/violations';

function schemaFindings(resource: any, gardener?: string): string[] {
  const spec = { resources: [{ kind: 'Extension', type: 'acl', ...resource }] };
  const extension = { apiVersion: 'operator.gardener.cloud/v1alpha1', kind: 'Extension', metadata: { name: 'acl' }, spec };
  return Validation.checkManifests([extension], { gardener }).findings.filter(({ rule }) => rule.startsWith('schema/')).map(({ message }) => message);
}

test('a removed field passes, and is checked, only in the releases that had it', () => {
  const removed = ['unknown field "globallyEnabled", which Gardener 1.123 removed'];
  expect(['1.120', '1.122', '1.123', undefined].map(release => schemaFindings({ globallyEnabled: true }, release))).toEqual([[], [], removed, removed]);
  expect(schemaFindings({ globallyEnabled: 'yes' }, '1.122')).toEqual(['must be true or false, got "yes"']);
});

test('a later field is refused with its first release', () => {
  expect(['1.147', '1.148', '1.200'].map(release => schemaFindings({ continuousEndpointUpdate: true }, release)))
    .toEqual([['the field "continuousEndpointUpdate" needs Gardener 1.148 or later'], [], []]);
});

test('a later enum value is refused with its first release', () => {
  const shape = { type: 'string' as const, enum: ['Worker'], laterValues: { Bastion: 'Gardener 1.130' } };
  expect(faultOf({ keyword: 'enum', path: ['kind'], value: 'Bastion', shape }))
    .toMatchObject({ message: '"Bastion" needs Gardener 1.130 or later', hint: 'until the cluster is upgraded, use "Worker"' });
});
