/* eslint-disable @typescript-eslint/no-require-imports -- a run without these kinds does not load their tables */
import { FieldPath } from '../../../manifest/field-path';
import type { Decoded } from '../../../validation/go-json/decode';
import { EXPECTED, goTypeOf } from '../../../validation/go-json/go-type';
import { Report } from '../../../validation/rule';

export const goTypes = (): typeof import('../go-types') => require('../go-types');
export const dataUrls = (): typeof import('../ignition/data-url') => require('../ignition/data-url');

/** It does not quote the value, which may be secret. */
export function reportMismatches({ mismatches }: Decoded, root: FieldPath, report: Report): void {
  for (const { path, node, found } of mismatches) {
    const hint = node.type === 'string' && typeof found !== 'object' ? 'put it in quotes' : 'correct its type';
    report([...root, ...path], `must be ${EXPECTED[goTypeOf(node)]}, or the operator cannot read the config and its pools stop updating`, hint);
  }
}
