import { dump } from 'js-yaml';

/** Documents as one YAML stream. */
export function toYaml(documents: readonly unknown[]): string {
  return documents.map(document => dump(document, { noRefs: true, lineWidth: -1 })).join('---\n');
}
