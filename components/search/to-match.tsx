"use client";

import { useEffect } from "react";
import { maxBy } from "@/lib/base/collections";

/** Scrolls the longest highlighted search match into view (the first one, on a tie), even inside a scrolling box. */
export function ScrollToMatch(): null {
  useEffect(() => {
    const marks = [...document.querySelectorAll("main mark")].filter((mark) => mark.checkVisibility());
    maxBy(marks.reverse(), ({ textContent }) => textContent?.length ?? 0)?.scrollIntoView({ block: "center" });
  }, []);
  return null;
}
