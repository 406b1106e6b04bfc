// The evidence, with the few facts that many rules need worked out once.

import { maxBy } from "@/lib/base/collections";
import { MINUTE } from "@/lib/base/durations";
import { valueOr } from "@/lib/base/source";
import type { Answer, Exchange } from "@/lib/hermit/exchanges";
import type { LifecycleRecord } from "@/lib/hermit/lifecycle";
import { marksOf } from "@/lib/hermit/logs/log";
import type { LogMark } from "@/lib/hermit/logs/marks";
import { type Quotation, quoted } from "@/lib/i18n/phrase";
import type { Evidence } from "./evidence";
import { marksOfRun, marksOfStart } from "./log-story";
import { exitsOf, isExit, latestRecord, timeOf } from "./records";
import { type Run, runsOf } from "./runs";
import { type Socket, socketOf } from "./socket";
import type { Ruling } from "./verdict";

export const STALL = 10 * MINUTE;

export type Answered = Exchange & { answer: Answer };

export interface Case extends Evidence {
  /** The time of a dated log line. */
  timeOf(mark: LogMark): number | null;
  latest: LifecycleRecord | null;
  /** Oldest first. */
  exits: LifecycleRecord[];
  runs: Run[];
  run: Run | undefined;
  /** What the logs hold of the latest run. */
  marks: LogMark[];
  /** What it logged before its adapter started. */
  startMarks: LogMark[];
  socket: Socket | null;
  exchanges: Exchange[];
  lastTask: Exchange | undefined;
  lastReply: Answered | null;
  lastDelivered: Answered | null;
}

/** Null when the rule does not apply. */
export type Rule = (c: Case) => Ruling | null;

export function caseOf<Given extends Evidence>(evidence: Given): Case & Given {
  const runs = runsOf(evidence);
  const run = runs.at(-1);
  const latest = latestRecord(evidence);
  const since = run?.startedAt ?? runs.at(-2)?.upUntil ?? 0;
  const marks = marksOfRun(evidence, since);
  const exchanges = valueOr(evidence.work, null)?.exchanges ?? [];
  const answered = exchanges.filter((exchange): exchange is Answered => exchange.answer !== null);
  const newest = (among: Answered[]): Answered | null => maxBy(among, ({ answerSeq }) => answerSeq ?? 0);
  return {
    ...evidence,
    timeOf: (mark) => timeOf(evidence, mark),
    latest,
    exits: exitsOf(evidence),
    runs,
    run,
    marks,
    startMarks: marksOfStart(evidence, since),
    socket: socketOf(marks, { ...evidence, heardAt: exchanges[0]?.askedAt ?? 0 }),
    exchanges,
    lastTask: exchanges[0],
    lastReply: newest(answered),
    lastDelivered: newest(answered.filter(({ answer }) => answer.delivery.state !== "undelivered")),
  };
}

export const lastProgress = ({ lastEvent, askedAt }: Exchange): number => lastEvent?.at ?? askedAt;

/** It was in the middle of something when an earlier run ended, and nothing has picked it up. */
export const isOrphan = ({ run }: Case, task: Exchange): boolean =>
  task.state === "open" &&
  task.stage !== "unclaimed" &&
  task.stage !== "blocked" &&
  lastProgress(task) < (run?.startedAt ?? 0);

const isUnanswered = ({ state, answer }: Exchange): boolean =>
  answer
    ? answer.delivery.state === "undelivered"
    : state === "open" || state === "awaiting-approval" || state === "failed";

/** The last request of each other conversation, where its user has had no answer. */
export const waitingChats = ({ lastTask, work }: Case): Exchange[] =>
  (valueOr(work, null)?.chats ?? []).flatMap(([last]) =>
    last && last !== lastTask && isUnanswered(last) ? [last] : [],
  );

export const awaitsPlan = ({ stage, reason }: Exchange): boolean =>
  stage === "blocked" && reason === "awaiting_plan_confirmation";

/** The requests that came in after an undated line: by the times, or by the order of the log. */
export function askedAfter(c: Case, mark: LogMark): Exchange[] {
  const log = c.logs.find(({ file }) => file === mark.file);
  const later = (log ? marksOf(log) : []).filter(({ kind, offset }) => kind === "received" && offset > mark.offset);
  const ids = new Set(later.map(({ id }) => id));
  return c.exchanges.filter(
    ({ askedAt, messageId }) => askedAt > mark.before || (messageId !== null && ids.has(messageId)),
  );
}

const wasAnswered = ({ state, answer }: Exchange): boolean =>
  state === "completed" && answer?.delivery.state !== "undelivered";

/** Whether a chat has had an answer since a line was written. */
export const answeredSince = (c: Case, mark: LogMark): boolean =>
  c.exchanges.some((task) => wasAnswered(task) && (task.answer?.at ?? 0) > mark.before) ||
  askedAfter(c, mark).some(wasAnswered);

/** The failures in a row that end with the last task, newest first. */
export function failureStreak({ exchanges, work }: Case): Exchange[] {
  const consecutive = exchanges.slice(0, valueOr(work, null)?.consecutive);
  const end = consecutive.findIndex(({ state }) => state !== "failed");
  return consecutive.slice(0, end === -1 ? undefined : end);
}

/**
 * When a task or a job fails, Hermit stores the error where the answer would be, and tags it. Any other text there was
 * written for the user. Only the starts are compared, since the two texts are cut at different lengths.
 */
export const isUserFacing = (failure: string, answer: string | null | undefined): boolean =>
  failure.slice(0, 200) === answer?.slice(0, 200) && !/^\[(?:API|Stream) Error\]/.test(failure);

export const quotedReason = ({ answer }: Exchange, reason: string): Quotation => ({
  ...quoted(reason),
  isMessage: isUserFacing(reason, answer?.text?.text),
});

/** Dead, or out of sight with an exit on record. */
export const isDown = ({ process, latest }: Case): boolean =>
  process.state === "dead" || (process.state === "unverifiable" && latest !== null && isExit(latest));
