import { useSyncExternalStore } from "react";

function subscribe(onChange: () => void): () => void {
  addEventListener("storage", onChange);
  return () => removeEventListener("storage", onChange);
}

/** A switch that outlives the page: for this tab in `sessionStorage`, and for all of them in `localStorage`. */
export function useFlag(storage: "sessionStorage" | "localStorage", name: string): [boolean, (on: boolean) => void] {
  const key = `hermit-console.${name}`;
  const on = useSyncExternalStore(
    subscribe,
    () => window[storage].getItem(key) === "true",
    () => false,
  );
  function set(value: boolean): void {
    window[storage].setItem(key, String(value));
    // The browser tells only the other tabs.
    dispatchEvent(new Event("storage"));
  }
  return [on, set];
}
