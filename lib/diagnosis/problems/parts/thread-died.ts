import { quotedText, readableError, restartStep, say } from "../rule";
import { createSubsystemRule } from "./part";

/** Hermit names each thread that must keep running. The short-lived ones keep Python's numbered names. */
export const threadDied = createSubsystemRule("thread-died", (c, { id, cause }) =>
  !id || id.startsWith("Thread")
    ? null
    : [
        id,
        {
          ...{ code: "thread-died", severity: id === "scheduler" ? "owed" : "risk", steps: [restartStep(c)] },
          title: say("thread-died.title", { name: id }),
          detail: say("problem.error", { error: readableError(cause ?? "?") }),
          error: quotedText(cause ?? "?", 2000),
        },
      ],
);
