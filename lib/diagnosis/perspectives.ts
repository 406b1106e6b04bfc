// The three sources of the first screen, each in a few lines.

import { present } from "@/lib/base/collections";
import type { Certainty, Tone } from "@/lib/base/findings";
import { valueOr } from "@/lib/base/source";
import { LEDGER_PATH } from "@/lib/hermit/layout";
import { type Phrase, say, when } from "@/lib/i18n/phrase";
import type { Case } from "./case";
import { type Cited, cite } from "./cite";
import { OUTCOME_TONES } from "./outcomes/request";
import { exitOutcome } from "./outcomes/run";
import { isExit } from "./records";

export interface Statement {
  text: Phrase;
  tone: Tone;
  certainty: Certainty;
  source: Cited;
}

export type Perspective = "process" | "lifecycle" | "work";

const line = (text: Phrase, tone: Statement["tone"], source: Cited, certainty: Certainty = "recorded"): Statement => ({
  text,
  tone,
  certainty,
  source,
});

function processLines(c: Case): Statement[] {
  const { process, pidFile } = c;
  const { state, basis, serve, recordedPid, recycledBy, menubarPid } = process;
  const pid = String(serve?.pid ?? recordedPid);
  const own = (text: Phrase, tone: Statement["tone"], certainty?: Certainty): Statement =>
    line(text, tone, cite.process(c), certainty);
  const file = valueOr(pidFile, null);
  const pidLine = own(
    file === null ? say("process.noPidFile") : say("process.pidFile", { pid: String(file) }),
    "neutral",
  );
  if (basis === "stated")
    return [own(say("process.stated", { state }), state === "alive" ? "good" : "bad", "unknown"), pidLine];
  if (basis !== "table") return [own(say(`process.${basis}`), "warn", "unknown"), pidLine];
  const menubar = own(
    menubarPid === null ? say("process.noMenubar") : say("process.menubar", { pid: String(menubarPid) }),
    "neutral",
  );
  if (serve) return [own(say("process.alive", { pid, time: when(serve.startedAt) }), "good"), menubar];
  const leftover =
    file === null
      ? null
      : recycledBy
        ? say("process.recycled", { pid, program: recycledBy })
        : say("process.stale", { pid: String(file) });
  return [own(say("process.dead"), "bad"), leftover ? own(leftover, "warn") : pidLine, menubar];
}

function lifecycleLines(c: Case): Statement[] {
  const { latest, status, socket, process } = c;
  const outdated = latest && !isExit(latest) && process.state === "dead";
  const tone =
    !latest || outdated
      ? "warn"
      : isExit(latest)
        ? "bad"
        : latest.phase === "running" && process.state === "alive"
          ? "good"
          : "neutral";
  const said = latest
    ? say(outdated ? "lifecycle.outdated" : "lifecycle.status", {
        phase: isExit(latest) && exitOutcome(latest) === "stopped" ? "stopped" : latest.phase,
        time: when(latest.at),
      })
    : say("lifecycle.noStatus", { state: status.state });
  const exit = c.exits.at(-1);
  const at = socket && c.timeOf(socket.since);
  const noExit = c.history.state === "unreadable" ? "lifecycle.exitsUnreadable" : "lifecycle.noExit";
  return [
    line(said, tone, cite.status(c)),
    line(
      exit
        ? say("lifecycle.lastExit", {
            how: say(`run.${exitOutcome(exit)}`),
            time: when(exit.at),
          })
        : say(noExit),
      "neutral",
      cite.history(c),
    ),
    socket &&
      at !== null &&
      process.state === "alive" &&
      line(
        say("lifecycle.socket", { state: socket.state, time: when(at) }),
        socket.state === "up" ? "good" : socket.state === "down" ? "bad" : "warn",
        cite.line(socket.since),
      ),
  ].filter(present);
}

function workLines({ lastTask, lastDelivered, work, adapter }: Case): Statement[] {
  if (work.state !== "ok")
    return [
      line(
        say("work.noLedger", { state: work.state }),
        work.state === "absent" ? "neutral" : "bad",
        cite.source(LEDGER_PATH),
      ),
    ];
  if (!lastTask) return [line(say("work.noTask", { adapter }), "neutral", { kind: "tasks" })];
  const { outcome, conversationId, askedAt, followUps } = lastTask;
  const lastMessage = followUps.at(-1)?.at ?? askedAt;
  return [
    line(say("work.lastTask", { outcome: say(`outcome.${outcome}`) }), OUTCOME_TONES[outcome], cite.task(lastTask)),
    line(say("work.lastRequest", { time: when(lastMessage) }), "neutral", cite.chat(conversationId)),
    lastDelivered &&
      lastDelivered !== lastTask &&
      line(say("work.lastReply", { time: when(lastDelivered.answer.at) }), "neutral", cite.task(lastDelivered)),
  ].filter(present);
}

export const perspectivesOf = (c: Case): Record<Perspective, Statement[]> => ({
  process: processLines(c),
  lifecycle: lifecycleLines(c),
  work: workLines(c),
});
