import { MINUTE, SECOND } from "@/lib/base/durations";
import { type Case, duration, type Rule, restart, say } from "../rule";
import { serviceState } from "./state";

export const START_TIME = 2 * MINUTE;
const LEDGER_TIME = 30 * SECOND;

/** On a first start the process is there before its status, and its status before the ledger. */
function firstStartTime({ run, now, status, work, exits, process }: Case): number | null {
  const unwritten = (work.state === "absent" || work.state === "empty") && exits.length === 0;
  const began = unwritten && !process.serve?.holdsDeletedLedger ? run?.startedAt : null;
  return began && now - began < (status.state === "ok" ? LEDGER_TIME : START_TIME) ? began : null;
}

export const starting: Rule = (c) => {
  const { latest, now } = c;
  const recorded = latest?.phase === "starting" || latest?.phase === "reloading";
  const since = recorded ? latest.at : firstStartTime(c);
  if (c.state !== "running" || since === null) return null;
  const code = now - since < START_TIME ? "starting" : "stuck-starting";
  const values = { phase: latest?.phase ?? "starting", duration: duration(now - since) };
  return serviceState(c, code, {
    ...{ since, severity: code === "starting" ? "note" : "down", certainty: recorded ? "recorded" : "inferred" },
    title: say(`${code}.title`, values),
    detail: say(`${code}.detail`, values),
    steps: [code === "starting" ? { text: say("step.wait") } : restart(c)],
  });
};
