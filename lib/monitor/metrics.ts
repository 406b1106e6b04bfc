// Builds the Prometheus metrics. Their labels hold only names of homes and adapters, codes and job ids: never a chat's
// id, or text that anybody wrote.
import { Gauge, Registry } from "prom-client";
import { SECOND } from "@/lib/base/durations";
import { SUBJECT_KINDS } from "@/lib/diagnosis/problems/problem";
import type { ServiceState } from "./home";
import type { Monitor } from "./monitor";

/**
 * Whether `hermit serve` is running, or null if that is unknown. If Hermit recorded an exit, the result is false even
 * when the console cannot inspect the process.
 */
function isServiceUp({ found }: ServiceState): boolean | null {
  if (!found || found.diagnosis.verdict.code === "cannot-verify") return null;
  return found.evidence.process.state === "alive";
}

export function buildMetrics(monitor: Pick<Monitor, "current" | "isMuted">): Registry {
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `hermit_${name}`, help, labelNames: ["home", ...labelNames], registers: [registry] });
  const up = gauge("service_up", "1 if serve is running, 0 if not. Absent when that cannot be verified.", "adapter");
  const verdict = gauge("service_verdict", "1 for the service's current verdict.", "adapter", "verdict");
  const answered = gauge(
    "last_answer_timestamp_seconds",
    "When the newest answer not known to be lost was made.",
    "adapter",
  );
  const attention = gauge(
    "attention_items",
    "Open attention items by kind, less those dismissed or caused by another.",
    "kind",
  );
  const succeeded = gauge("job_last_success_timestamp_seconds", "When a job's newest successful run ended.", "job_id");
  const muted = gauge("muted", "1 while the home's notices are muted, 0 if not.");
  const read = gauge("last_read_timestamp_seconds", "When the console last read the home's evidence.");

  for (const state of monitor.current()) {
    const [{ services, items, readAt }, home] = [state, state.home.name];
    muted.set({ home }, Number(monitor.isMuted(state.home)));
    for (const service of services) {
      const labels = { home, adapter: service.adapter };
      const [running, reply] = [isServiceUp(service), service.found?.diagnosis.lastDeliveredReply];
      if (running !== null) up.set(labels, Number(running));
      verdict.set({ ...labels, verdict: service.label }, 1);
      if (reply) answered.set(labels, Date.parse(reply.at) / SECOND);
    }
    for (const kind of SUBJECT_KINDS) {
      attention.set(
        { home, kind },
        items.filter((item) => item.subject.kind === kind && !item.dismissed && !item.under).length,
      );
    }
    for (const { id, removed, lastSuccessAt } of services[0]?.found?.evidence.jobs?.jobs ?? []) {
      if (!removed && lastSuccessAt !== null) succeeded.set({ home, job_id: id }, lastSuccessAt / SECOND);
    }
    read.set({ home }, readAt / SECOND);
  }
  return registry;
}
