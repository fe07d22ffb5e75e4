import { Severity } from '../finding';
import { RuleInfo } from '../rule';

const SCHEMAS = 'kubernetes/apiextensions-apiserver pkg/apiserver';
const VALIDATION = `${SCHEMAS}/validation/validation.go`;
const METADATA = 'kubernetes/apimachinery pkg/api/validation/objectmeta.go';

function refusal(name: string, source: string, summary: string): RuleInfo {
  return { id: `schema/${name}`, severity: Severity.ERROR, summary, source };
}

export const unservedVersion = refusal('unserved-version', `${SCHEMAS}/customresource_handler.go`, 'The cluster serves the kind in this version.');
export const unknownField = refusal('unknown-field', `${SCHEMAS}/schema/pruning/algorithm.go`,
  'Every field is one that the kind has: kubectl is refused for any other, and a lenient client loses it without a word.');
export const wrongType = refusal('type', VALIDATION, 'Every value has the type of its field.');
export const required = refusal('required', VALIDATION, 'Every required field is present.');
export const notInEnum = refusal('enum', VALIDATION, 'A field with a closed set of values holds one of them, in the right case.');
export const pattern = refusal('pattern', VALIDATION, 'A string matches the pattern of its field.');
export const bounds = refusal('bounds', VALIDATION, 'A number, and the length of a string, list or map, is within the bounds of its field.');
export const format = refusal('format', VALIDATION, 'A time, a duration or base64 text is well formed, and an integer fits in 64 bits.');
export const duplicateItem = refusal('duplicate-item', `${SCHEMAS}/schema/listtype/validation.go`,
  'No two items of a keyed list have the same key, and no item of a set repeats.');
export const objectName = refusal('name', METADATA, 'An object has a name that is a DNS subdomain, and its namespace is a DNS label.');
export const label = refusal('label', METADATA, 'The keys and values of an object\'s labels are legal.');
export const annotation = refusal('annotation', METADATA, 'The keys of an object\'s annotations are legal, and all of them together fit in 256 KiB.');
export const finalizer = refusal('finalizer', METADATA, 'Finalizers have legal names, and do not contradict each other.');
export const ownerReference = refusal('owner-reference', METADATA, 'An owner reference is complete, and at most one is the controller.');

export const SCHEMA_RULES: readonly RuleInfo[] = [
  unservedVersion, unknownField, wrongType, required, notInEnum, pattern, bounds, format, duplicateItem,
  objectName, label, annotation, finalizer, ownerReference,
];
