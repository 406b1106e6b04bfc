import { MINUTE, SECOND } from "@/lib/base/durations";
import { RECORD_DELAY } from "../../records";
import { signalsServe } from "../../signals-serve";
import { cite, quotedCommand, type Rule, say, when } from "../rule";

/** A command may sleep before it signals, and serve takes a while to stop. */
const TAKES_EFFECT = 3 * MINUTE;

/** The bot ran a command that ended or reloaded its own serve. */
export const ownSignal: Rule = (c) => {
  const { run, runs, latest } = c;
  if (!run) return null;
  const running = c.state === "running";
  const ended = !running || latest?.phase !== "running";
  const pids = [run.pid, ended ? null : runs.at(-2)?.pid].flatMap((pid) => pid ?? []);
  // For a serve that is up, the sign of a restart or a reload is that its recorded start follows the command.
  const effect = running ? (latest?.at ?? 0) : run.upUntil;
  const call = c.ledger?.lastCalls.find(({ at, command }) => {
    const does = command !== null && signalsServe(command, c.adapter, pids);
    const fits = does === "ends" || (does === "reloads" && running);
    return fits && at <= effect + (ended ? RECORD_DELAY : SECOND) && effect - at < TAKES_EFFECT;
  });
  return (
    call && {
      ...{ code: "own-signal", severity: "note", role: "explanation", certainty: "inferred", since: call.at },
      title: say("own-signal.title", { ended }),
      detail: say("own-signal.detail", { command: quotedCommand(call.text, 160), time: when(call.at) }),
      evidence: [call.taskId !== null && cite.task({ taskId: call.taskId }), cite.status(c)],
    }
  );
};
