"use client";

import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { usePolling } from "./use-polling";

/**
 * Loads the page's values again after each answer of `address`, or only once the answer's version differs from
 * `version`. Asking first matters: if Next fails to refresh, it reloads, and the browser's error replaces the page.
 */
export function Refresh({ address, version }: { address: string; version?: string }): null {
  const router = useRouter();
  const [loading, startLoading] = useTransition();
  usePolling(address, false, (current) => {
    if (current.version !== version && !loading) startLoading(() => router.refresh());
  });
  return null;
}
