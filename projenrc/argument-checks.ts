// Makes every public constructor and method in lib/ check its arguments (src/core/argument-check.ts). The signatures come from the
// jsii assembly, so no list of props is kept by hand. jsii adds its own deprecation warnings in the same way.
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import * as spec from '@jsii/spec';
import * as ts from 'typescript';
import { ROOT, SCHEMAS_DIR, nodesOf, readCrds } from './schemas/crd';
import type { NamedType, Signature, TypeRef } from '../src/core/argument-check';
import { groupBy } from '../src/manifest/maps';
import { SchemaNode } from '../src/validation/schema/node';

const RUNTIME = 'lib/src/core/argument-check.js';
const VARIABLE = 'argumentCheck';

/** It takes any key, which the assembly cannot say. */
const OPEN_STRUCT = 'cdk8s.ApiObjectMetadata';

const own = spec.loadAssemblyFromPath(ROOT, false);
const ALL: Record<string, spec.Type> = { ...spec.loadAssemblyFromPath(join(ROOT, 'node_modules', 'cdk8s'), false).types, ...own.types };
const types: Record<string, NamedType> = {};
const calls: Record<string, Signature> = {};

/** The schema of each kind and each provider, by its name in lower case. */
const SCHEMAS: [string, SchemaNode][] = [
  ...readCrds().map(({ spec: { names, versions } }): [string, SchemaNode] => [names.kind.toLowerCase(), versions[0].schema.openAPIV3Schema]),
  ...readdirSync(join(SCHEMAS_DIR, 'providers'))
    .map((file): [string, SchemaNode] => [file.replace('.json', ''), JSON.parse(readFileSync(join(SCHEMAS_DIR, 'providers', file), 'utf8'))]),
];

/** The fields of the kind or the provider that a class or a factory is named after. One word alone may mean anything, so those are left out. */
function fieldsFor(name: string): string[] {
  const [, schema] = SCHEMAS.filter(([kind]) => kind.endsWith(name.toLowerCase())).sort(([a], [b]) => a.length - b.length)[0] ?? [];
  const paths = schema ? [...nodesOf(schema)].map(([path]) => path).filter(path => path[0] !== 'status') : [];
  return [...new Set(paths.flatMap(path => path.slice(-1)))].filter(field => /[a-z][A-Z]/.test(field));
}

function refTo(type: spec.TypeReference): TypeRef {
  if (spec.isPrimitiveTypeReference(type)) return ['string', 'number', 'boolean'].includes(type.primitive) ? type.primitive : 'any';
  if (spec.isCollectionTypeReference(type)) {
    const element = refTo(type.collection.elementtype);
    return type.collection.kind === spec.CollectionKind.Array ? { list: element } : { map: element };
  }
  if (!spec.isNamedTypeReference(type) || !ALL[type.fqn]) return 'any';
  if (type.fqn === OPEN_STRUCT) return { map: 'any' };
  if (!(type.fqn in types)) {
    types[type.fqn] = undefined!; // a struct may hold itself
    types[type.fqn] = describe(ALL[type.fqn]);
  }
  return type.fqn;
}

function describe(type: spec.Type): NamedType {
  const { name } = type;
  if (spec.isEnumType(type)) {
    // The assembly has only the members' names.
    const values = [...type.namespace?.split('.') ?? [], name].reduce((module, key) => module[key], require(type.assembly === own.name ? ROOT : type.assembly)); // eslint-disable-line @typescript-eslint/no-require-imports
    return { kind: 'enum', name, members: Object.fromEntries(type.members.map(member => [member.name, values[member.name]])) };
  }
  const lineage = lineageOf(type as spec.ClassType);
  const properties = lineage.flatMap(ancestor => ancestor.properties ?? []);
  const methods = lineage.flatMap(ancestor => ancestor.methods ?? []);
  if (spec.isInterfaceType(type) && type.datatype) {
    return { kind: 'struct', name, props: Object.fromEntries(properties.map(property => [property.name, refTo(property.type)])) };
  }

  const isRequired = (member: spec.Property | spec.Method): boolean => !member.static && !member.protected && !('optional' in member);
  // A plain map with the properties of a class such as SecretRef has always worked in its place.
  const isData = spec.isClassType(type) && properties.some(isRequired);
  const yields = (result: spec.TypeReference | undefined): boolean => spec.isNamedTypeReference(result) && result.fqn === type.fqn;
  const makers = [
    ...methods.filter(method => method.static && yields(method.returns?.type)).map(method => `${name}.${method.name}()`),
    ...properties.filter(property => property.static && yields(property.type)).map(property => `${name}.${property.name}`),
  ];
  return {
    kind: spec.isClassType(type) ? 'class' : 'interface',
    name,
    members: (isData ? properties : [...properties, ...methods]).filter(isRequired).map(member => member.name),
    example: makers.length > 0 ? `${makers.slice(0, 3).join(', ')}${makers.length > 3 ? ' or the like' : ''}` : undefined,
  };
}

function lineageOf(type: spec.ClassType): spec.ClassType[] {
  return [type, ...[type.base ?? [], type.interfaces ?? []].flat().flatMap(fqn => ALL[fqn] ? lineageOf(ALL[fqn] as spec.ClassType) : [])];
}

/** The compiled text of a file, in which each public callable of its classes enters and leaves the check. */
function instrument(file: string, classes: readonly spec.ClassType[]): string {
  let text = readFileSync(file, 'utf8');
  const insertions: [position: number, code: string][] = [];
  for (const declaration of ts.createSourceFile(file, text, ts.ScriptTarget.Latest).statements.filter(ts.isClassDeclaration)) {
    const type = classes.find(({ name }) => name === declaration.name?.text);
    for (const member of type ? declaration.members : []) {
      if (!ts.isConstructorDeclaration(member) && !ts.isMethodDeclaration(member)) continue;
      const method = member.name && ts.isIdentifier(member.name) ? member.name.text : undefined;
      const callable = ts.isConstructorDeclaration(member) ? type!.initializer : type!.methods?.find(({ name }) => name === method);
      if (!callable?.parameters) continue;

      const call = [type!.namespace, type!.name, method].filter(Boolean).join('.');
      const parameters = callable.parameters.map(({ name, variadic, type: parameterType }) => ({ name, variadic, type: refTo(parameterType) }));
      calls[call] = { parameters, fields: type!.name === 'Provider' || method === undefined ? fieldsFor(method ?? type!.name) : [] };
      insertions.push(
        [member.body!.statements.pos, ` try { ${VARIABLE}.enter(${JSON.stringify(call)}, ${method ? 'this' : 'undefined'}, arguments);`],
        [member.body!.end - 1, `} finally { ${VARIABLE}.leave(); } `],
      );
    }
  }
  if (text.includes(`${VARIABLE}.enter(`) || insertions.length === 0) return text;
  for (const [position, code] of insertions.reverse()) text = text.slice(0, position) + code + text.slice(position);
  return text.replace('"use strict";', `$& const ${VARIABLE} = require(${JSON.stringify(`./${relative(dirname(file), RUNTIME)}`)});`);
}

// The plugin's properties come from YAML, and it reports a wrong one through cdk8s-cli instead of throwing.
const classes = Object.values(own.types ?? {}).filter(spec.isClassType)
  .filter(type => type.locationInModule!.filename.startsWith('src/') && type.name !== 'ValidationPlugin');
for (const [source, inFile] of groupBy(classes, type => type.locationInModule!.filename)) {
  const file = join('lib', source.replace(/\.ts$/, '.js'));
  writeFileSync(file, instrument(file, inFile));
}
writeFileSync(join('lib', 'signatures.json'), JSON.stringify({ types, calls }));
