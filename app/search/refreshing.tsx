"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { SECOND } from "@/lib/values/durations";

/** Loads the page's values again and again, for as long as it is on the page. */
export function Refreshing(): null {
  const router = useRouter();
  useEffect(() => {
    const timer = setInterval(() => document.hidden || router.refresh(), 2 * SECOND);
    return () => clearInterval(timer);
  }, [router]);
  return null;
}
