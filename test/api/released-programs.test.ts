// Each folder of released/ holds a program as it was released, and the files that it wrote then. Never edit either.
// If a released result was wrong, record the change and its reason in corrections.ts.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { JsonPatch } from 'cdk8s';
import { loadAll } from 'js-yaml';
import { CORRECTIONS } from './corrections';
import { inFolder } from '../support/cli';

const RELEASED = join(__dirname, 'released');
const PROGRAMS = readdirSync(RELEASED);

/** The documents of a program's output, by `PROGRAM/FILE KIND/NAME`. */
function objectsIn(folder: string, program: string): Record<string, any> {
  const entries = readdirSync(folder).filter(file => file !== 'main.ts').flatMap(file => loadAll(readFileSync(join(folder, file), 'utf8')).map((document: any) => {
    const { kind, metadata } = document.manifest ?? document;
    return [`${program}/${file} ${kind}/${metadata.name}`, document];
  }));
  const objects = Object.fromEntries(entries);
  expect(Object.keys(objects)).toEqual(entries.map(([key]) => key));
  return objects;
}

function expectedOf(program: string): Record<string, any> {
  const objects = objectsIn(join(RELEASED, program), program);
  for (const { objects: keys, patch } of CORRECTIONS) {
    for (const key of keys.filter(name => name.startsWith(`${program}/`))) {
      const corrected = JsonPatch.apply(structuredClone(objects[key] ?? null), ...patch);
      expect({ [key]: corrected }).not.toEqual({ [key]: objects[key] });
      objects[key] = corrected ?? undefined;
    }
  }
  return objects;
}

function outputOf(program: string): Record<string, any> {
  return inFolder({}, outdir => {
    const env = jest.replaceProperty(process, 'env', { ...process.env, CDK8S_OUTDIR: outdir });
    try {
      jest.requireActual(join(RELEASED, program, 'main.ts'));
    } finally {
      env.restore();
    }
    return objectsIn(outdir, program);
  });
}

test.each(PROGRAMS)('the released program %s writes the objects that it wrote then', program => {
  expect(outputOf(program)).toEqual(expectedOf(program));
});

test('every correction has a reason, and names objects of released programs', () => {
  expect(CORRECTIONS.filter(({ reason, objects }) => !reason.trim() || objects.some(key => !PROGRAMS.includes(key.split('/')[0])))).toEqual([]);
});
