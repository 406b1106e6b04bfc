// Summarises the three sources on the first screen: the process table, the lifecycle records and the ledger.

import { present } from "@/lib/base/collections";
import type { Certainty, Tone } from "@/lib/base/findings";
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
  const { state, basis, serve, recordedPid, recycledBy, menubarPid } = c.process;
  const pid = String(serve?.pid ?? recordedPid);
  const own = (text: Phrase, tone: Statement["tone"], certainty?: Certainty): Statement =>
    line(text, tone, cite.process(c), certainty);
  if (basis === "stated") return [own(say("process.stated", { state }), state === "alive" ? "good" : "bad", "unknown")];
  if (basis !== "table") return [own(say(`process.${basis}`), "warn", "unknown")];
  if (serve) return [own(say("process.alive", { pid, time: when(serve.startedAt) }), "good")];
  return [
    own(say("process.dead"), "bad"),
    c.pidFile.state === "ok" &&
      own(recycledBy ? say("process.recycled", { pid, program: recycledBy }) : say("process.stale"), "neutral"),
    menubarPid !== null && own(say("process.menubar"), "neutral"),
  ].filter(present);
}

/** Describes the status file, and warns if it shows no exit although the process is dead. */
function statusLine(c: Case): Statement {
  const { latest, status, process } = c;
  const source = cite.status(c);
  if (!latest) return line(say("lifecycle.noStatus", { state: status.state }), "warn", source);
  const time = when(latest.at);
  if (isExit(latest)) return line(say("lifecycle.ended", { how: exitOutcome(latest), time }), "bad", source);
  if (process.state === "dead") return line(say("lifecycle.outdated", { time }), "warn", source);
  const { phase } = latest;
  const isWell = phase === "running" && process.state === "alive";
  return line(say("lifecycle.status", { phase, time }), isWell ? "good" : "neutral", source);
}

function lifecycleLines(c: Case): Statement[] {
  const { socket } = c;
  const at = socket && c.logLineTime(socket.since);
  const platform = say("platform", { adapter: c.adapter });
  return [
    statusLine(c),
    c.history.state === "unreadable" && line(say("lifecycle.exitsUnreadable"), "warn", cite.history(c)),
    socket &&
      at !== null &&
      c.process.state === "alive" &&
      line(
        say("lifecycle.socket", { state: socket.state, platform, time: when(at) }),
        socket.state === "up" ? "good" : socket.state === "down" ? "bad" : "warn",
        cite.line(socket.since),
      ),
  ].filter(present);
}

function workLines({ lastTask, work, adapter }: Case): Statement[] {
  if (work.state !== "ok") {
    const tone = work.state === "absent" ? "neutral" : "bad";
    return [line(say("work.noLedger", { state: work.state }), tone, cite.source(LEDGER_PATH))];
  }
  if (!lastTask)
    return [line(say("work.noTask", { platform: say("platform", { adapter }) }), "neutral", { kind: "tasks" })];
  const { outcome, conversationId, askedAt, followUps } = lastTask;
  const followUp = followUps.at(-1);
  const said = say("work.lastTask", { outcome: say(`outcome.${outcome}`), time: when(askedAt) });
  return [
    line(said, OUTCOME_TONES[outcome], cite.task(lastTask)),
    followUp && line(say("work.followUp", { time: when(followUp.at) }), "neutral", cite.chat(conversationId)),
  ].filter(present);
}

export const describePerspectives = (c: Case): Record<Perspective, Statement[]> => ({
  process: processLines(c),
  lifecycle: lifecycleLines(c),
  work: workLines(c),
});
