// How a stated prop and the cluster's value for it become one, where the prop does not simply replace that value.

/** The entries of a struct or a map that are not undefined. */
export function defined<T extends object>(props: T | undefined): Partial<T> {
  return Object.fromEntries(Object.entries(props ?? {}).filter(([, value]) => value !== undefined)) as Partial<T>;
}

/** The cluster's struct or map, with the entries that are stated. */
export function merged<T extends object>(known: T | undefined, stated: T | undefined): T | undefined {
  return known && stated ? { ...known, ...defined(stated) } : stated ?? known;
}

/** The cluster's list and then the stated one. Items with one key become one item, and an empty list stands for none. */
export function mergedList<T>(
  known: T[] | undefined,
  stated: T[] | undefined,
  keyOf: (item: T) => unknown,
  combine: (known: T, stated: T) => T = (_, item) => item,
): T[] | undefined {
  if (!known || !stated?.length) return stated ?? known;
  const twins = known.map(item => stated.find(other => keyOf(other) === keyOf(item)));
  const kept = known.map((item, index) => twins[index] === undefined ? item : combine(item, twins[index]));
  return [...kept, ...stated.filter(item => !twins.includes(item))];
}
