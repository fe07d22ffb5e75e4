import { join } from 'node:path';
import { Validation } from '../../src';
import { FAMILIES_WITH_REAL_FILES, describeWithUpstream } from '../support/prerequisites';

describeWithUpstream('validating the manifests that people use', upstreamDir => {
  test.each(FAMILIES_WITH_REAL_FILES)('gives no error for %s', family => {
    const { findings, summary } = Validation.checkFiles([join(upstreamDir, family, 'real')]);
    expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(summary.checked).toBeGreaterThan(0);
  });
});
