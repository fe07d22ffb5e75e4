import { KCM, exported, operator } from './manifests';
import { synthExample } from '../support/examples';
import { convertManifests, runProgram } from '../support/programs';

const codeOf = (manifest: any) => convertManifests([manifest]).objects[0].code.replace(/\s+/g, ' ');

test('what the constructs write comes back as props alone', () => {
  for (const manifest of synthExample('openshift').manifests) {
    const { objects, program } = convertManifests([manifest]);
    expect(objects).toMatchObject([{ isL2: true, mended: false }]);
    expect(program).not.toContain('metadata');
    expect(runProgram(program)).toEqual([manifest]);
  }
});

test('a default that the input lacks is switched off', () => {
  expect(codeOf(operator(KCM))).toMatch(/\{ pruneGuard: false, serviceCa: openshift.ServiceCa.LEAVE_UNCHANGED,? \}/);
});

test('tidying drops the values that mean unset, and no others', () => {
  const untidy = operator('Etcd', { failedRevisionLimit: 0, succeededRevisionLimit: 3, controlPlaneHardwareSpeed: '' });
  expect(runProgram(convertManifests([untidy], { tidy: true }).program)).toEqual([operator('Etcd', { succeededRevisionLimit: 3 })]);
});

test('observedConfig is left out, with a note', () => {
  const { program, notes } = convertManifests([exported('Etcd', {})]);
  expect(runProgram(program)).toEqual([operator('Etcd', { managementState: 'Managed' })]);
  expect(notes.map(note => note.text)).toEqual([expect.stringContaining('spec.observedConfig')]);
});

test.each([{ useMoreSecureServiceCA: false }, { unsupportedConfigOverrides: { a: 1 } }, { failedRevisionLimit: 0 }])(
  '%j, which no prop writes, goes through the escape hatch', spec => {
    expect(codeOf(operator(KCM, spec))).toContain('overrides: {');
    expect(runProgram(convertManifests([operator(KCM, spec)]).program)).toEqual([operator(KCM, spec)]);
  });
