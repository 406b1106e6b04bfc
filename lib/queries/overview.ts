// The query behind the overview page: the verdict, the problems and the latest tasks.

import { uniq } from "es-toolkit";
import type { Action } from "@/lib/actions/action";
import { toAction } from "@/lib/actions/assemble";
import { readCallWindow } from "@/lib/actions/window";
import { isPresent } from "@/lib/base/collections";
import { DAY } from "@/lib/base/durations";
import { valueOr } from "@/lib/base/source";
import type { Case } from "@/lib/diagnosis/case";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import { lastActivityTimeInCopiedHome } from "@/lib/diagnosis/records";
import { type ActivityStripData, buildActivityStrip } from "@/lib/diagnosis/strip";
import { type Ledger, readLedger } from "@/lib/hermit/ledger/open";
import type { ServiceScope } from "@/lib/hermit/scope";
import { findZoneWithOffset, utcOffsetAt } from "@/lib/i18n/clock";
import { Failure } from "@/lib/i18n/failure";
import { parseTypedTime } from "@/lib/i18n/typed-time";
import type { HomeMessageTrace } from "@/lib/queries/diagnosis/probe";
import { type DiagnosisWithHistory, diagnoseHomeWithCases } from "./diagnosis/diagnose";
import { traceMessageInHome } from "./diagnosis/probe";
import { type ProblemLists, wordProblemLists } from "./diagnosis/problems";
import { truncateTaskTexts } from "./exchanges";
import { createOutcomeJudge, type OutcomeJudge } from "./outcomes";

const RECENT_TASKS_SHOWN = 4;
const RECENT_CALLS_SHOWN = 4;
/**
 * Limits on reading a task's last tool calls. A task with up to `whole` tool requests is read in full; otherwise only
 * the last `size` are. `size` exceeds the number of calls shown because a call that needs approval is requested at
 * least twice.
 */
const RECENT_CALL_READ_LIMITS = { whole: 40, size: 4 * RECENT_CALLS_SHOWN };
const MAX_LINE_LENGTH = 240;

export interface RecentTask {
  exchange: JudgedTask;
  /** The task's last few calls, newest first. */
  actions: Action[];
  /** How many calls came before those in `actions`. Null when the task is too long to count them. */
  earlierActions: number | null;
}

export interface Overview {
  diagnosis: DiagnosisWithHistory;
  problems: ProblemLists;
  strip: ActivityStripData | null;
  walk: RecentTask[];
  lastDeliveredId: string | null;
  /**
   * Set when the operator has entered the time at which an unanswered message was sent. It says how far that message
   * got through Hermit, or holds an error if the time could not be parsed.
   */
  probe: HomeMessageTrace | { error: string } | null;
  /**
   * Hermit's time zone, if it differs from the user's: its UTC offset in minutes, and an example zone with that offset.
   */
  hermitZone: { offset: number; example: string | null } | null;
}

type LastToolCalls = Omit<RecentTask, "exchange">;

function readLastToolCalls(ledger: Ledger, taskId: string, { call: judgeCall }: OutcomeJudge): LastToolCalls {
  const { calls, earlier } = readCallWindow(ledger, taskId, Infinity, RECENT_CALL_READ_LIMITS, "telling");
  const shown = calls.slice(-RECENT_CALLS_SHOWN).reverse();
  return {
    actions: shown.map((call) => judgeCall(ledger, toAction(ledger, taskId, call))),
    earlierActions: earlier ? null : calls.length - shown.length,
  };
}

/** Reads the newest tasks, always including the task whose reply the user last saw. */
function readRecentTasks(scope: ServiceScope, c: Case): RecentTask[] {
  const outcomes = createOutcomeJudge(scope, c.services);
  const exchanges = uniq([...c.tasks.slice(0, RECENT_TASKS_SHOWN), c.lastReply, c.lastDelivered].filter(isPresent));
  const read = (ledger: Ledger): LastToolCalls[] =>
    exchanges.map(({ taskId }) => readLastToolCalls(ledger, taskId, outcomes));
  const last = exchanges.length === 0 ? [] : valueOr(readLedger(scope.home, read), []);
  return exchanges.map((exchange, index) => ({
    exchange: truncateTaskTexts(exchange, MAX_LINE_LENGTH),
    ...(last[index] ?? { actions: [], earlierActions: 0 }),
  }));
}

/**
 * Works out how far a user's message got through Hermit, given the time `sent` that the operator typed. An invalid time
 * is returned as `{ error }` instead of thrown, so that the rest of the overview still renders.
 */
function traceMessageSentAt({ home, t, now }: ServiceScope, cases: [Case, ...Case[]], sent: string): Overview["probe"] {
  // If this home is a copy whose records ended over a day ago, read a bare time such as "14:03" as a time on the copy's
  // last day, not today.
  const end = lastActivityTimeInCopiedHome(cases[0]);
  const day = end !== null && now - end > DAY ? end : undefined;
  try {
    return traceMessageInHome(home, cases, parseTypedTime(sent, t.zone, now, { day, needsTimeOfDay: true }), t);
  } catch (error) {
    if (error instanceof Failure) return { error: t(error.key, error.params) };
    throw error;
  }
}

/**
 * Reads the data for the overview page. `sent` is optional text from the operator, such as "14:03", that says when an
 * unanswered message was sent; the result then says how far that message got.
 */
export function readOverview(scope: ServiceScope, sent?: string): Overview {
  const { cases, judgement, reader, diagnosis } = diagnoseHomeWithCases(scope);
  const [c] = cases;
  const { latest } = c;
  return {
    diagnosis,
    problems: wordProblemLists(judgement, scope.home, reader),
    strip: buildActivityStrip(c),
    walk: readRecentTasks(scope, c),
    lastDeliveredId: c.lastDelivered?.taskId ?? null,
    probe: sent === undefined ? null : traceMessageSentAt(scope, cases, sent),
    hermitZone:
      latest && latest.utcOffset !== utcOffsetAt(scope.t.zone, latest.at)
        ? { offset: latest.utcOffset, example: findZoneWithOffset(latest.utcOffset, latest.at) }
        : null,
  };
}
