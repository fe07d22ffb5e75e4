import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { Validation } from '../../src';
import { CONVERTERS } from '../../src/cli/converters';
import { prepareSource } from '../../src/convert/source';
import { isKind } from '../../src/manifest/kind';
import { readPaths } from '../../src/manifest/read';
import { familiesWithCases, loadCases } from '../support/cases';
import { ROOT, synthExample } from '../support/examples';
import { FAMILIES_WITH_REAL_FILES, describeWithUpstream } from '../support/prerequisites';
import { convertManifests, runProgram, typeErrors } from '../support/programs';

type Input = [name: string, manifests: any[]];

const SUPPRESS = 'cdk8s-platform/suppress';

/** JSON text with sorted keys. Unlike jest's equality, it sees a key named `__proto__`. */
function canonical(value: any): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  return `{${Object.entries(value).filter(([, child]) => child !== undefined).map(([key, child]) => `${JSON.stringify(key)}:${canonical(child)}`).sort()}}`;
}

function wantedFor(manifest: any, tidy = false): any {
  return prepareSource({ manifest, scope: '' }, CONVERTERS.find(converter => isKind(manifest, converter.kind)), tidy).wanted;
}

function withoutSuppressions(manifest: any): any {
  const { [SUPPRESS]: _, ...annotations } = manifest.metadata?.annotations ?? {};
  return { ...manifest, metadata: { ...manifest.metadata, annotations: Object.keys(annotations).length > 0 ? annotations : undefined } };
}

function filesIn(folder: string): Input[] {
  const files = readdirSync(folder).filter(file => file.endsWith('.yaml'));
  expect(files).not.toEqual([]);
  return files.map(file => [file, readPaths([join(folder, file)], { kinds: [] }).documents.map(document => document.manifest)]);
}

// An update may keep a value that a create is refused for, and a program knows no previous version.
const isAccepted = (one: any) => one.expect === 'accept' && (!one.previous || Validation.checkManifests(one.objects).summary.errors === 0);
const acceptedCasesOf = (family: string) => loadCases(`${family}/cases.yaml`).filter(isAccepted).map((one): Input => [one.id, one.objects]);

const programs: Record<string, string> = {};

function expectRoundTrip(name: string, manifests: any[], tidy = false) {
  const conversion = convertManifests(manifests, { tidy });
  programs[`${name}${tidy ? '-tidy' : ''}`] = conversion.program;
  expect(runProgram(conversion.program).map(canonical).sort()).toEqual(manifests.map(manifest => canonical(wantedFor(manifest, tidy))).sort());
  return conversion.objects.filter(object => object.known);
}

const isClean = (object: any) => object.isL2 && !object.mended && !object.code.includes('Provider.raw(');
const convertAll = (inputs: Input[], tidy: boolean) => inputs.flatMap(([name, manifests]) => expectRoundTrip(name, manifests, tidy));

function testRoundTrips(inputs: () => Input[]) {
  test('gives back every input, with nine objects in ten as constructs', () => {
    const objects = convertAll(inputs(), false);
    expect(objects.filter(object => object.isL2).length / objects.length).toBeGreaterThanOrEqual(0.9);
  });

  test('needs no patch, override or raw provider for three tidied objects in four', () => {
    const objects = convertAll(inputs(), true);
    expect(objects.filter(isClean).length / objects.length).toBeGreaterThanOrEqual(0.75);
  });
}

describeWithUpstream('converting the manifests that people use', upstreamDir => {
  describe.each(FAMILIES_WITH_REAL_FILES)('%s, together with its cases', family => {
    testRoundTrips(() => [...acceptedCasesOf(family), ...filesIn(join(upstreamDir, family, 'real'))]);
  });

  test('needs no patch, override or raw provider on AWS and vSphere', () => {
    const objects = convertAll(filesIn(join(upstreamDir, 'machineapi', 'real')).filter(([name]) => /aws|vsphere/.test(name)), true);
    expect(objects).not.toEqual([]);
    expect(objects.filter(object => !isClean(object)).map(object => object.code)).toEqual([]);
  });
});

describe.each(familiesWithCases())('the cases of %s', family => {
  testRoundTrips(() => acceptedCasesOf(family));

  test('gives back faulty input with only suppressions added', () => {
    for (const { id, objects } of loadCases(`${family}/cases.yaml`).filter(one => !isAccepted(one))) {
      programs[id] = convertManifests(objects).program;
      const comparable = (manifests: any[]) => manifests.map(withoutSuppressions).map(canonical).sort();
      expect(comparable(runProgram(programs[id]))).toEqual(comparable(objects.map((manifest: any) => wantedFor(manifest))));
    }
  });
});

// The example of a user's own constructs has no kind that a converter knows.
const EXAMPLES = readdirSync(join(ROOT, 'examples'))
  .filter(name => name !== 'custom' && ['main.ts', 'cdk8s.yaml'].every(file => existsSync(join(ROOT, 'examples', name, file))));

test.each(EXAMPLES)(
  'gives back the output of examples/%s',
  name => expect(expectRoundTrip(`example-${name}`, synthExample(name).manifests).length).toBeGreaterThan(0),
);

test('gives back awkward strings and unknown fields', () => {
  const pieces = ['\'', '"', '`', '${x}', '$', '\\', '*/', '//', '\n', '\r\n', ' \n', '\t', '\u2028', '\u0000', '\u202e', '\ud800', 'é😀', 'a', '~', '/'];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map(parts => parts.join(''));
  const key = fc.oneof(text, fc.constantFrom('__proto__', 'constructor', 'prototype', 'toString', 'resolve', 'produce', 'value', '0', 'a-b'));
  const { json } = fc.letrec(tie => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(text, fc.constantFrom(null, true, false, 0, -1.5, 1e-7)),
      fc.array(tie('json'), { maxLength: 3 }),
      fc.array(fc.tuple(key, tie('json')), { maxLength: 3 }).map(Object.fromEntries),
    ),
  }));
  const seeds = familiesWithCases().flatMap(family => loadCases(`${family}/cases.yaml`)).filter(one => one.expect === 'accept').flatMap(one => one.objects);
  const containers = (value: any): any[] => typeof value === 'object' && value !== null ? [value, ...Object.values(value).flatMap(containers)] : [];
  const edits = fc.array(fc.record({ place: fc.nat(), replace: fc.boolean(), key, value: fc.oneof(text, json) }), { minLength: 1, maxLength: 3 });
  let run = 0;

  fc.assert(fc.property(fc.constantFrom(...seeds), edits, (seed, changes) => {
    const manifest = JSON.parse(JSON.stringify(seed));
    for (const change of changes) {
      const places = Object.values(manifest).flatMap(containers).filter(place => !Array.isArray(place));
      const place = places[change.place % places.length];
      const keys = Object.keys(place);
      const name = change.replace && keys.length > 0 ? keys[change.place % keys.length] : change.key;
      Object.defineProperty(place, name, { value: JSON.parse(JSON.stringify(change.value)), enumerable: true, writable: true, configurable: true });
    }
    fc.pre(manifest.metadata.annotations === undefined || manifest.metadata.annotations?.constructor === Object);

    const { program } = convertManifests([manifest]);
    programs[`random-${run++}`] = program;
    const output = runProgram(program).map(one => program.includes('Validation.suppress(') ? withoutSuppressions(one) : one);
    const wanted = wantedFor(manifest);
    expect(output.map(canonical)).toEqual([canonical(program.includes('Validation.suppress(') ? withoutSuppressions(wanted) : wanted)]);
  }), { seed: 8, numRuns: 300 });
});

test('every program above compiles under strict, with nothing unused', () => {
  expect(Object.keys(programs).length).toBeGreaterThan(0);
  expect(typeErrors(programs, { noUnusedLocals: true })).toEqual([]);
});
