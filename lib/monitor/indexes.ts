import { SECOND } from "@/lib/base/durations";
import { catchUpIndexIfStale } from "@/lib/search-index/keep";
import type { Monitor } from "./monitor";

const INDEX_UPDATE_INTERVAL = 2 * SECOND;

/**
 * Keeps the search index of each monitored home up to date. Only the server calls this, because the `watch` command
 * never searches.
 */
export function keepIndexesCurrent(monitor: Monitor): void {
  monitor.every(INDEX_UPDATE_INTERVAL, () => {
    for (const { home } of monitor.current()) catchUpIndexIfStale(home);
  });
}
