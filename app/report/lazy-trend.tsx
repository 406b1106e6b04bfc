"use client";

import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import type { TrendChartProps } from "./trend-chart";

const TrendChart = lazy(() => import("./trend-chart"));

/**
 * Renders the trend chart after the page's first paint, so that loading the recharts library does not delay the page.
 */
export function LazyTrendChart(props: TrendChartProps): ReactNode {
  const [painted, setPainted] = useState(false);
  useEffect(() => setPainted(true), []);
  return <Suspense>{painted && <TrendChart {...props} />}</Suspense>;
}
