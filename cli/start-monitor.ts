import type { Home } from "@/lib/hermit/homes";
import { type Monitor, type MonitorOptions, startMonitor } from "@/lib/monitor/monitor";
import { startMetricsServer } from "@/server/http/metrics-listener";
import type { MonitorFlags } from "./monitor-options";
import { printToStderr } from "./terminal";

/**
 * Starts the monitor, which runs until the process exits. In the result, `metrics` is the URL served for
 * `--metrics-listen`, or null without that option.
 */
export async function startMonitorAndMetrics(
  homes: Home[],
  options: MonitorFlags & Omit<MonitorOptions, "report">,
): Promise<{ monitor: Monitor; metrics: string | null }> {
  const monitor = startMonitor(homes, { ...options, report: printToStderr });
  process.once("exit", monitor.stop);
  const { metricsListen } = options;
  return { monitor, metrics: metricsListen === undefined ? null : await startMetricsServer(metricsListen, monitor) };
}
