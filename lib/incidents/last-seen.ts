// A restart may come between two of the monitor's ticks, and empties the log. So the end of each running serve's logs
// is held in memory.

import { valueOr } from "@/lib/base/source";
import type { Evidence } from "@/lib/diagnosis/evidence";
import { exitOutcome } from "@/lib/diagnosis/outcomes/run";
import { exitsOf } from "@/lib/diagnosis/records";
import { readLogWindow } from "@/lib/hermit/logs/window";
import type { Scope } from "@/lib/hermit/scope";
import type { Perishable } from "./capture";
import { captureLog } from "./capture-logs";
import type { FrozenLog } from "./format/incident";

export interface LastSeen extends Pick<Perishable, "logs" | "context"> {
  pid: number;
}

/** Null unless serve is running. */
export function seeService({ process: { serve }, logs }: Evidence): LastSeen | null {
  const context: string[] = [];
  return serve && { pid: serve.pid, logs: logs.map((log) => captureLog(log, [], context)), context };
}

/** Whether another serve runs in place of this one, which was not asked to stop. */
export function diedUnseen({ pid }: LastSeen, evidence: Evidence): boolean {
  const { serve, unlistedPids } = evidence.process;
  if (!serve || serve.pid === pid || unlistedPids.includes(pid)) return false;
  const exit = exitsOf(evidence).findLast((record) => record.pid === pid);
  return !exit || exitOutcome(exit) !== "stopped";
}

/** Adds each log that has been emptied or removed since it was last seen. */
export function withLostLogs({ t }: Scope, now: Perishable, before: LastSeen | undefined): Perishable {
  function isLost({ file, lines }: FrozenLog): boolean {
    const [last, log] = [lines.at(-1), now.evidence.logs.find((one) => one.file === file)];
    const window = last && log && valueOr(readLogWindow(log, last.offset), null);
    return !!last && !window?.lines.some(({ offset, text }) => offset === last.offset && text.startsWith(last.text));
  }
  const lost = (before?.logs ?? []).filter(isLost);
  return {
    ...now,
    logs: [...lost.map((log) => ({ ...log, file: t("incidents.beforeRestart", { file: log.file }) })), ...now.logs],
    context: [...now.context, ...(before?.context ?? [])],
  };
}
