import { useSyncExternalStore } from "react";

function subscribeToStorage(onChange: () => void): () => void {
  addEventListener("storage", onChange);
  return () => removeEventListener("storage", onChange);
}

type StorageKind = "sessionStorage" | "localStorage";

const fallbackStorage = new Map<string, string>();

/**
 * Returns the browser's storage. If the user has blocked site data, accessing the storage throws, so this returns an
 * in-memory substitute.
 */
function getStorageOrFallback(kind: StorageKind): Pick<Storage, "getItem" | "setItem"> {
  try {
    return window[kind];
  } catch {
    return {
      getItem: (key) => fallbackStorage.get(key) ?? null,
      setItem: (key, value) => void fallbackStorage.set(key, value),
    };
  }
}

/**
 * A boolean state that survives page loads: for this tab with `sessionStorage`, or for all tabs with `localStorage`.
 */
export function useStoredFlag(kind: StorageKind, name: string): [boolean, (on: boolean) => void] {
  const key = `hermit-console.${name}`;
  const on = useSyncExternalStore(
    subscribeToStorage,
    () => getStorageOrFallback(kind).getItem(key) === "true",
    () => false,
  );
  function set(value: boolean): void {
    getStorageOrFallback(kind).setItem(key, String(value));
    // The browser fires `storage` only in other tabs, so fire it here to update this one.
    dispatchEvent(new Event("storage"));
  }
  return [on, set];
}
