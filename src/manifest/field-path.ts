/** The way from the top of a manifest to a field: keys, and indexes into lists. */
export type FieldPath = readonly (string | number)[];

const PLAIN_WORD = /^[A-Za-z_][A-Za-z0-9_]*$/;

/** Renders a path as `spec.resources[0].kind` or `labels["a.b/c"]`. */
export function formatPath(path: FieldPath): string {
  return path.map((step, index) => {
    if (typeof step === 'number') return `[${step}]`;
    if (!PLAIN_WORD.test(step)) return `[${JSON.stringify(step)}]`;
    return index === 0 ? step : `.${step}`;
  }).join('');
}

/** Reads a path that `formatPath` wrote. A key needs its brackets and quotes only if it has a dot or a bracket. */
export function parsePath(text: string): FieldPath {
  const steps = [...text.matchAll(/(?:^|(?<!^)\.)([^.[\]]+)|\[(\d+|"(?:[^"\\]|\\.)*")\]/gy)];
  if (steps.map(([step]) => step).join('') !== text) {
    throw new Error(`${JSON.stringify(text)} is no field path; write it like spec.containers[0].image or metadata.labels["example.org/team"]`);
  }
  return steps.map(([, key, bracketed]) => key ?? JSON.parse(bracketed));
}

/** Whether `path` is `ancestor` or lies below it. */
export function isWithin(path: FieldPath, ancestor: FieldPath): boolean {
  return ancestor.every((step, index) => path[index] === step);
}
