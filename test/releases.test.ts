// Holds docs/releases.md to the product.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { controlPlane, valueOf } from './machineapi/api/manifests';
import { runCli } from './support/cli';
import { ROOT } from './support/examples';
import { runProgram } from './support/programs';
import { nodesOf, readCrds } from '../projenrc/schemas/crd';
import { PROVIDER_KINDS } from '../src/machineapi/api/provider-kinds';
import { schemaOf } from '../src/machineapi/api/value/schema';

const PAGE = readFileSync(join(ROOT, 'docs', 'releases.md'), 'utf8');
const block = (language: string) => new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, 'm').exec(PAGE)![1];

test('the first example fails as the page shows', () => {
  const imports = 'import { Chart, Duration } from \'cdk8s\';\nimport { App, openshift } from \'cdk8s-platform\';\nconst app = new App();\n';
  expect(() => runProgram(`${imports}${block('ts')}app.synth();`)).toThrow(block('text').trim());
});

test('"Can I upgrade?" prints what the page shows', () => {
  const files = { 'prod/control-plane.yaml': [controlPlane(valueOf('aws', { placement: { tenancy: 'host' } }))] };
  const runs = block('console').split('$ cdk8s-platform ').slice(1).map(run => {
    const [command, ...findings] = run.trim().split('\n');
    const { status, stdout } = runCli(command.split(' '), { files });
    expect(stdout.split('\n').filter(line => line.startsWith('prod/'))).toEqual(findings);
    return status;
  });
  expect(runs).toEqual([0, 1]);
});

test('the table of fields is that of the schemas', () => {
  const schemas = [
    ...readCrds().map(({ spec }) => ({ where: spec.names.kind, schema: spec.versions[0].schema.openAPIV3Schema })),
    ...PROVIDER_KINDS.map(provider => ({ where: provider.title, schema: schemaOf(provider) })),
  ];
  const derived = schemas.filter(({ schema }) => schema['x-product'] === 'openshift').flatMap(({ where, schema }) => (
    [...nodesOf(schema)].filter(([, node]) => node['x-since']).map(([path, node]) => `${node['x-since']} ${where} ${path.at(-1)}`)
  ));
  const listed = [...PAGE.matchAll(/^\| (4\.\d+) \| (\w+) \| (`.+?`) \| /gm)]
    .flatMap(([, release, where, fields]) => fields.split(', ').map(field => `${release} ${where} ${field.slice(1, -1)}`));
  expect(listed.sort()).toEqual(derived.sort());
});
