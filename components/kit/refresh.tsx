"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

/** If Next fails to refresh, it reloads, and the browser's error would replace the evidence on the screen. */
export const isAnswering = (): Promise<boolean> =>
  fetch("/icon.svg", { cache: "no-store" }).then(
    ({ ok }) => ok,
    () => false,
  );

/** Loads the page's values again and again, `pause` milliseconds apart, for as long as it is on the page. */
export function Refresh({ pause = 400 }: { pause?: number }): null {
  const router = useRouter();
  const [loading, startLoading] = useTransition();
  useEffect(() => {
    if (loading) return;
    const timer = setInterval(async () => {
      if (!document.hidden && (await isAnswering())) startLoading(() => router.refresh());
    }, pause);
    return () => clearInterval(timer);
  }, [loading, router, pause]);
  return null;
}
