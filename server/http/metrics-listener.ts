import { buildMetrics } from "@/lib/monitor/metrics";
import type { Monitor } from "@/lib/monitor/monitor";
import { listenAtCliOptionAddress } from "./outer-listener";

export const isMetricsUrl = (url = ""): boolean => /^\/metrics(\?|$)/.test(url);

export async function metricsResponse(monitor: Monitor): Promise<Response> {
  const registry = buildMetrics(monitor);
  return new Response(await registry.metrics(), { headers: { "content-type": registry.contentType } });
}

/** Serves `/metrics` at `address` (`HOST:PORT`), and resolves to the full URL of the metrics. */
export async function startMetricsServer(address: string, monitor: Monitor): Promise<string> {
  const origin = await listenAtCliOptionAddress("--metrics-listen", address, ({ url }) =>
    isMetricsUrl(url) ? metricsResponse(monitor) : new Response(null, { status: 404 }),
  );
  return `${origin}/metrics`;
}
