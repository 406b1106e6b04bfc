import { useSyncExternalStore } from "react";

function subscribe(onChange: () => void): () => void {
  addEventListener("storage", onChange);
  return () => removeEventListener("storage", onChange);
}

type Kind = "sessionStorage" | "localStorage";

const unsaved = new Map<string, string>();

/** A browser that blocks site data throws at the mere mention of its storage. A switch then lasts for one page. */
function storageOf(kind: Kind): Pick<Storage, "getItem" | "setItem"> {
  try {
    return window[kind];
  } catch {
    return { getItem: (key) => unsaved.get(key) ?? null, setItem: (key, value) => void unsaved.set(key, value) };
  }
}

/** A switch that outlives the page: for this tab in `sessionStorage`, and for all of them in `localStorage`. */
export function useFlag(kind: Kind, name: string): [boolean, (on: boolean) => void] {
  const key = `hermit-console.${name}`;
  const on = useSyncExternalStore(
    subscribe,
    () => storageOf(kind).getItem(key) === "true",
    () => false,
  );
  function set(value: boolean): void {
    storageOf(kind).setItem(key, String(value));
    // The browser tells only the other tabs.
    dispatchEvent(new Event("storage"));
  }
  return [on, set];
}
