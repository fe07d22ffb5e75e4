import { unknownField } from './rules';
import { Shape, absenceOf, childOf } from './shape';
import { FieldPath, formatPath } from '../../manifest/field-path';
import { JsonMap } from '../../manifest/json';
import { Fault, fault } from '../rule';
import { anyOf, closest, quote } from '../wording';

/** Past this many, a list of fields is no longer a help. */
const MOST_LISTED = 12;

export const UPGRADE_HINT = 'remove it until the cluster is upgraded';

/** The fault of a key that `map`, which lies at `parent` and has the shape `shape`, must not have. */
export function unknownFieldFault(root: Shape, parent: FieldPath, shape: Shape, map: JsonMap, key: string): Fault {
  const path = [...parent, key];
  const absence = absenceOf(shape, key);
  if (absence && absence.reason !== 'removed') return fault(unknownField, path, `the field ${quote(key)} needs ${absence.release} or later`, UPGRADE_HINT);
  const removal = absence ? `, which ${absence.release} removed` : '';
  return fault(unknownField, path, `unknown field ${quote(key)}${removal}`, hintFor(root, parent, shape, map, key));
}

function hintFor(root: Shape, parent: FieldPath, shape: Shape, map: JsonMap, key: string): string {
  const hints = shape['x-unknown-field-hints'] ?? {};
  if (Object.hasOwn(hints, key)) return hints[key];
  if (Object.hasOwn(shape['x-removed-properties'] ?? {}, key)) return 'remove it, as upstream has';

  const fields = Object.keys(shape.properties ?? {}).filter(field => shape !== root || field !== 'status');
  const unused = fields.filter(field => !Object.hasOwn(map, field));
  const slip = closest(key, unused);
  if (slip) return `did you mean ${quote(slip)}?`;
  const longer = key.length > 2 ? unused.filter(field => field.toLowerCase().startsWith(key.toLowerCase())) : [];
  if (longer.length > 0) return `did you mean ${anyOf(longer.map(quote))}?`;

  const place = nearestPlace(root, parent, key);
  if (place) return `did you mean ${formatPath(place)}? If not, remove it`;
  return fields.length > 0 && fields.length <= MOST_LISTED ? `remove it, or use ${anyOf(fields)}` : 'remove it';
}

/** Where a field of this name belongs, if it is only indented wrongly: up to two levels further in or out, or in a neighbouring map. */
function nearestPlace(root: Shape, parent: FieldPath, key: string): FieldPath | undefined {
  const shapes = [root];
  for (const step of parent) shapes.push(childOf(shapes.at(-1), step)!);
  for (const [up, down] of [[0, 1], [1, 0], [0, 2], [2, 0], [1, 1]]) {
    const depth = parent.length - up;
    const found = depth < 0 ? [] : placesBelow(shapes[depth], parent.slice(0, depth), key, down);
    if (found.length === 1) return found[0];
  }
  return undefined;
}

function placesBelow({ properties = {} }: Shape, path: FieldPath, key: string, levels: number): FieldPath[] {
  if (levels === 0) return Object.hasOwn(properties, key) ? [[...path, key]] : [];
  return Object.entries(properties).flatMap(([name, child]) => placesBelow(child, [...path, name], key, levels - 1));
}
