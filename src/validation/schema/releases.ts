// Reads the keywords by which one schema describes all releases of its product. docs/schemas.md explains them.
import { SchemaNode, mapChildren } from './node';
import { Absence, Shape } from './shape';
import { PRODUCTS, Product, compareReleases } from '../../manifest/cluster';

const RANGE_KEYWORDS = ['x-product', 'x-since', 'x-gated-since', 'x-removed-in', 'x-values-since', 'x-before'];

export function productOf(schema: SchemaNode): Product | undefined {
  return PRODUCTS.find(({ name }) => name === schema['x-product']);
}

/** A schema as one release of its product has it. */
export function schemaIn(schema: SchemaNode, release: string): Shape {
  const title = productOf(schema)?.title;
  const isLater = (other: string | undefined): boolean => other !== undefined && compareReleases(other, release) > 0;

  function absenceOf({ 'x-since': since, 'x-gated-since': gatedSince, 'x-removed-in': removedIn }: SchemaNode): Absence | undefined {
    if (isLater(since)) return { reason: gatedSince && !isLater(gatedSince) ? 'gated' : 'later', release: `${title} ${since}` };
    return removedIn && !isLater(removedIn) ? { reason: 'removed', release: `${title} ${removedIn}` } : undefined;
  }

  function project(node: SchemaNode): Shape {
    const before = node['x-before'] ?? {};
    const changes = Object.keys(before).filter(isLater).sort(compareReleases).reverse().map(change => before[change]);
    const keywords = Object.entries(Object.assign({}, node, ...changes));
    const shape: Shape = Object.fromEntries(keywords.filter(([keyword, value]) => value !== null && !RANGE_KEYWORDS.includes(keyword)));

    for (const [value, since] of Object.entries(node['x-values-since'] ?? {})) {
      if (!isLater(since) || !shape.enum) continue;
      shape.enum = shape.enum.filter(choice => choice !== value);
      shape.laterValues = { ...shape.laterValues, [value]: `${title} ${since}` };
    }

    // A removed field without a release is kept only for the L1 classes.
    const removed = Object.entries(node['x-removed-properties'] ?? {}).filter(([, field]) => field['x-removed-in']);
    const fields = [...Object.entries(node.properties ?? {}), ...removed];
    if (fields.length > 0) shape.properties = Object.fromEntries(fields.filter(([, field]) => !absenceOf(field)));
    for (const [name, field] of fields) {
      const absence = absenceOf(field);
      if (!absence) continue;
      shape.absentFields = { ...shape.absentFields, [name]: absence };
      shape.required &&= shape.required.filter(required => required !== name);
    }
    return mapChildren(shape, project);
  }

  return project(schema);
}
