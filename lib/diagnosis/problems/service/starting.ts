import { MINUTE, SECOND } from "@/lib/base/durations";
import { type Case, durationPhraseValue, type Rule, restartStep, say } from "../rule";
import { serviceStateProblem } from "./state";

export const MAX_STARTUP_DURATION = 2 * MINUTE;
const MAX_LEDGER_CREATION_DELAY = 30 * SECOND;

/**
 * Returns the start time if the home's first start is still in progress, otherwise null. On a first start the process
 * appears first, then the status file, and then the ledger.
 */
function ongoingFirstStartupTime({ run, now, status, work, exits, process }: Case): number | null {
  const unwritten = (work.state === "absent" || work.state === "empty") && exits.length === 0;
  const began = unwritten && !process.serve?.holdsDeletedLedger ? run?.startedAt : null;
  return began && now - began < (status.state === "ok" ? MAX_LEDGER_CREATION_DELAY : MAX_STARTUP_DURATION)
    ? began
    : null;
}

export const serviceStarting: Rule = (c) => {
  const { latest, now } = c;
  const recorded = latest?.phase === "starting" || latest?.phase === "reloading";
  const since = recorded ? latest.at : ongoingFirstStartupTime(c);
  if (c.state !== "running" || since === null) return null;
  const code = now - since < MAX_STARTUP_DURATION ? "starting" : "stuck-starting";
  const values = { phase: latest?.phase ?? "starting", duration: durationPhraseValue(now - since) };
  return serviceStateProblem(c, code, {
    ...{ since, severity: code === "starting" ? "note" : "down", certainty: recorded ? "recorded" : "inferred" },
    title: say(`${code}.title`, values),
    detail: say(`${code}.detail`, values),
    steps: [code === "starting" ? { text: say("step.wait") } : restartStep(c)],
  });
};
