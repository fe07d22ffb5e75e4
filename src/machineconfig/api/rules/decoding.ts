import { FieldPath } from '../../../manifest/field-path';
import type { Decoded } from '../../../validation/go-json/decode';
import { EXPECTED, goTypeOf } from '../../../validation/go-json/go-type';
import { Report } from '../../../validation/rule';

/** It does not quote the value, which may be secret. */
export function reportMismatches({ mismatches }: Decoded, root: FieldPath, report: Report): void {
  for (const { path, node, found } of mismatches) {
    const hint = node.type === 'string' && typeof found !== 'object' ? 'put it in quotes' : 'correct its type';
    report([...root, ...path], `must be ${EXPECTED[goTypeOf(node)]}, or the operator cannot read the config and its pools stop updating`, hint);
  }
}
