"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

const PAUSE = 400;

/** Loads the page's values again and again, for as long as it is on the page. */
export function Refresh(): null {
  const router = useRouter();
  const [loading, startLoading] = useTransition();
  useEffect(() => {
    if (loading) return;
    const timer = setInterval(() => startLoading(() => router.refresh()), PAUSE);
    return () => clearInterval(timer);
  }, [loading, router]);
  return null;
}
