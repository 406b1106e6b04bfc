/**
 * Returns the cached value for `key` while `version` is unchanged, and calls `read` otherwise. A value that fails
 * `reusable`, such as a failed read, is not cached.
 */
export type Cache<T> = (key: string, version: string, read: () => T, reusable?: (value: T) => boolean) => T;

/** Creates a cache with one value per key. Callers get the version from `fileVersion` before reading the file. */
export function createCache<T>(): Cache<T> {
  const entries = new Map<string, { version: string; value: T }>();
  return (key, version, read, reusable = () => true) => {
    const kept = entries.get(key);
    if (kept?.version === version && reusable(kept.value)) return kept.value;
    entries.delete(key);
    const value = read();
    if (reusable(value)) entries.set(key, { version, value });
    return value;
  };
}
