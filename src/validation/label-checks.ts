import { Report } from './rule';
import { didYouMean, quote } from './wording';
import { FieldPath } from '../manifest/field-path';
import { Json, at, isMap, listAt, stringAt } from '../manifest/json';
import { SELECTOR_OPERATORS } from '../manifest/selector';
import { isLabelKey, isLabelValue } from '../manifest/syntax';

const WORD_HINT = 'at most 63 letters, digits, "-", "_" or ".", with a letter or digit at each end';

/** Reports every illegal key and value of a label map. Wrong types are left to the schema. */
export function checkLabels(labels: Json | undefined, path: FieldPath, report: Report): void {
  if (!isMap(labels)) return;
  for (const key in labels) {
    if (!isLabelKey(key)) reportKey(key, [...path, key], report);
    const value = labels[key];
    if (typeof value === 'string' && !isLabelValue(value)) reportValue(value, [...path, key], report);
  }
}

/** Reports every illegal key of an annotation map. Unlike a label's key, it may have capitals in its prefix. */
export function checkAnnotationKeys(annotations: Json | undefined, path: FieldPath, report: Report): void {
  for (const key in isMap(annotations) ? annotations : {}) {
    if (!isLabelKey(key.toLowerCase())) reportKey(key, [...path, key], report, 'annotation');
  }
}

/** Reports what makes Kubernetes refuse a label selector. */
export function checkSelector(selector: Json | undefined, path: FieldPath, report: Report): void {
  checkLabels(at(selector, 'matchLabels'), [...path, 'matchLabels'], report);
  listAt(selector, 'matchExpressions').forEach((term, index) => {
    const termPath = [...path, 'matchExpressions', index];
    const key = stringAt(term, 'key') ?? '';
    const operator = stringAt(term, 'operator') ?? '';
    const values = listAt(term, 'values');
    const takesValues = operator === 'In' || operator === 'NotIn';

    if (!isLabelKey(key)) reportKey(key, [...termPath, 'key'], report);
    if (!SELECTOR_OPERATORS.includes(operator)) {
      report([...termPath, 'operator'], `${quote(operator)} is not a selector operator`, didYouMean(operator, SELECTOR_OPERATORS));
    } else if (takesValues && values.length === 0) {
      report([...termPath, 'values'], `the operator ${operator} needs at least one value`, 'list the values, or use Exists or DoesNotExist');
    } else if (!takesValues && values.length > 0) {
      report([...termPath, 'values'], `the operator ${operator} takes no values, got ${quote(values)}`, 'remove them, or use In or NotIn');
    }
    values.forEach((value, position) => {
      if (typeof value === 'string' && !isLabelValue(value)) reportValue(value, [...termPath, 'values', position], report);
    });
  });
}

function reportKey(key: string, path: FieldPath, report: Report, owner = 'label'): void {
  report(path, `${quote(key)} is not a legal ${owner} key`, `use an optional DNS name and "/", then ${WORD_HINT}`);
}

function reportValue(value: string, path: FieldPath, report: Report): void {
  report(path, `${quote(value)} is not a legal label value`, `use ${WORD_HINT}`);
}
