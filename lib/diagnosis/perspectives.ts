// Summarises the three sources on the first screen: the process table, the lifecycle records and the ledger.

import { isPresent } from "@/lib/base/collections";
import type { Certainty, Tone } from "@/lib/base/findings";
import { LEDGER_PATH } from "@/lib/hermit/layout";
import { type Phrase, say, timePhraseValue } from "@/lib/i18n/phrase";
import type { Case } from "./case";
import { cite, type EvidenceRef } from "./cite";
import { OUTCOME_TONES } from "./outcomes/request";
import { exitOutcome } from "./outcomes/run";
import { isExit } from "./records";

export interface CitedStatement {
  text: Phrase;
  tone: Tone;
  certainty: Certainty;
  source: EvidenceRef;
}

export type EvidenceCategory = "process" | "lifecycle" | "work";

const makeStatement = (
  text: Phrase,
  tone: CitedStatement["tone"],
  source: EvidenceRef,
  certainty: Certainty = "recorded",
): CitedStatement => ({
  text,
  tone,
  certainty,
  source,
});

function processStatements(c: Case): CitedStatement[] {
  const { state, basis, serve, recordedPid, recycledBy, menubarPid } = c.process;
  const pid = String(serve?.pid ?? recordedPid);
  const own = (text: Phrase, tone: CitedStatement["tone"], certainty?: Certainty): CitedStatement =>
    makeStatement(text, tone, cite.process(c), certainty);
  if (basis === "stated") return [own(say("process.stated", { state }), state === "alive" ? "good" : "bad", "unknown")];
  if (basis !== "table") return [own(say(`process.${basis}`), "warn", "unknown")];
  if (serve) return [own(say("process.alive", { pid, time: timePhraseValue(serve.startedAt) }), "good")];
  return [
    own(say("process.dead"), "bad"),
    c.pidFile.state === "ok" &&
      own(recycledBy ? say("process.recycled", { pid, program: recycledBy }) : say("process.stale"), "neutral"),
    menubarPid !== null && own(say("process.menubar"), "neutral"),
  ].filter(isPresent);
}

/** Describes the status file, and warns if it shows no exit although the process is dead. */
function statusFileStatement(c: Case): CitedStatement {
  const { latest, status, process } = c;
  const source = cite.status(c);
  if (!latest) return makeStatement(say("lifecycle.noStatus", { state: status.state }), "warn", source);
  const time = timePhraseValue(latest.at);
  if (isExit(latest)) return makeStatement(say("lifecycle.ended", { how: exitOutcome(latest), time }), "bad", source);
  if (process.state === "dead") return makeStatement(say("lifecycle.outdated", { time }), "warn", source);
  const { phase } = latest;
  const isWell = phase === "running" && process.state === "alive";
  return makeStatement(say("lifecycle.status", { phase, time }), isWell ? "good" : "neutral", source);
}

function lifecycleStatements(c: Case): CitedStatement[] {
  const { socket } = c;
  const at = socket && c.logLineTime(socket.since);
  const platform = say("platform", { adapter: c.adapter });
  return [
    statusFileStatement(c),
    c.history.state === "unreadable" && makeStatement(say("lifecycle.exitsUnreadable"), "warn", cite.history(c)),
    socket &&
      at !== null &&
      c.process.state === "alive" &&
      makeStatement(
        say("lifecycle.socket", { state: socket.state, platform, time: timePhraseValue(at) }),
        socket.state === "up" ? "good" : socket.state === "down" ? "bad" : "warn",
        cite.line(socket.since),
      ),
  ].filter(isPresent);
}

function lastTaskStatements({ lastTask, work, adapter }: Case): CitedStatement[] {
  if (work.state !== "ok") {
    const tone = work.state === "absent" ? "neutral" : "bad";
    return [makeStatement(say("work.noLedger", { state: work.state }), tone, cite.source(LEDGER_PATH))];
  }
  if (!lastTask)
    return [
      makeStatement(say("work.noTask", { platform: say("platform", { adapter }) }), "neutral", { kind: "tasks" }),
    ];
  const { outcome, conversationId, askedAt, followUps } = lastTask;
  const followUp = followUps.at(-1);
  const said = say("work.lastTask", { outcome: say(`outcome.${outcome}`), time: timePhraseValue(askedAt) });
  return [
    makeStatement(said, OUTCOME_TONES[outcome], cite.task(lastTask)),
    followUp &&
      makeStatement(say("work.followUp", { time: timePhraseValue(followUp.at) }), "neutral", cite.chat(conversationId)),
  ].filter(isPresent);
}

export const statementsByEvidenceCategory = (c: Case): Record<EvidenceCategory, CitedStatement[]> => ({
  process: processStatements(c),
  lifecycle: lifecycleStatements(c),
  work: lastTaskStatements(c),
});
