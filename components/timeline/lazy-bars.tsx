"use client";

import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import type { ChartBarsProps } from "./chart-bars";

const ChartBars = lazy(() => import("./chart-bars"));

/** Fetches recharts only once the page has been painted. */
export function LazyBars(props: ChartBarsProps): ReactNode {
  const [painted, setPainted] = useState(false);
  useEffect(() => setPainted(true), []);
  return <Suspense>{painted && <ChartBars {...props} />}</Suspense>;
}
