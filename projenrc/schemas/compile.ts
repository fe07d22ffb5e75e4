// Writes lib/validators/ from schemas/. It is a step of the compile task, and Jest's global setup.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, SCHEMAS_DIR, isAggregated, readCrds } from './crd';
import { changesOf } from './releases';
import { shapeOf } from './shape';
import { validatorCode } from './validator-code';
import { PRODUCTS } from '../../src/manifest/cluster';
import { SchemaNode } from '../../src/validation/schema/node';
import { productOf, schemaIn } from '../../src/validation/schema/releases';

const OUTPUT = join(ROOT, 'lib', 'validators');
const STAMP = join(OUTPUT, 'inputs.sha256');

function digestOfInputs(): string {
  const hash = createHash('sha256').update(readFileSync(require.resolve('ajv/package.json')));
  for (const folder of [SCHEMAS_DIR, __dirname, join(ROOT, 'src', 'validation', 'schema')]) {
    for (const file of readdirSync(folder).sort().filter(name => /\.(json|ts)$/.test(name))) hash.update(readFileSync(join(folder, file)));
  }
  return hash.update(JSON.stringify(PRODUCTS)).digest('hex');
}

/** One validator for the pinned release, and one for the releases before each change. */
function writeValidators(name: string, schema: SchemaNode, aggregated: boolean): void {
  const product = productOf(schema);
  const changes = changesOf(schema);
  const write = (suffix: string, node: SchemaNode): void => {
    writeFileSync(join(OUTPUT, `${name}${suffix}.js`), validatorCode(shapeOf(node, aggregated), { aggregated, product, changes }));
  };
  write('', product ? schemaIn(schema, product.newest) : schema);
  changes.forEach((change, index) => write(`.before-${change}`, schemaIn(schema, changes[index - 1] ?? product!.oldest)));
}

export default function compileValidators(): void {
  const digest = digestOfInputs();
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === digest) return;

  rmSync(OUTPUT, { recursive: true, force: true });
  mkdirSync(OUTPUT, { recursive: true });
  for (const crd of readCrds()) {
    for (const { name, schema } of crd.spec.versions.filter(version => version.served)) {
      writeValidators(`${crd.metadata.name}.${name}`, schema.openAPIV3Schema, isAggregated(crd));
    }
  }
  writeFileSync(STAMP, digest);
}

if (require.main === module) compileValidators();
