import { Severity } from '../finding';
import { RuleInfo } from '../rule';

const SCHEMAS = 'kubernetes/apiextensions-apiserver pkg/apiserver';
const VALIDATION = `${SCHEMAS}/validation/validation.go`;
const METADATA = 'kubernetes/apimachinery pkg/api/validation/objectmeta.go';

// These have no `check`: the schema stage finds their faults, for every kind.

export const unservedVersion: RuleInfo = {
  id: 'schema/unserved-version',
  severity: Severity.ERROR,
  summary: 'The cluster serves the kind in this version.',
  source: `${SCHEMAS}/customresource_handler.go`,
};

export const unknownField: RuleInfo = {
  id: 'schema/unknown-field',
  severity: Severity.ERROR,
  summary: 'Every field is one that the kind has. The server refuses any other from kubectl, and silently drops it for a lenient client.',
  source: `${SCHEMAS}/schema/pruning/algorithm.go`,
};

export const wrongType: RuleInfo = {
  id: 'schema/type',
  severity: Severity.ERROR,
  summary: 'Every value has the type of its field.',
  source: VALIDATION,
};

export const required: RuleInfo = {
  id: 'schema/required',
  severity: Severity.ERROR,
  summary: 'Every required field is present.',
  source: VALIDATION,
};

export const notInEnum: RuleInfo = {
  id: 'schema/enum',
  severity: Severity.ERROR,
  summary: 'A field with a closed set of values holds one of them, in the right case.',
  source: VALIDATION,
};

export const pattern: RuleInfo = {
  id: 'schema/pattern',
  severity: Severity.ERROR,
  summary: 'A string matches the pattern of its field.',
  source: VALIDATION,
};

export const bounds: RuleInfo = {
  id: 'schema/bounds',
  severity: Severity.ERROR,
  summary: 'A number, and the length of a string, list or map, is within the bounds of its field.',
  source: VALIDATION,
};

export const format: RuleInfo = {
  id: 'schema/format',
  severity: Severity.ERROR,
  summary: 'A value with a format, such as a time, a duration or base64 text, is well formed, and an integer fits in its bits.',
  source: VALIDATION,
};

export const alternatives: RuleInfo = {
  id: 'schema/alternatives',
  severity: Severity.ERROR,
  summary: 'A value has a form that the `anyOf`, `oneOf` and `not` of its field allow.',
  source: VALIDATION,
};

export const celRule: RuleInfo = {
  id: 'schema/cel',
  severity: Severity.ERROR,
  summary: 'A value meets the CEL rules of a CRD that was passed in.',
  source: `${SCHEMAS}/schema/cel/validation.go`,
};

export const missing: RuleInfo = {
  id: 'schema/missing',
  severity: Severity.ERROR,
  summary: 'Where schemas are required, every object is of a kind that has one.',
  source: 'cdk8s-platform',
};

export const duplicateItem: RuleInfo = {
  id: 'schema/duplicate-item',
  severity: Severity.ERROR,
  summary: 'No two items of a keyed list have the same key, and no item of a set repeats.',
  source: `${SCHEMAS}/schema/listtype/validation.go`,
};

export const objectName: RuleInfo = {
  id: 'schema/name',
  severity: Severity.ERROR,
  summary: 'An object has a name that is a DNS subdomain, and its namespace is a DNS label.',
  source: METADATA,
};

export const label: RuleInfo = {
  id: 'schema/label',
  severity: Severity.ERROR,
  summary: 'The keys and values of an object\'s labels are legal.',
  source: METADATA,
};

export const annotation: RuleInfo = {
  id: 'schema/annotation',
  severity: Severity.ERROR,
  summary: 'The keys of an object\'s annotations are legal, and all of them together fit in 256 KiB.',
  source: METADATA,
};

export const finalizer: RuleInfo = {
  id: 'schema/finalizer',
  severity: Severity.ERROR,
  summary: 'Finalizers have legal names, and do not contradict each other.',
  source: METADATA,
};

export const ownerReference: RuleInfo = {
  id: 'schema/owner-reference',
  severity: Severity.ERROR,
  summary: 'An owner reference is complete, and at most one is the controller.',
  source: METADATA,
};

export const SCHEMA_RULES: readonly RuleInfo[] = [
  unservedVersion, unknownField, wrongType, required, notInEnum, pattern, bounds, format, alternatives, celRule, missing, duplicateItem,
  objectName, label, annotation, finalizer, ownerReference,
];
