import { ControllerField, FieldOwner, FieldOwners, FieldStep } from '../manifest/controller-fields';

/** The fields that Argo CD should overlook, in its two notations. */
export function ignoredPaths(fields: readonly ControllerField[], owners: FieldOwners): { jsonPointers: string[]; jqPathExpressions: string[] } {
  const ignored = fields.filter(field => (owners[field.topic] ?? defaultOwnerOf(field)) === FieldOwner.CLUSTER);
  const isPointer = (field: ControllerField): boolean => !field.when && !liesInList(field);
  return {
    jsonPointers: ignored.filter(isPointer).map(({ path }) => `/${path.join('/')}`),
    jqPathExpressions: ignored.filter(field => !isPointer(field)).map(toJq),
  };
}

/**
 * Under the sync option RespectIgnoreDifferences, Argo CD keeps the whole live list if it ignores a field in one item.
 * No other edit to that list would arrive, so such a field is ignored only on request.
 */
function defaultOwnerOf(field: ControllerField): FieldOwner {
  return liesInList(field) ? FieldOwner.GIT : FieldOwner.CLUSTER;
}

function liesInList({ path }: ControllerField): boolean {
  return path.some(step => typeof step !== 'string');
}

function toJq({ path, when = [] }: ControllerField): string {
  const filters = when.map(test => `select(${jqPath(test.path)} ${test.negated ? '!=' : '=='} ${JSON.stringify(test.text)})`);
  return [...filters, jqPath(path)].join(' | ');
}

function jqPath(path: readonly FieldStep[]): string {
  return path.map(step => {
    if (typeof step !== 'string') return `[]? | select(.${step.itemsFlagged}) | `;
    return /^\w+$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;
  }).join('');
}
