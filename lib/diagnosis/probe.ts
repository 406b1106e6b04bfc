// "When did you send the unanswered message?": how far a message sent at a given time can have got.
import type { Message } from "@/lib/evidence/work";
import type { Exchange } from "@/lib/hermit/exchanges";
import { type Log, marksOf, SCANNED } from "@/lib/hermit/logs/files";
import type { LogMark } from "@/lib/hermit/logs/marks";
import { valueOr } from "@/lib/hermit/source";
import type { MessageKey, Params } from "@/lib/i18n/translator";
import { present } from "@/lib/values/collections";
import { MINUTE } from "@/lib/values/durations";
import type { Certainty, Citation, Finding, Severity } from "@/lib/values/findings";
import { links } from "@/lib/values/links";
import { oneLine } from "@/lib/values/text";
import type { Case } from "./case";
import { cite, LEDGER } from "./cite";
import { serveLogs } from "./log-story";
import { messageOf } from "./received";
import { type Stretch, stretchesOf } from "./runs";

/** People remember a time to the minute, and not always the right one. */
export const MARGIN = 3 * MINUTE;
const LISTED = 5;

/** The ledger around the time in question, with a few messages to spare on each side. */
export interface Surroundings {
  exchanges: Exchange[];
  messages: Message[];
}

export interface Probe {
  sentAt: string;
  service: Stretch["state"];
  reached: "ledger" | "log" | "nowhere" | "unknown";
  findings: Finding[];
}

/** The marks that were read without a gap up to the end of a log. */
function tailOf(log: Log): LogMark[] {
  const start = (valueOr(log.content, null)?.size ?? 0) - SCANNED.tail;
  return marksOf(log).filter(({ offset }) => offset >= start);
}

/** The "Received" lines that have no ledger row and lie between lines from before and after the time. Null if no log covers it. */
function unmatchedLines(c: Case, at: number, messages: Message[]): LogMark[] | null {
  const timeOf = (mark: LogMark): number | null =>
    mark.kind === "received" ? (messageOf(mark, messages)?.at ?? null) : c.timeOf(mark);
  const covering = serveLogs(c).flatMap((log) => {
    const marks = tailOf(log);
    const times = marks.map(timeOf);
    const hearsMessages = marks.some(({ kind }) => kind === "received" || kind === "adapter-start");
    if (!hearsMessages || !times.some((time) => time !== null && time <= at)) return [];
    const first = times.findLastIndex((time) => time !== null && time < at - MARGIN) + 1;
    const after = times.findIndex((time, index) => index >= first && time !== null && time > at + MARGIN);
    return [
      marks
        .slice(first, after === -1 ? undefined : after)
        .filter((mark) => mark.kind === "received" && timeOf(mark) === null),
    ];
  });
  return covering.length > 0 ? covering.flat() : null;
}

export function probe(c: Case, at: number, ledger: Surroundings | null): Probe {
  const { t, when } = c;
  const say = (
    key: MessageKey & `probe.${string}`,
    [severity, certainty]: [Severity, Certainty],
    params: Params,
    ...evidence: Citation[]
  ): Finding => ({
    code: key.replace(".", "-"),
    severity,
    certainty,
    text: t(key, params),
    evidence,
  });
  const sentAt = new Date(at).toISOString();
  const timeline = { label: t("nav.timeline"), href: links.around(at) };
  if (at > c.now + MINUTE) {
    const future = say("probe.future", ["warning", "recorded"], { time: t.dateTime(at), zone: t.zone }, timeline);
    return { sentAt, service: "unknown", reached: "unknown", findings: [future] };
  }

  const moment = Math.min(at, c.now);
  const service =
    stretchesOf(c.runs, c.now, c.process.state !== "alive").find(({ from, to }) => from <= moment && moment <= to)
      ?.state ?? "unknown";
  const transitions = serveLogs(c)
    .flatMap(tailOf)
    .filter((mark) => (c.timeOf(mark) ?? Infinity) <= at);
  const drop =
    service === "up" ? transitions[transitions.findLastIndex(({ kind }) => kind === "socket-up") + 1] : undefined;

  const near = (ledger?.messages ?? []).filter((message) => Math.abs(message.at - at) <= MARGIN);
  const distinct = [...new Map(near.map((message) => [message.conversationId + message.text, message])).values()];
  const arrivals = distinct
    .sort((a, b) => Math.abs(a.at - at) - Math.abs(b.at - at))
    .slice(0, LISTED)
    .map((message) => {
      const task = ledger?.exchanges.find(
        ({ taskId, askedAt }) => taskId === message.taskId && Math.abs(askedAt - message.at) < MINUTE,
      );
      const params = { request: oneLine(message.text, 60), time: when(message.at) };
      const chat = { label: message.conversationId, href: links.conversation(message.conversationId) };
      if (!task) return say("probe.note", ["info", "recorded"], params, chat);
      return say(
        "probe.ledger",
        ["info", "recorded"],
        { ...params, state: t(`state.${task.state}`), delivery: task.answer?.delivery.state ?? "none" },
        cite.task(task),
        chat,
      );
    });
  const lines = ledger && unmatchedLines(c, at, ledger.messages);
  const nothing = arrivals.length === 0;
  const findings = [
    say(
      "probe.service",
      [service === "down" ? "error" : "info", service === "unknown" ? "unknown" : "inferred"],
      { time: when(at), state: service },
      timeline,
    ),
    drop && say("probe.socketDown", ["error", "recorded"], { time: when(c.timeOf(drop) ?? at) }, cite.line(drop)),
    ...arrivals,
    !ledger && say("probe.ledgerUnread", ["warning", "unknown"], {}, cite.source(LEDGER)),
    ledger &&
      nothing &&
      say("probe.noLedger", ["warning", "recorded"], { margin: t.duration(MARGIN) }, cite.source(LEDGER)),
    ...(lines ?? [])
      .slice(0, LISTED)
      .map((mark) =>
        say("probe.logOnly", ["warning", "inferred"], { text: oneLine(mark.detail ?? "", 80) }, cite.line(mark)),
      ),
    nothing &&
      lines?.length === 0 &&
      say("probe.noLog", ["warning", "inferred"], { state: drop ? "down" : service }, cite.source("logs/")),
    nothing && ledger && !lines && say("probe.logGone", ["info", "unknown"], {}, cite.source("logs/")),
  ].filter(present);
  return {
    sentAt,
    service,
    reached: !nothing ? "ledger" : !lines ? "unknown" : lines.length > 0 ? "log" : "nowhere",
    findings,
  };
}
