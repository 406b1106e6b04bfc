const TASK_INTERRUPTION_CODE_PATTERN =
  /^(worker_interrupted\w*|worker_exception|heartbeat_timeout|duplicate_\w+|task_status_repaired\w*)$/;

/**
 * Whether text is a restart marker: a code that Hermit stores as the answer or waiting reason of an interrupted task.
 */
export const isRestartMarker = (text: unknown): boolean =>
  typeof text === "string" && TASK_INTERRUPTION_CODE_PATTERN.test(text);
