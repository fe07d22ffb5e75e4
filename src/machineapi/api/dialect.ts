import { BASIC_FIELDS, Dialect, FieldCheck, LOOSE_FIELDS, oneOf } from '../../health/dialect';
import { quote } from '../../validation/wording';

const severity: FieldCheck = (value, condition) => {
  if (value === '') return undefined;
  const misplaced = { message: `is set while the status is ${quote(condition.status)}`, hint: 'set a severity only with the status "False"' };
  return oneOf(['Error', 'Warning', 'Info'])(value, condition) ?? (condition.status === 'False' ? undefined : misplaced);
};

/** Follows openshift/api's machine/v1beta1/types_provider.go. */
export const MACHINE_DIALECT: Dialect = { name: 'machine-api', required: BASIC_FIELDS, fields: { ...LOOSE_FIELDS, severity } };
