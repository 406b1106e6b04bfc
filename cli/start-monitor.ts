import type { Home } from "@/lib/hermit/homes";
import { type Monitor, type MonitorOptions, startMonitor } from "@/lib/monitor/monitor";
import { listenForScrapes } from "@/server/http/metrics-listener";
import type { MonitorFlags } from "./monitor-options";
import { printToStderr } from "./terminal";

/** Runs the monitor until the program ends. Gives the address of the metrics' own listener, if one was asked for. */
export async function monitorUntilExit(
  homes: Home[],
  options: MonitorFlags & Omit<MonitorOptions, "report">,
): Promise<{ monitor: Monitor; metrics: string | null }> {
  const monitor = startMonitor(homes, { ...options, report: printToStderr });
  process.once("exit", monitor.stop);
  const { metricsListen } = options;
  return { monitor, metrics: metricsListen === undefined ? null : await listenForScrapes(metricsListen, monitor) };
}
