export type ProcessState = "alive" | "dead" | "unverifiable";
export type OperatorStatedProcessState = "alive" | "dead";

export interface ProcessEvidence {
  state: ProcessState;
  /** The source of the process state, or the reason why the state is unknown. */
  basis: "table" | "stated" | "container" | "foreign" | "no-table";
  /** The PID that Hermit wrote to its status file or, failing that, to its PID file. */
  recordedPid: number | null;
  /** The running `hermit serve` process that was matched to this home. Null if none was found. */
  serve: { pid: number; startedAt: number; suspended: boolean; holdsDeletedLedger: boolean } | null;
  /** The name of another program that now holds the recorded PID. Its arguments are left out, as they may be secret. */
  recycledBy: string | null;
  /** Other serve processes for this home and adapter, which the status file does not describe. */
  unlistedPids: number[];
  menubarPid: number | null;
  bootedAt: number | null;
}
