// The kinds of change that the console records while `hermit-console serve` or `watch` is running.

export const OBSERVATION_SUBJECTS = ["process", "status", "socket", "verdict"] as const;

export interface Observation {
  id: number;
  /** When the console first saw the new value. */
  at: number;
  /** When the console last saw the previous value. Null if it had only just started watching the service. */
  since: number | null;
  subject: (typeof OBSERVATION_SUBJECTS)[number];
  /**
   * The new value. Depending on `subject`, it is the process's state, the phase in Hermit's status file, the socket's
   * state (`up` or `down`), or the verdict's code.
   */
  value: string;
  /** The PID of the service's process. If the change is that the process died, this is the dead process's PID. */
  pid: number | null;
}

export interface MonitoringHistory {
  /** The changes that the console recorded, oldest first. */
  observations: Observation[];
  /** The periods during which the console was running and watching the service, oldest first. */
  spans: { from: number; to: number }[];
}
