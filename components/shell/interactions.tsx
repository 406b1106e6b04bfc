"use client";

import { useEffect } from "react";

const ROW_OFFSET_BY_KEYBOARD_KEY: Record<string, number> = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };

function closeMenus(except: EventTarget | null): void {
  for (const menu of document.querySelectorAll<HTMLDetailsElement>("details[data-menu][open]")) {
    if (except instanceof Node && menu.contains(except)) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
    menu.open = false;
  }
}

function handlePageKeyDown(event: KeyboardEvent): void {
  if (event.key === "Escape") closeMenus(null);
  const target = event.target as HTMLElement;
  const step = ROW_OFFSET_BY_KEYBOARD_KEY[event.key];
  if (
    !step ||
    event.metaKey ||
    event.ctrlKey ||
    event.altKey ||
    target.closest("input, select, textarea, pre, [role=dialog], dialog")
  )
    return;
  const current = target.closest("[data-row]");
  // If no list row has the focus yet, leave the arrow keys to the browser, so that they scroll the page as usual.
  if (!current && event.key.startsWith("Arrow")) return;
  const rows = [...document.querySelectorAll("[data-row]")].filter(
    (row) => row.checkVisibility() && row.querySelector("a, summary"),
  );
  const row = rows[current ? rows.indexOf(current) + step : 0];
  (row?.querySelector<HTMLElement>("[data-primary]") ?? row?.querySelector<HTMLElement>("a, summary"))?.focus();
  event.preventDefault();
}

const LOADING_INDICATOR_TIMEOUT_MS = 6000;

/**
 * Shows the page-loading bar, and hides it again after a timeout. The timeout is needed for downloads, which fire
 * `beforeunload` without leaving the page, and would otherwise leave the bar showing for ever.
 */
function showLoadingIndicator(): void {
  document.documentElement.toggleAttribute("data-loading", true);
  setTimeout(() => document.documentElement.toggleAttribute("data-loading", false), LOADING_INDICATOR_TIMEOUT_MS);
}

/**
 * Installs the listeners that every page needs, to move between rows by key, close menus, and show the progress bar.
 */
export function GlobalEventListeners(): null {
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("keydown", handlePageKeyDown, { signal });
    addEventListener("click", (event) => closeMenus(event.target), { signal });
    addEventListener("beforeunload", showLoadingIndicator, { signal });
    return () => listening.abort();
  }, []);
  return null;
}
