/**
 * Groups items by key into a `Map`. es-toolkit's `groupBy` returns an object, which mishandles keys from the evidence
 * such as `__proto__` or numeric strings.
 */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Returns the item with the highest score, or null if there are no items. On a tie, the last item wins. */
export function maxBy<T>(items: Iterable<T>, score: (item: T) => number): T | null {
  let best: T | null = null;
  for (const item of items) if (best === null || score(item) >= score(best)) best = item;
  return best;
}

export const isPresent = <T>(item: T | null | undefined | false): item is T =>
  item !== null && item !== undefined && item !== false;

/** One page of a list. `next` is the key that the following page starts from, or null at the end. */
export interface Page<T, K = number> {
  rows: T[];
  next: K | null;
}

/** Makes a page from a query that fetched `size + 1` rows. The extra row only shows that there is a next page. */
export function toPage<T, K>(fetched: T[], size: number, keyOf: (row: T) => K): Page<T, K> {
  const rows = fetched.slice(0, size);
  const last = rows.at(-1);
  return { rows, next: fetched.length > size && last !== undefined ? keyOf(last) : null };
}
