// The kinds of change that the console records while `hermit-console serve` or `watch` is running.

export const OBSERVATION_SUBJECTS = ["process", "status", "socket", "verdict"] as const;

export interface Observation {
  id: number;
  /** When the change was first seen. */
  at: number;
  /** When the former value was last seen. Null if the console had only just begun to watch. */
  since: number | null;
  subject: (typeof OBSERVATION_SUBJECTS)[number];
  /** A process state, a phase, `up` or `down`, or a verdict's code. */
  value: string;
  /** The PID of the service concerned. For a death, the PID of the process that died. */
  pid: number | null;
}

export interface WatchLog {
  /** Oldest first. */
  observations: Observation[];
  /** The stretches in which the console was watching, oldest first. */
  spans: { from: number; to: number }[];
}
