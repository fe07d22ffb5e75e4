import { BASIC_FIELDS, Dialect, LOOSE_FIELDS, STRICT_FIELDS } from '../../health/dialect';

/** Follows openshift/api's operator/v1/types.go. */
export const OPERATOR_DIALECT: Dialect = { name: 'openshift-operator', required: BASIC_FIELDS, fields: { ...LOOSE_FIELDS, type: STRICT_FIELDS.type } };
