import { useRouter } from "next/navigation";
import { useRef, useTransition } from "react";
import { SECOND } from "@/lib/base/durations";
import type { BrowserPollResponse } from "@/lib/monitor/live";

/**
 * A page is refreshed when it is this many milliseconds old, even if none of Hermit's files has changed, because
 * verdicts and durations such as "silent for 5 min" depend on the current time.
 */
const MAX_MS_BETWEEN_PAGE_REFRESHES = 30 * SECOND;

/**
 * Returns a function to call with each successful poll of the server. That function refreshes the page if its data is
 * out of date. The page is never refreshed without such a poll: if the server were down, Next would reload the page,
 * and the browser's error page would replace the evidence.
 */
export function useAutoRefresh(loadedAt: number): (state: BrowserPollResponse, follow: boolean) => void {
  const router = useRouter();
  const [loading, startLoading] = useTransition();
  const shown = useRef<{ version: string | null; at: number }>(null);
  return ({ version, writtenAt }, follow) => {
    const now = performance.now();
    shown.current ??= { version: writtenAt > loadedAt ? null : version, at: now };
    if (
      !follow ||
      loading ||
      (shown.current.version === version && now - shown.current.at < MAX_MS_BETWEEN_PAGE_REFRESHES)
    )
      return;
    shown.current = { version, at: now };
    startLoading(() => router.refresh());
  };
}
