import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/examples';

const assembly = JSON.parse(readFileSync(join(ROOT, '.jsii'), 'utf8'));
const types = Object.values<any>(assembly.types).filter(type => !type.namespace?.startsWith('l1'));
const members = types.flatMap(type => [...type.properties ?? [], ...type.methods ?? [], ...type.members ?? []]
  .map(member => ({ ...member, owner: type, fqn: `${type.fqn}.${member.name}` })));

test('every export and every member has a doc comment', () => {
  expect([...types, ...members].filter(({ docs }) => !docs?.summary).map(({ fqn }) => fqn)).toEqual([]);
});

test('every optional prop says what leaving it out does', () => {
  expect(members.filter(({ owner, optional, docs }) => owner.datatype && optional && !docs?.default).map(({ fqn }) => fqn)).toEqual([]);
});

test('every construct has an example that uses it', () => {
  const isConstruct = (fqn?: string): boolean => fqn !== undefined && (/^(constructs|cdk8s)\./.test(fqn) || isConstruct(assembly.types[fqn]?.base));
  const constructs = types.filter(type => isConstruct(type.base) && !type.abstract);
  expect(constructs.map(({ name }) => name)).toEqual(expect.arrayContaining(['App', 'Cluster', 'MachinePool', 'PostgreSql']));
  expect(constructs.filter(({ name, docs }) => !new RegExp(`\\b${name}[(.]`).test(docs.example ?? '')).map(({ fqn }) => fqn)).toEqual([]);
});

test('every submodule has a README', () => {
  expect(Object.keys(assembly.submodules).filter(fqn => !assembly.submodules[fqn].readme?.markdown)).toEqual([]);
});

test('no signature outside l1 mentions an L1 type', () => {
  expect(types.filter(type => JSON.stringify(type).includes('"cdk8s-platform.l1.')).map(({ fqn }) => fqn)).toEqual([]);
});
