import { unique } from "@/lib/base/collections";
import { fields, parseFields, string } from "@/lib/base/json";
import { links } from "@/lib/base/links";
import { oneLine } from "@/lib/base/text";
import { isUserFacing } from "@/lib/diagnosis/case";
import { outcomeOfEntry, type RunOutcome } from "@/lib/diagnosis/jobs/run";
import { ADAPTERS } from "@/lib/hermit/adapters";
import { marksByMessage } from "@/lib/hermit/delivery";
import { type Exchange, readExchanges } from "@/lib/hermit/exchanges";
import { adaptersOf } from "@/lib/hermit/homes";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getApprovalsBetween } from "@/lib/hermit/ledger/periods";
import type { ApprovalRow } from "@/lib/hermit/ledger/records";
import { getTaskPage, type TaskFilter, type TaskRow } from "@/lib/hermit/ledger/tasks";
import { readLogs } from "@/lib/hermit/logs/files";
import type { Log } from "@/lib/hermit/logs/log";
import { getHistory, getRecords } from "@/lib/hermit/schedules/history";
import { type HistoryRecord, isJobRun } from "@/lib/hermit/schedules/job";
import { ENTRY_LIMIT, type Entry, type Range } from "./model";

const AT_ONCE = 500;
const LINE = 200;
/** Hermit's times are finer than a millisecond, and a range takes in the whole of its last one. */
const LAST_FRACTION = 0.999;

const errorOf = (text: string | null): string | undefined => (text ? oneLine(text, 2 * LINE) : undefined);

function outcomeOf({ state, answer }: Exchange): string {
  if (state === "completed") return answer?.delivery.state === "undelivered" ? "lost" : "answered";
  if (state === "failed") return state;
  return state === "cancelled" || state === "denied" ? "calledOff" : "unanswered";
}

function requestEntry(exchange: Exchange): Entry {
  const { askedAt, answer, request, reason, taskId, channel, state } = exchange;
  return {
    kind: "request",
    at: askedAt,
    state: outcomeOf(exchange),
    length: answer && Math.max(0, answer.at - askedAt),
    text: oneLine(request.text, LINE) || taskId,
    href: links.task(taskId),
    adapter: channel,
    error: errorOf(state === "failed" ? reason : null),
    errorIsMessage: reason !== null && isUserFacing(reason, answer?.text?.text),
  };
}

function approvalEntry({ id, taskId, status, action, requestedAt, resolvedAt }: ApprovalRow): Entry {
  const { tool_input: input, tool_name: tool } = parseFields(action);
  return {
    kind: "approval",
    at: requestedAt,
    // An approval that was granted and then used is `consumed`.
    state: status === "consumed" ? "granted" : status,
    length: resolvedAt && Math.max(0, resolvedAt - requestedAt),
    text: oneLine(string(fields(input).command) ?? string(tool) ?? id, LINE),
    href: links.task(taskId),
  };
}

const JOB_STATES: Partial<Record<RunOutcome, string>> = { failed: "failed", undelivered: "lost", empty: "lost" };

function jobEntry(run: HistoryRecord): Entry {
  return {
    kind: "job",
    at: run.startedAt,
    state: JOB_STATES[outcomeOfEntry(run, true)] ?? "done",
    length: Math.max(0, run.finishedAt - run.startedAt),
    text: oneLine(run.jobName || run.jobId, LINE),
    href: links.job(run.jobId),
    error: errorOf(run.success ? run.deliveryError : run.error || run.result),
    errorIsMessage: !run.success && isUserFacing(run.error || run.result, run.result),
  };
}

/** The chat requests, approvals and finished job runs of a period. `cut` if there were more than are read. */
export function readLedgerEntries(
  ledger: Ledger,
  { from, to }: Range,
  now: number,
  firstRow: number,
): { entries: Entry[]; cut: boolean } {
  const approvals = getApprovalsBetween(ledger, from, to + 1, ENTRY_LIMIT + 1);
  const runs = getHistory(ledger).all.filter(({ startedAt }) => startedAt >= from && startedAt < to + 1);
  const entries = [
    ...approvals.slice(0, ENTRY_LIMIT).map(approvalEntry),
    ...[...getRecords(ledger, runs.slice(-ENTRY_LIMIT)).values()].map(jobEntry),
  ];
  let cut = Math.max(approvals.length, runs.length) > ENTRY_LIMIT;
  function read(filter: TaskFilter, logs: Log[], wanted: (task: TaskRow) => boolean = () => true): Entry[] {
    const page = getTaskPage(
      ledger,
      { ...filter, askedFor: true, firstRow, from, to: to + LAST_FRACTION },
      ENTRY_LIMIT,
    );
    const [rows, context] = [page.rows.filter(wanted), { now, logMarks: marksByMessage(logs) }];
    cut ||= page.next !== null;
    const batches = Array.from({ length: Math.ceil(rows.length / AT_ONCE) }, (_, n) =>
      rows.slice(n * AT_ONCE, (n + 1) * AT_ONCE),
    );
    return batches.flatMap((batch) => readExchanges(ledger, batch, context).map(requestEntry));
  }
  const chats = unique([...adaptersOf(ledger.home), ...ADAPTERS.map(({ name }) => name)]);
  const requests = chats.flatMap((channel) => read({ channel }, readLogs(ledger.home, channel)));
  const others = read(
    { status: "failed" },
    [],
    (task) => !chats.includes(task.channel) && !isJobRun(task.conversationId),
  );
  return { entries: [...entries, ...requests, ...others.map((entry): Entry => ({ ...entry, kind: "task" }))], cut };
}
