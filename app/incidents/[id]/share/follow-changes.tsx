"use client";

import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { usePolling } from "@/components/live/use-polling";

/** Loads the page's values again once another tab, or a command, has changed what is shared. */
export function FollowChanges({ address, version }: { address: string; version: string }): null {
  const router = useRouter();
  const [loading, startLoading] = useTransition();
  usePolling(address, false, (current) => {
    if (current.version !== version && !loading) startLoading(() => router.refresh());
  });
  return null;
}
