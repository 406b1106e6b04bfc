import { useRouter } from "next/navigation";
import { useRef, useTransition } from "react";
import { SECOND } from "@/lib/base/durations";
import type { LiveState } from "@/lib/monitor/live";

/**
 * Refresh this often even if no file has changed, since verdicts and durations such as "silent for" depend on the time.
 */
const MAX_PAGE_AGE = 30 * SECOND;

/**
 * Returns a callback for poll results, which refreshes the page if its data is out of date. Refreshing only after a
 * successful poll matters: if a refresh fails, Next reloads, and the browser's error page replaces the evidence.
 */
export function useAutoRefresh(loadedAt: number): (state: LiveState, follow: boolean) => void {
  const router = useRouter();
  const [loading, startLoading] = useTransition();
  const shown = useRef<{ version: string | null; at: number }>(null);
  return ({ version, writtenAt }, follow) => {
    const now = performance.now();
    shown.current ??= { version: writtenAt > loadedAt ? null : version, at: now };
    if (!follow || loading || (shown.current.version === version && now - shown.current.at < MAX_PAGE_AGE)) return;
    shown.current = { version, at: now };
    startLoading(() => router.refresh());
  };
}
