// Combines the evidence about one service with what is derived from it: its state, its runs, and the recognised log
// lines of its latest run.
import type { LifecycleRecord } from "@/lib/hermit/lifecycle";
import type { LogMark } from "@/lib/hermit/logs/marks";
import type { Evidence } from "./evidence";
import { marksBeforeAdapterStart, marksOfLatestRun } from "./log-story";
import { isExit, latestLifecycleRecord, listExits } from "./records";
import { listRuns, type Run } from "./runs";

export interface Service extends Evidence {
  /**
   * Whether the service's process is alive. If the process cannot be checked, this is `unverified`, except that it is
   * `down` when the latest record is an exit or when nothing shows that the service ever started.
   */
  state: "running" | "down" | "unverified";
  latest: LifecycleRecord | null;
  /** The records of all the service's exits, oldest first. */
  exits: LifecycleRecord[];
  runs: Run[];
  run: Run | undefined;
  /** What the latest run has logged since its adapter started. */
  marks: LogMark[];
  /** `marks`, preceded by the lines that the run logged while it was starting. */
  allMarks: LogMark[];
}

export function deriveServiceFromEvidence(evidence: Evidence): Service {
  const { process, pidFile } = evidence;
  const runs = listRuns(evidence);
  const run = runs.at(-1);
  const latest = latestLifecycleRecord(evidence);
  const since = run?.startedAt ?? runs.at(-2)?.upUntil ?? 0;
  const marks = marksOfLatestRun(evidence, since);
  const mayRun = process.state === "unverifiable" && (latest ? !isExit(latest) : pidFile.state !== "absent");
  return {
    ...{ ...evidence, latest, runs, run, marks },
    state: process.state === "alive" ? "running" : mayRun ? "unverified" : "down",
    exits: listExits(evidence),
    allMarks: [...marksBeforeAdapterStart(evidence, since), ...marks],
  };
}
