// Rules for a service whose process exists and whose status says "running", but which takes no messages.
import { MINUTE } from "@/lib/base/durations";
import { cite, type FoundProblem, type Rule, restartStep, say } from "../rule";

const NOT_LISTENING_PROBLEM_DEFAULTS = { severity: "down", role: "explanation" } satisfies Partial<FoundProblem>;

export const processSuspended: Rule = (c) => {
  const pid = c.process.serve?.suspended && String(c.process.serve.pid);
  return (
    !!pid && {
      ...{ ...NOT_LISTENING_PROBLEM_DEFAULTS, code: "suspended", evidence: [cite.process(c)] },
      title: say("suspended.title"),
      detail: say("suspended.detail", { pid }),
      steps: [{ text: say("step.resume"), command: `kill -CONT ${pid}` }],
    }
  );
};

/**
 * Reports that the service logged a stop or reload signal, but its status file still says "running". Hermit updates
 * that file only after the adapter has shut down, which can be slow: it may wait for one model call per chat.
 */
export const stopOrReloadPending: Rule = (c) => {
  const last = c.marks.findLast(({ kind, text }) => kind === "received" || /^SIG(TERM|HUP)/.test(text));
  if (c.state !== "running" || c.latest?.phase !== "running" || !last || last.kind === "received") return null;
  const code = last.kind === "reload" ? "reload-pending" : "stop-pending";
  if (code === "reload-pending" && Math.abs(c.now - last.before) < MINUTE) return null;
  return {
    ...{
      ...NOT_LISTENING_PROBLEM_DEFAULTS,
      code,
      closes: "restarted",
      facts: [last],
      evidence: [cite.line(last)],
      steps: [restartStep(c)],
    },
    certainty: code === "stop-pending" ? "recorded" : "inferred",
    title: say(`${code}.title`),
    detail: say("signal-pending.detail"),
  };
};
