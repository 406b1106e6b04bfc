"use client";

import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { api, links, withQuery } from "@/lib/base/links";
import type { EventList as EventPage } from "@/lib/queries/events";
import { type EventRowOptions, EventRows } from "./event-rows";

interface Props extends EventRowOptions {
  first: EventPage;
  /** The filter, as a query string. */
  query: string;
  cursor: "before" | "after";
  labels: Record<"more" | "further" | "loading" | "failed" | "end", string>;
}

const NEAR_TOP_PIXELS = 200;

export function InfiniteScrollEventList({ first, query, cursor, labels, ...options }: Props): ReactNode {
  // The pages on screen once scrolling has loaded more, or null before that. The first page is then a snapshot, because
  // updating it live would leave a gap between it and the second page.
  const [held, setHeld] = useState<EventPage[] | null>(null);
  const [state, setState] = useState<"idle" | "loading" | "failed">("idle");
  const end = useRef<HTMLDivElement>(null);
  const { next, budgetSpent } = held?.at(-1) ?? first;
  const heldNewest = held?.[0]?.rows[0]?.seq;

  // In newest-first order: when the user is back at the top and new events exist, restart from the live first page.
  useEffect(() => {
    if (!held || cursor !== "before" || first.rows[0]?.seq === heldNewest) return;
    const release = (): void => void (scrollY < NEAR_TOP_PIXELS && setHeld(null));
    release();
    addEventListener("scroll", release, { passive: true });
    return () => removeEventListener("scroll", release);
  }, [held, heldNewest, first, cursor]);

  // In oldest-first order: after a refresh, give a fully loaded list a cursor again, so that new events can load.
  useEffect(() => {
    if (cursor !== "after" || first.next === null) return;
    setHeld((pages) => {
      const last = pages?.findLast(({ rows }) => rows.length > 0);
      return pages && last && pages.at(-1)?.next === null
        ? [...pages.slice(0, pages.indexOf(last)), { ...last, next: last.rows.at(-1)?.seq ?? null }]
        : pages;
    });
  }, [first, cursor]);

  const loadMore = useCallback(async (): Promise<void> => {
    setState("loading");
    const page: EventPage | null = await fetch(withQuery(api.under(links.events + query), { [cursor]: next }))
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (!page) return setState("failed");
    // Append the page only if it still follows the last one: the list may have been reset during the request.
    setHeld((pages) => ((pages ?? [first]).at(-1)?.next === next ? [...(pages ?? [first]), page] : pages));
    setState("idle");
  }, [query, cursor, next, first]);

  useEffect(() => {
    if (next === null || budgetSpent || state !== "idle" || !end.current) return;
    // Disconnect at once, so that only one page loads: the observer may fire again before this effect is cleaned up.
    const onCrossings = (entries: IntersectionObserverEntry[]): void => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      nearing.disconnect();
      loadMore();
    };
    const nearing = new IntersectionObserver(onCrossings, { rootMargin: "800px" });
    nearing.observe(end.current);
    return () => nearing.disconnect();
  }, [next, budgetSpent, state, loadMore]);

  const label = state === "idle" ? (budgetSpent ? labels.further : labels.more) : labels[state];
  return (
    <>
      <div className="py-1">
        {(held ?? [first]).map(({ rows }, index) => (
          <EventRows key={index} rows={rows} {...options} />
        ))}
      </div>
      <div ref={end} className="border-t p-2 text-center text-xs text-muted">
        {next === null ? (
          labels.end
        ) : (
          <button type="button" className="button" disabled={state === "loading"} onClick={loadMore}>
            {label}
          </button>
        )}
      </div>
    </>
  );
}
