import { MINUTE, SECOND } from "@/lib/base/durations";
import { adapterNamed } from "@/lib/hermit/adapters";
import type { RecentToolCall } from "../../evidence";
import { MAX_RECORD_WRITE_DELAY_MS } from "../../records";
import { commandEffectOnService } from "../../signals-serve";
import { type Case, cite, quotedCommand, type Rule, say, timePhraseValue } from "../rule";

/**
 * When the bot runs a shell command that could stop its own service, the command is blamed for a stop up to this much
 * later. The margin allows for a `sleep` in the command and for a slow shutdown.
 */
const MAX_COMMAND_TO_STOP_DELAY_MS = 3 * MINUTE;

/** Returns the bot's recent shell commands that would stop or reload its own service, newest first. */
export function listCallsThatStopOrReloadService(c: Case): RecentToolCall[] {
  const pids = c.runs.slice(-10).flatMap(({ pid }) => pid ?? []);
  const reloadCounts = c.state === "running" || adapterNamed(c.adapter)?.reloadEndsIt;
  return (c.ledger?.lastCalls ?? []).filter(({ command }) => {
    const does = command !== null && commandEffectOnService(command, c.adapter, pids);
    return does === "ends" || (does === "reloads" && reloadCounts);
  });
}

const isServiceNotRunning = ({ state, latest }: Case): boolean => state !== "running" || latest?.phase !== "running";

/** Returns the bot's command that probably caused the service's latest stop, restart or reload, if there is one. */
export function findCallBehindLastStopOrReload(c: Case): RecentToolCall | undefined {
  // Find when the command would have taken effect. If the service is running, that is when it last wrote its status
  // file, as it does on a restart or reload. Otherwise it is when the service was last known to be up.
  const effect = (c.state === "running" ? c.latest?.at : c.run?.upUntil) ?? 0;
  const slack = isServiceNotRunning(c) ? MAX_RECORD_WRITE_DELAY_MS : SECOND;
  return listCallsThatStopOrReloadService(c).find(
    ({ at }) => at <= effect + slack && effect - at < MAX_COMMAND_TO_STOP_DELAY_MS,
  );
}

export const botStoppedOwnServiceRule: Rule = (c) => {
  const call = findCallBehindLastStopOrReload(c);
  return (
    call && {
      ...{ code: "own-signal", severity: "note", role: "explanation", certainty: "inferred", since: call.at },
      title: say("own-signal.title", { ended: isServiceNotRunning(c) }),
      detail: say("own-signal.detail", { command: quotedCommand(call.text, 160), time: timePhraseValue(call.at) }),
      facts: [`own signal ${c.adapter}`],
      evidence: [call.taskId !== null && cite.task({ taskId: call.taskId }), cite.status(c)],
    }
  );
};
