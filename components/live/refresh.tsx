"use client";

import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { usePolling } from "./use-polling";

/**
 * Polls `address`, and refreshes the page whenever the reply's version differs from `version`. Polling first proves
 * that the server is up: if a refresh fails, Next reloads, and the browser's error page replaces the content.
 */
export function RefreshOnVersionChange({ address, version }: { address: string; version?: string }): null {
  const router = useRouter();
  const [loading, startLoading] = useTransition();
  usePolling(address, false, (current) => {
    if (current.version !== version && !loading) startLoading(() => router.refresh());
  });
  return null;
}
