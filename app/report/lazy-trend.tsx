"use client";

import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import type { TrendProps } from "./trend-chart";

const TrendChart = lazy(() => import("./trend-chart"));

/** Fetches recharts only once the page has been painted. */
export function LazyTrendChart(props: TrendProps): ReactNode {
  const [painted, setPainted] = useState(false);
  useEffect(() => setPainted(true), []);
  return <Suspense>{painted && <TrendChart {...props} />}</Suspense>;
}
