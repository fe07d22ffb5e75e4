import { FieldPath } from '../../manifest/field-path';
import { Json, isMap } from '../../manifest/json';

/** Whatever Gardener takes for a template expression. */
export const EXPRESSION = /\{\{[^{}]*\}\}/g;

/** Go's `\s` is ASCII only. */
const PLACEHOLDER = /^\{\{[\t\n\f\r ]*\.resources\.([a-zA-Z0-9]+)\.data\.([a-zA-Z0-9]+)[\t\n\f\r ]*\}\}$/;

/** `{{ .resources.<alias>.data.<key> }}`, the one expression that values may hold. */
export interface Placeholder {
  readonly alias: string;
  readonly key: string;
}

export function parsePlaceholder(expression: string): Placeholder | undefined {
  const match = PLACEHOLDER.exec(expression);
  return match ? { alias: match[1], key: match[2] } : undefined;
}

export function formatPlaceholder({ alias, key }: Placeholder): string {
  return `{{ .resources.${alias}.data.${key} }}`;
}

/** Visits every string in some values that holds double braces, map keys included. */
export function forEachBracedText(values: Json | undefined, root: FieldPath, visit: (text: string, path: FieldPath) => void): void {
  const path = [...root];
  const walk = (value: Json | undefined): void => {
    if (typeof value === 'string') {
      if (value.includes('{{') || value.includes('}}')) visit(value, [...path]);
    } else if (Array.isArray(value) || isMap(value)) {
      for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
        path.push(step);
        walk(step);
        walk(child);
        path.pop();
      }
    }
  };
  walk(values);
}

/** Visits every well-formed placeholder in some values. */
export function forEachPlaceholder(values: Json | undefined, root: FieldPath, visit: (placeholder: Placeholder, path: FieldPath) => void): void {
  forEachBracedText(values, root, (text, path) => {
    for (const expression of text.match(EXPRESSION) ?? []) {
      const placeholder = parsePlaceholder(expression);
      if (placeholder) visit(placeholder, path);
    }
  });
}
