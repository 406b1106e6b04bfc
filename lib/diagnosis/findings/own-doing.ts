// What the bot did to itself: ended its own serve, went round in a loop, or used up its turns.
import { MINUTE, SECOND } from "@/lib/base/durations";
import { valueOr } from "@/lib/base/source";
import type { Exchange } from "@/lib/hermit/exchanges";
import { quotedCommand, when } from "@/lib/i18n/phrase";
import type { Case } from "../case";
import { cite } from "../cite";
import { RECORD_DELAY } from "../records";
import { signalsServe } from "../signals-serve";
import { type Finder, type Found, finding } from "./finding";

/** A command may sleep before it signals, and serve takes a while to stop. */
const TAKES_EFFECT = 3 * MINUTE;
const LOOP = 5;
const COMMAND = 160;

const ownSignal: Finder = (c) => {
  const { run, runs, latest, process } = c;
  if (!run) return [];
  const ended = process.state !== "alive" || latest?.phase !== "running";
  const pids = [run.pid, ended ? null : runs.at(-2)?.pid].flatMap((pid) => pid ?? []);
  // For a serve that is up, the sign of a restart or a reload is that its recorded start follows the command.
  const effect = process.state === "alive" ? (latest?.at ?? 0) : run.upUntil;
  const call = valueOr(c.work, null)?.lastCalls.find(({ at, command }) => {
    const does = command !== null && signalsServe(command, c.adapter, pids);
    const fits = does === "ends" || (does === "reloads" && process.state === "alive");
    return fits && at <= effect + (ended ? RECORD_DELAY : SECOND) && effect - at < TAKES_EFFECT;
  });
  const values = call && { command: quotedCommand(call.text, COMMAND), time: when(call.at) };
  return [
    values &&
      finding(
        "own-signal",
        ["warning", "inferred"],
        values,
        call.taskId !== null && cite.task({ taskId: call.taskId }),
        cite.status(c),
      ),
  ];
};

/** How a task ran away, if it did. */
export function runawayOf(c: Case, task: Exchange): Found | null {
  const ending = valueOr(c.work, null)?.endings.get(task.taskId);
  if (!ending) return null;
  const { repeats, calls, cut } = ending;
  const limit = c.marks.findLast(
    ({ kind, id, before }) =>
      kind === "turn-limit" &&
      before >= task.askedAt &&
      task.answer &&
      before <= task.answer.at + MINUTE &&
      (cut || calls >= Number(id)),
  );
  const values = { call: quotedCommand(ending.call, COMMAND), repeats, atLeast: cut && repeats === calls };
  if (limit)
    return finding(
      "turn-limit",
      ["warning", "inferred"],
      { ...values, turns: limit.id },
      cite.task(task),
      cite.line(limit),
    );
  return repeats >= LOOP ? finding("call-loop", ["warning", "recorded"], values, cite.task(task)) : null;
}

const runaway: Finder = (c) => [c.lastTask && runawayOf(c, c.lastTask)];

export const OWN_DOING_FINDERS = [ownSignal, runaway];
