import { BASIC_FIELDS, Dialect, LOOSE_FIELDS, STRICT_FIELDS } from '../../health/dialect';

/** A claim's main list, which Crossplane writes. */
export const CROSSPLANE_DIALECT: Dialect = {
  name: 'crossplane',
  required: [...BASIC_FIELDS, 'reason'],
  fields: { ...LOOSE_FIELDS, observedGeneration: STRICT_FIELDS.observedGeneration },
};

/** A claim's component lists. Follows AppCat's apis/vshn/v1/conditions.go. */
export const COMPONENT_DIALECT: Dialect = { name: 'appcat-component', required: [], fields: STRICT_FIELDS };
