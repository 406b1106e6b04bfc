// The paths of Hermit's files, relative to a home.

export const LEDGER_PATH = "kernel/state.db";

export const lifecycleFiles = (adapter: string): Record<"status" | "history" | "pid", string> => ({
  status: `logs/serve-${adapter}-status.json`,
  history: `logs/serve-${adapter}-exit-history.jsonl`,
  pid: `serve-${adapter}.pid`,
});

/** Whether a PID is low enough to suggest a container, where the first processes get the lowest PIDs. */
export const isContainerPid = (pid: number | null | undefined): boolean => typeof pid === "number" && pid < 20;
