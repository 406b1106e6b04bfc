"use client";

import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { usePolling } from "./use-polling";

/**
 * Polls the URL `address`, and refreshes the page when the `version` in the response differs from the `version` prop. A
 * refresh thus happens only while the server is up. That matters because Next reloads the page when a refresh fails,
 * and the browser's error page would replace the content.
 */
export function RefreshOnVersionChange({ address, version }: { address: string; version?: string }): null {
  const router = useRouter();
  const [loading, startLoading] = useTransition();
  usePolling(address, false, (current) => {
    if (current.version !== version && !loading) startLoading(() => router.refresh());
  });
  return null;
}
