import { formatErrorForDisplay, quotedText, restartStep, say } from "../rule";
import { createSubsystemRule } from "./part";

/**
 * Reports the death of a long-running thread. Hermit names those threads, so default names (`Thread-1`) are ignored.
 */
export const threadDied = createSubsystemRule("thread-died", (c, { id, cause }) =>
  !id || id.startsWith("Thread")
    ? null
    : [
        id,
        {
          ...{ code: "thread-died", severity: id === "scheduler" ? "owed" : "risk", steps: [restartStep(c)] },
          title: say("thread-died.title", { name: id }),
          detail: say("problem.error", { error: formatErrorForDisplay(cause ?? "?") }),
          error: quotedText(cause ?? "?", 2000),
        },
      ],
);
