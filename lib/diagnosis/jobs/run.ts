// What became of one run of a job.
import type { LogMark } from "@/lib/hermit/logs/marks";
import { endOfTask, type HistoryEntry, POSTING_TIME } from "@/lib/hermit/schedules/job";
import type { JobRun } from "@/lib/hermit/schedules/runs";
import { chats, duration, quoted, quotedCommand, quotedWaitingReason, type Sentences, say } from "@/lib/i18n/phrase";
import { type Case, isOrphan, isUserFacing, lastProgress, STALL } from "../case";
import { type ModelCause, modelCauseOf } from "../causes";
import { type Cited, cite } from "../cite";

const TONES = {
  delivered: "good",
  /** Before schema 7, Hermit does not record whether it posted the result. */
  completed: "neutral",
  running: "accent",
  "no-chat": "warn",
  denied: "warn",
  cancelled: "warn",
  "awaiting-approval": "warn",
  empty: "warn",
  /** It was due, and never began. */
  missed: "bad",
  stalled: "bad",
  /** Serve ended in the middle of it. */
  "cut-off": "bad",
  failed: "bad",
  undelivered: "bad",
  "not-posted": "bad",
} as const;

export type RunOutcome = keyof typeof TONES;

export const RUN_TONES: Record<RunOutcome, (typeof TONES)[RunOutcome]> = TONES;

/** What a job has in common with the rest of the bot, and may be at fault. */
export type SharedCause = "service" | "model" | "dispatcher" | "scheduler";

export interface JudgedRun {
  at: number;
  finishedAt: number | null;
  outcome: RunOutcome;
  taskId: string | null;
  /** The start of its result, if it has one. */
  result: string | null;
  /** Why it failed, or why its result was refused, in the evidence's words. */
  error: string | null;
  approvalId: string | null;
  /** Where Hermit tried to post it. */
  chatId: string | null;
  /** What happened, for a run that was not simply delivered. */
  why: Sentences;
  cause: SharedCause | null;
  modelCause: ModelCause | null;
  evidence: Cited[];
}

interface RunContext {
  now: number;
  recordsDelivery: boolean;
  /** Those of the home's services that may be running. */
  running: Case[];
  /** By history row: the log line that says why its result was not posted. */
  refusals: Map<number, Refusal>;
}

export interface Refusal {
  cause: string;
  mark: LogMark;
}

export function outcomeOfEntry({ success, posted, emptyResult }: HistoryEntry, recordsDelivery: boolean): RunOutcome {
  if (!success) return "failed";
  if (posted === false) return "undelivered";
  if (posted && emptyResult) return "empty";
  return posted ? "delivered" : recordsDelivery ? "no-chat" : "completed";
}

function outcomeOf({ task, record }: JobRun, { now, recordsDelivery, running }: RunContext): RunOutcome {
  if (task?.state === "open" && task.stage !== "blocked" && running.every((service) => isOrphan(service, task))) {
    return "cut-off";
  }
  if (task?.state === "open") return now - lastProgress(task) < STALL ? "running" : "stalled";
  if (task && task.state !== "completed") return task.state;
  if (record) return outcomeOfEntry(record, recordsDelivery);
  return task && now - endOfTask(task) < POSTING_TIME ? "running" : "not-posted";
}

function explain({ task, record }: JobRun, outcome: RunOutcome, error: string | null, now: number): Sentences {
  const chat = record?.chatId ? chats(record.chatId) : null;
  const approval = task?.pendingApproval;
  switch (outcome) {
    case "failed": {
      const isMessage = [record?.result, task?.answer?.text?.text].some((answer) => isUserFacing(error ?? "", answer));
      return [
        error ? say("run.failed", { error: { ...quoted(error), isMessage } }) : say("run.failedSilently"),
        chat ? say(record?.posted ? "run.errorPosted" : "run.errorNotPosted", { chat }) : null,
      ];
    }
    case "undelivered":
      return [say("run.undelivered", { chat, error: quoted(error ?? "?") })];
    case "awaiting-approval":
      return [
        approval && say("run.waits", { id: approval.id, subject: quotedCommand(approval.subject, 120) }),
        // Before schema 5 the scheduler waits for the task, and posts the request as its result.
        !record && say("run.nobodyAsked"),
      ];
    case "cut-off":
      return [say("run.cutOff"), task?.stage ? say(`stage.${task.stage}`) : null];
    case "stalled":
      return [
        task && say("run.stalled", { idle: duration(now - lastProgress(task)) }),
        task?.stage ? say(`stage.${task.stage}`) : null,
        error ? say("run.reason", { error: quotedWaitingReason(error) }) : null,
      ];
    case "empty":
    case "no-chat":
    case "not-posted":
    case "completed":
    case "denied":
      return [say(`run.${outcome}`)];
    default:
      return [];
  }
}

function causeOf({ task }: JobRun, outcome: RunOutcome, { running }: RunContext): SharedCause | null {
  if (outcome === "cut-off" && running.length === 0) return "service";
  if (outcome === "stalled") return task?.stage === "unclaimed" ? "dispatcher" : null;
  const cause = task && modelCauseOf(task);
  return cause && cause !== "context" ? "model" : null;
}

export function judgeRun(run: JobRun, context: RunContext): JudgedRun {
  const { at, task, record } = run;
  const outcome = outcomeOf(run, context);
  const refusal = record && context.refusals.get(record.id);
  const failure = outcome === "failed" ? record?.error || task?.reason || record?.result : task?.reason;
  const error = (outcome === "undelivered" ? (refusal?.cause ?? record?.deliveryError) : failure) || null;
  const isOpen = task?.state === "open" || task?.state === "awaiting-approval";
  return {
    at,
    finishedAt: isOpen ? null : (record?.finishedAt ?? (task && endOfTask(task))),
    outcome,
    taskId: task?.taskId ?? null,
    result: outcome === "failed" || isOpen ? null : record?.result || task?.answer?.text?.text || null,
    error,
    approvalId: task?.pendingApproval?.id ?? null,
    chatId: record?.chatId ?? null,
    cause: causeOf(run, outcome, context),
    modelCause: (task && modelCauseOf(task)) ?? null,
    why: explain(run, outcome, error, context.now),
    evidence: [...(task ? [cite.task(task)] : []), ...(refusal ? [cite.line(refusal.mark)] : [])],
  };
}
