export function distinct<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupedBy<T, Key>(values: Iterable<T>, keyOf: (value: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}
