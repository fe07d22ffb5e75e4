import { BASIC_FIELDS, Dialect, FieldCheck, LOOSE_FIELDS, STATUSES, oneOf, time } from '../../health/dialect';
import { quote } from '../../validation/wording';

const errorCode = oneOf([
  'INFRA_UNAUTHENTICATED', 'INFRA_UNAUTHORIZED', 'INFRA_QUOTA_EXCEEDED', 'INFRA_RATE_LIMITS_EXCEEDED', 'INFRA_DEPENDENCIES',
  'RETRYABLE_INFRA_DEPENDENCIES', 'INFRA_RESOURCES_DEPLETED', 'CLEANUP_CLUSTER_RESOURCES', 'CONFIGURATION_PROBLEM',
  'RETRYABLE_CONFIGURATION_PROBLEM', 'PROBLEMATIC_WEBHOOK',
].map(code => `ERR_${code}`));

const codes: FieldCheck = (value, condition) => Array.isArray(value)
  ? value.map(code => errorCode(code, condition)).find(Boolean)
  : { message: `must be a list, got ${quote(value)}`, hint: 'write it like [ERR_CONFIGURATION_PROBLEM]' };

/** Follows Gardener's pkg/apis/core/v1beta1/types_utils.go. */
export const GARDENER_DIALECT: Dialect = {
  name: 'gardener',
  required: [...BASIC_FIELDS, 'reason', 'message', 'lastUpdateTime'],
  fields: { ...LOOSE_FIELDS, status: oneOf([...STATUSES, 'Progressing']), lastUpdateTime: time, codes },
};
