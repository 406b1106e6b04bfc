const RESTART_MARKER_PATTERN =
  /^(worker_interrupted\w*|worker_exception|heartbeat_timeout|duplicate_\w+|task_status_repaired\w*)$/;

/** When Hermit recovers a task that was cut off, it writes one of these words as its answer or its waiting reason. */
export const isRestartMarker = (text: unknown): boolean =>
  typeof text === "string" && RESTART_MARKER_PATTERN.test(text);
