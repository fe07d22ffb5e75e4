export function seeds(names: readonly string[]): string {
  return `the seed${names.length === 1 ? '' : 's'} ${names.join(', ')}`;
}

/** The clauses that are present, or undefined if none is. */
export function sentence(clauses: readonly (string | false | undefined)[]): string | undefined {
  return clauses.filter(Boolean).join('; ') || undefined;
}
