// Writes API.md from the jsii assembly: the root and the five families, without the L1 classes. Each type lists only
// its own members, which keeps the page a fraction of the size that jsii-docgen gives.
import { readFileSync, writeFileSync } from 'node:fs';
import * as spec from '@jsii/spec';
import { FAMILIES } from './lint';

const assembly: spec.Assembly = JSON.parse(readFileSync('.jsii', 'utf8'));
const types = Object.values(assembly.types ?? {});

const SECTIONS: [title: string, belongs: (type: spec.Type) => boolean][] = [
  ['Constructs', isConstruct],
  ['Classes', type => spec.isClassType(type) && !isConstruct(type)],
  ['Interfaces', type => spec.isInterfaceType(type) && !type.datatype],
  ['Structs', type => spec.isInterfaceType(type) && type.datatype === true],
  ['Enums', spec.isEnumType],
];

function isConstruct(type: spec.Type): boolean {
  if (!spec.isClassType(type) || !type.base) return false;
  const base = assembly.types?.[type.base];
  return base ? isConstruct(base) : true;
}

function localName(fqn: string): string {
  return fqn.replace(`${assembly.name}.`, '');
}

function link(fqn: string): string {
  const name = localName(fqn);
  return name === fqn ? `\`${fqn}\`` : `[\`${name.split('.').at(-1)}\`](#${name.toLowerCase().replace('.', '')})`;
}

function typeName(type: spec.TypeReference, named: (fqn: string) => string): string {
  if (spec.isNamedTypeReference(type)) return named(type.fqn);
  if (spec.isPrimitiveTypeReference(type)) return type.primitive;
  if (!spec.isCollectionTypeReference(type)) throw new Error('a union reads badly outside TypeScript');
  const element = typeName(type.collection.elementtype, named);
  return type.collection.kind === spec.CollectionKind.Array ? `${element}[]` : `map of ${element}`;
}

function prose(docs: spec.Docs | undefined): string {
  const since = docs?.custom?.since && `**Needs ${docs.custom.since} or later.**`;
  return [docs?.summary, docs?.remarks, since].filter(Boolean).join('\n\n');
}

function cell(text: string | undefined): string {
  return (text ?? '').replace(/^- /, '').replace(/\s*\n\s*/g, ' ').replaceAll('|', '\\|');
}

function table(header: string[], rows: string[][]): string[] {
  return rows.length === 0 ? [] : [[header, header.map(() => '---'), ...rows].map(row => `| ${row.join(' | ')} |`).join('\n')];
}

function signature(name: string, { parameters = [] }: spec.Callable): string {
  const list = parameters.map(({ name: parameter, optional, variadic, type }) =>
    `${variadic ? '...' : ''}${parameter}${optional ? '?' : ''}: ${typeName(type, link)}`);
  return `**${name}**(${list.join(', ')})`;
}

function methodRow(method: spec.Method): string[] {
  const returns = method.returns ? `: ${typeName(method.returns.type, link)}${method.returns.optional ? ' or undefined' : ''}` : '';
  const parameters = (method.parameters ?? []).filter(({ docs }) => docs?.summary).map(({ name, docs }) => `\`${name}\`: ${prose(docs)}`);
  return [`${method.static ? 'static ' : ''}${signature(method.name, method)}${returns}`, cell([prose(method.docs), ...parameters].join(' '))];
}

function members(type: spec.ClassType | spec.InterfaceType): string[] {
  const properties = (type.properties ?? []).filter(property => !property.protected);
  if (spec.isInterfaceType(type) && type.datatype) {
    return table(['Prop', 'Type', 'Meaning', 'Default'], properties.map(({ name, type: own, optional, docs }) =>
      [`\`${name}\``, typeName(own, link), cell(prose(docs)), optional ? cell(docs?.default) : '**required**']));
  }

  const initializer = spec.isClassType(type) && !type.abstract && !type.initializer?.protected ? type.initializer : undefined;
  return [
    ...initializer ? [`new ${signature(type.name, initializer)}`] : [],
    ...table(['Member', 'Meaning'], [
      ...properties.map(({ name, type: own, optional, docs, static: isStatic }) =>
        [`${isStatic ? 'static ' : ''}**${name}**${optional ? '?' : ''}: ${typeName(own, link)}`, cell(prose(docs))]),
      ...(type.methods ?? []).filter(method => !method.protected).map(methodRow),
    ]),
  ];
}

function describe(type: spec.Type): string[] {
  const heading = [`#### ${localName(type.fqn)}`, prose(type.docs), ...type.docs?.example ? [`\`\`\`ts\n${type.docs.example}\n\`\`\``] : []];
  if (spec.isEnumType(type)) return [...heading, ...table(['Member', 'Meaning'], type.members.map(({ name, docs }) => [`\`${name}\``, cell(prose(docs))]))];

  const own = type as spec.ClassType | spec.InterfaceType;
  const parents = [...spec.isClassType(own) && own.base ? [own.base] : [], ...own.interfaces ?? []];
  return [...heading, ...parents.length > 0 ? [`Has the members of ${parents.map(link).join(' and ')}.`] : [], ...members(own)];
}

function module(namespace: string | undefined): string[] {
  const sections = SECTIONS.map(([title, belongs]) => ({ title, found: types.filter(type => type.namespace === namespace && belongs(type)) }))
    .filter(({ found }) => found.length > 0);
  return [
    `## ${namespace ?? 'Root'}`,
    sections.map(({ title, found }) => `- ${title}: ${found.map(type => link(type.fqn)).join(', ')}`).join('\n'),
    ...sections.flatMap(({ title, found }) => [`### ${title} of ${namespace ?? 'the root'}`, ...found.flatMap(describe)]),
  ];
}

writeFileSync('API.md', `${[
  '# API reference',
  '<!-- Generated by `npx projen docs:api`. -->',
  `The [root](#root) and the submodules ${FAMILIES.map(family => `[${family}](#${family})`).join(', ')}, with the names of TypeScript. ` +
  'The generated L1 classes under `l1` follow the [schemas](docs/schemas.md), and are not listed.',
  'In the examples, `app` is a `new App({ edition: 2 })`, and `chart` is a cdk8s `Chart` in that app.',
  ...[undefined, ...FAMILIES].flatMap(module),
].join('\n\n')}\n`);
