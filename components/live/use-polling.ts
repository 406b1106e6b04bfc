import { useEffect, useEffectEvent, useState } from "react";
import { SECOND } from "@/lib/base/durations";
import type { BrowserPollResponse } from "@/lib/monitor/live";

const VISIBLE_POLL_INTERVAL = SECOND;
const HIDDEN_POLL_INTERVAL = 3 * SECOND;
const POLL_TIMEOUT = 8 * SECOND;

/**
 * Polls the URL `address` while the tab is visible, and also while it is hidden if `inBackground` is set. Returns
 * whether the server is reachable. Each poll schedules the next, since browsers slow a hidden tab's repeating timers to
 * one a minute.
 */
export function usePolling(
  address: string,
  inBackground: boolean,
  onState: (state: BrowserPollResponse) => void,
): boolean {
  const [reachable, setReachable] = useState(true);
  const receive = useEffectEvent(onState);
  useEffect(() => {
    const leaving = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    let waiting = false;
    async function poll(): Promise<void> {
      clearTimeout(timer);
      if (waiting || (document.hidden && !inBackground)) return;
      waiting = true;
      const state = await fetch(address, { signal: AbortSignal.timeout(POLL_TIMEOUT) })
        .then((response): Promise<BrowserPollResponse> | null => (response.ok ? response.json() : null))
        .catch(() => null);
      waiting = false;
      if (leaving.signal.aborted) return;
      setReachable(state !== null);
      timer = setTimeout(poll, document.hidden ? HIDDEN_POLL_INTERVAL : VISIBLE_POLL_INTERVAL);
      if (state) receive(state);
    }
    document.addEventListener("visibilitychange", poll, { signal: leaving.signal });
    poll();
    return () => {
      leaving.abort();
      clearTimeout(timer);
    };
  }, [address, inBackground]);
  return reachable;
}
