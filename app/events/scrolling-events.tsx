"use client";

import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { api, links, withQuery } from "@/lib/base/links";
import type { EventList as EventPage } from "@/lib/queries/events";
import { type EventRowOptions, EventRows } from "./event-rows";

interface Props extends EventRowOptions {
  first: EventPage;
  /** The filters that select which events to list, as a URL query string. It is sent with each request for more. */
  query: string;
  cursor: "before" | "after";
  labels: Record<"more" | "further" | "loading" | "failed" | "end", string>;
}

const SCROLLED_TO_TOP_THRESHOLD_PX = 200;

export function InfiniteScrollEventList({ first, query, cursor, labels, ...options }: Props): ReactNode {
  // `held` is null until the user scrolls far enough to load a second page of events. From then on it holds every
  // loaded page, including a fixed copy of the first. If the first page kept updating, new events would push its oldest
  // rows out, and those rows would be missing between the first and second pages.
  const [held, setHeld] = useState<EventPage[] | null>(null);
  const [state, setState] = useState<"idle" | "loading" | "failed">("idle");
  const end = useRef<HTMLDivElement>(null);
  const { next, budgetSpent } = held?.at(-1) ?? first;
  const heldNewest = held?.[0]?.rows[0]?.seq;

  // This effect applies when events are listed newest first. If new events have arrived and the user scrolls back to
  // the top, it discards the pages loaded so far, so that the list shows the up-to-date first page again.
  useEffect(() => {
    if (!held || cursor !== "before" || first.rows[0]?.seq === heldNewest) return;
    const release = (): void => void (scrollY < SCROLLED_TO_TOP_THRESHOLD_PX && setHeld(null));
    release();
    addEventListener("scroll", release, { passive: true });
    return () => removeEventListener("scroll", release);
  }, [held, heldNewest, first, cursor]);

  // This effect applies when events are listed oldest first. A list that has reached its end has `next: null`, and
  // loads no more. After each refresh of the page, set `next` to the last loaded event, so that any events recorded
  // since then are fetched.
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
    // Append the fetched page only if the list still ends where it did when the request was sent. The list may have
    // been reset to its first page in the meantime.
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
