// Traces how far an unanswered chat message got, given the time at which the user says that it was sent.

import { isPresent } from "@/lib/base/collections";
import { MINUTE } from "@/lib/base/durations";
import type { Certainty, Severity } from "@/lib/base/findings";
import { adapterNamed } from "@/lib/hermit/adapters";
import type { Exchange } from "@/lib/hermit/exchanges";
import { LEDGER_PATH } from "@/lib/hermit/layout";
import { getLogMarks, getUnprunedRecentMarks } from "@/lib/hermit/logs/log";
import type { LogMark } from "@/lib/hermit/logs/marks";
import {
  dateAndTimePhraseValue,
  durationPhraseValue,
  type Phrase,
  quotedMessage,
  say,
  timePhraseValue,
} from "@/lib/i18n/phrase";
import type { MessageKey } from "@/lib/i18n/translator";
import type { Case } from "./case";
import { cite, type EvidenceRef } from "./cite";
import type { LedgerChatMessage } from "./evidence";
import { getServiceLogs } from "./log-story";
import { findLedgerMessageForLogLine, shouldMessageBeInLedger } from "./received";
import { MAX_RECORD_WRITE_DELAY_MS } from "./records";
import { type Run, toUptimeStretches, type UptimeStretch } from "./runs";
import { deriveConnectionStatus, isConnectionLost } from "./socket";

/** A message matches if it is within this margin of the time that the user gives, since people recall times roughly. */
export const SENT_TIME_MARGIN = 3 * MINUTE;
const MAX_MESSAGES_LISTED = 5;

/** The ledger rows near the time that the user gives, including a few extra messages before and after. */
export interface LedgerRowsNearSentTime {
  exchanges: Exchange[];
  messages: LedgerChatMessage[];
}

/** One finding about what happened to the message. */
export interface SentMessageFinding {
  code: string;
  severity: Severity;
  certainty: Certainty;
  text: Phrase;
  evidence: EvidenceRef[];
}

export interface SentMessageTrace {
  sentAt: string;
  service: UptimeStretch["state"];
  reached: "ledger" | "log" | "nowhere" | "unknown";
  findings: SentMessageFinding[];
}

const isTimeInRunUpToLimit = (time: number | null, run: Run, at: number): boolean =>
  (time ?? 0) >= run.upFrom - MAX_RECORD_WRITE_DELAY_MS && (time ?? 0) <= at;

/**
 * Finds log lines for messages that Hermit skipped or never wrote to the ledger, and that may have arrived at `at`,
 * judging by the lines around them. Returns null if no log covers `run`, the last run that began before `at`.
 */
function findUnhandledMessageLines(
  c: Case,
  at: number,
  run: Run | undefined,
  messages: LedgerChatMessage[],
): LogMark[] | null {
  if (!run) return null;
  const happenedAt = (mark: LogMark): number | null =>
    mark.kind === "received" ? (findLedgerMessageForLogLine(mark, messages)?.at ?? null) : c.logLineTime(mark);
  const ofRun = (mark: LogMark): boolean => isTimeInRunUpToLimit(happenedAt(mark), run, at);
  const launchers = getServiceLogs(c)
    .filter((log) => getUnprunedRecentMarks(log).some(ofRun))
    .map(({ launcher }) => launcher);
  if (launchers.length === 0) return null;
  return getServiceLogs(c)
    .filter(({ launcher }) => launchers.includes(launcher))
    .flatMap((log) => {
      const marks = getUnprunedRecentMarks(log);
      const times = marks.map(happenedAt);
      const first = times.findLastIndex((time) => time !== null && time < at - SENT_TIME_MARGIN) + 1;
      const after = times.findIndex((time, index) => index >= first && time !== null && time > at + SENT_TIME_MARGIN);
      return marks
        .slice(first, after === -1 ? undefined : after)
        .filter(
          (mark) =>
            ["received", "message-dropped"].includes(mark.kind) &&
            happenedAt(mark) === null &&
            mark.before >= at - SENT_TIME_MARGIN,
        );
    });
}

/** The log line of a connection drop that was still unresolved at `at`, or null. */
function findConnectionDropAt(c: Case, at: number, run: Run): LogMark | null {
  const earlierMarks = getServiceLogs(c)
    .flatMap(getLogMarks)
    .filter((mark) => isTimeInRunUpToLimit(c.logLineTime(mark), run, at));
  // Lines without a date were filtered out above. So also consider the service's current connection failure, if it is
  // known to have begun before `at`.
  const standing = run === c.run && isConnectionLost(c.socket) && c.socket.since.before <= at ? c.socket : null;
  const socket = deriveConnectionStatus(earlierMarks, { ...c, now: at, heardAt: 0 }) ?? standing;
  return socket && socket.state !== "up" ? socket.since : null;
}

/**
 * Removes duplicate rows, leaving one for each chat message. The ledger can hold a message as a task row and as one or
 * two routing rows, of which the first may have no task id.
 */
function distinctMessages(rows: LedgerChatMessage[]): LedgerChatMessage[] {
  const isRouting = (row: LedgerChatMessage): boolean =>
    row.taskId === null &&
    row.messageId === null &&
    rows.some(
      ({ taskId, conversationId, text, at }) =>
        taskId !== null &&
        conversationId === row.conversationId &&
        text === row.text &&
        Math.abs(at - row.at) < MAX_RECORD_WRITE_DELAY_MS,
    );
  const tasksLast = rows
    .filter((row) => !isRouting(row))
    .sort((a, b) => Number(a.taskId !== null) - Number(b.taskId !== null));
  return [...new Map(tasksLast.map((row) => [row.messageId ?? `${row.taskId ?? row.at} ${row.text}`, row])).values()];
}

export function traceSentMessage(c: Case, at: number, ledger: LedgerRowsNearSentTime | null): SentMessageTrace {
  const found = (
    key: MessageKey & `probe.${string}`,
    [severity, certainty]: [Severity, Certainty],
    params: Phrase["values"],
    ...evidence: EvidenceRef[]
  ): SentMessageFinding => ({
    code: key.replace(".", "-"),
    severity,
    certainty,
    text: say(key, params),
    evidence,
  });
  const platform = say("platform", { adapter: c.adapter });
  const sentAt = new Date(at).toISOString();
  const timeline: EvidenceRef = { kind: "timeline", at };
  if (at > c.now + MINUTE) {
    const future = found("probe.future", ["warning", "recorded"], { time: dateAndTimePhraseValue(at) }, timeline);
    return { sentAt, service: "unknown", reached: "unknown", findings: [future] };
  }

  const moment = Math.min(at, c.now);
  const service =
    toUptimeStretches(c.runs, c.now).find(({ from, to }) => from <= moment && moment <= to)?.state ?? "unknown";
  const run = c.runs.findLast(({ upFrom }) => upFrom <= moment);
  const drop = service === "up" && run && findConnectionDropAt(c, at, run);

  const undated =
    !drop &&
    service === "up" &&
    run === c.run &&
    isConnectionLost(c.socket) &&
    c.socket.since.wallClock === null &&
    c.socket.since;

  const near = (ledger?.messages ?? []).filter((message) => Math.abs(message.at - at) <= SENT_TIME_MARGIN);
  const distinct = distinctMessages(near);
  const arrivals = distinct
    .sort((a, b) => Math.abs(a.at - at) - Math.abs(b.at - at))
    .slice(0, MAX_MESSAGES_LISTED)
    .map((arrived) => {
      const task = ledger?.exchanges.find(
        ({ taskId, askedAt }) => taskId === arrived.taskId && Math.abs(askedAt - arrived.at) < MINUTE,
      );
      const params = { request: quotedMessage(arrived.text), time: timePhraseValue(arrived.at) };
      const chat = cite.chat(arrived.conversationId);
      if (!task) return found("probe.note", ["info", "recorded"], params, chat);
      return found(
        "probe.ledger",
        ["info", "recorded"],
        { ...params, outcome: say(`outcome.${c.judge(task).outcome}`) },
        cite.task(task),
        chat,
      );
    });
  const logsArrivals = adapterNamed(c.adapter)?.logLines.received !== undefined;
  const gone =
    run !== undefined &&
    run.end.kind !== "running" &&
    (run.end.kind === "unrecorded" ? run.end.by : run.upUntil) < at - SENT_TIME_MARGIN &&
    run.end.kind !== "unverified";
  const lines = ledger && (gone || !logsArrivals ? [] : findUnhandledMessageLines(c, at, run, ledger.messages));
  const nothing = arrivals.length === 0;
  const findings = [
    found(
      "probe.service",
      [service === "down" ? "error" : "info", service === "unknown" ? "unknown" : "inferred"],
      { time: dateAndTimePhraseValue(at), state: service, platform },
      timeline,
    ),
    drop &&
      found(
        "probe.socketDown",
        ["error", "recorded"],
        { time: timePhraseValue(c.logLineTime(drop) ?? drop.before) },
        cite.line(drop),
      ),
    undated && found("probe.socketUndated", ["error", "unknown"], {}, cite.line(undated)),
    service === "down" &&
      adapterNamed(c.adapter)?.dropsWaitingMessages &&
      found("probe.discarded", ["warning", "inferred"], { platform }, timeline),
    ...arrivals,
    !nothing &&
      found(
        "probe.onlyThese",
        ["info", "recorded"],
        { platform, margin: durationPhraseValue(SENT_TIME_MARGIN), more: distinct.length - arrivals.length },
        cite.source(LEDGER_PATH),
      ),
    !ledger && found("probe.ledgerUnread", ["warning", "unknown"], {}, cite.source(LEDGER_PATH)),
    ledger &&
      nothing &&
      found(
        "probe.noLedger",
        ["warning", "recorded"],
        { platform, margin: durationPhraseValue(SENT_TIME_MARGIN) },
        cite.source(LEDGER_PATH),
      ),
    ...(lines ?? [])
      .slice(0, MAX_MESSAGES_LISTED)
      .map((mark) =>
        found(
          mark.kind === "message-dropped"
            ? "probe.skipped"
            : shouldMessageBeInLedger(mark)
              ? "probe.logOnly"
              : "probe.command",
          [shouldMessageBeInLedger(mark) ? "warning" : "info", "inferred"],
          { text: quotedMessage(mark.detail ?? "", 80) },
          cite.line(mark),
        ),
      ),
    nothing &&
      lines?.length === 0 &&
      found(
        logsArrivals ? "probe.noLog" : "probe.notLogged",
        ["warning", "inferred"],
        { state: drop || undated ? "down" : service },
        cite.source("logs/"),
      ),
    nothing && ledger && !lines && found("probe.logGone", ["info", "unknown"], {}, cite.source("logs/")),
  ].filter(isPresent);
  return {
    sentAt,
    service,
    reached: !nothing ? "ledger" : !lines ? "unknown" : lines.length > 0 ? "log" : "nowhere",
    findings,
  };
}
