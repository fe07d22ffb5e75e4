import { Validation } from '../src';
import { loadFamilies } from '../src/catalog';
import { loadCases } from './support/cases';

describe.each(loadFamilies().map(family => family.name))('%s cases', family => {
  test.each(loadCases(`${family}/cases.yaml`))('$id: $why', ({ objects, previous, expect: verdict, path }) => {
    const { findings } = Validation.checkManifests(objects, { previous });
    if (verdict === 'accept') {
      expect(findings).toEqual([]);
      return;
    }

    const severity = verdict === 'reject' ? 'error' : 'warning';
    const isAtPath = (found: string) => found === path || found.startsWith(`${path}.`) || found.startsWith(`${path}[`);
    expect(findings.map(finding => `${finding.severity} ${isAtPath(finding.path) ? path : finding.path}`)).toContain(`${severity} ${path}`);
    if (verdict === 'warn') expect(findings.filter(finding => finding.severity === 'error')).toEqual([]);
  });
});
