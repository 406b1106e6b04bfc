import { chunk, uniq } from "es-toolkit";
import { asJsonObject, asString, parseJsonObject } from "@/lib/base/json";
import { links } from "@/lib/base/links";
import { oneLine } from "@/lib/base/text";
import { formatErrorForDisplay, formatSendRefusal } from "@/lib/diagnosis/errors";
import { findPostFailureLinesByRow } from "@/lib/diagnosis/jobs/refusals";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import { ADAPTERS } from "@/lib/hermit/adapters";
import { listAdapters } from "@/lib/hermit/homes";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getApprovalsBetween } from "@/lib/hermit/ledger/periods";
import type { ApprovalRow } from "@/lib/hermit/ledger/records";
import { getTaskPage } from "@/lib/hermit/ledger/tasks";
import { readHomeLogs } from "@/lib/hermit/logs/files";
import { getHistoryEntriesWithText } from "@/lib/hermit/schedules/history";
import { type JobRunSummary, readJobRuns } from "../job-runs";
import type { OutcomeJudge } from "../outcomes";
import { MAX_REPORT_ENTRIES, type Range, type ReportEntry } from "./model";

const READ_BATCH_SIZE = 500;
const MAX_LINE_LENGTH = 200;
/**
 * Added to a range's end so that it covers its whole last millisecond, since Hermit's times have fractions of a
 * millisecond.
 */
const LAST_MILLISECOND_FRACTION = 0.999;

/** Returns the error with which a request failed, or with which the chat platform rejected its answer. */
function findTaskError(task: Pick<JudgedTask, "outcome" | "reason" | "answer">): ReportEntry["error"] {
  const { refusal } = task.answer?.delivery ?? {};
  const error = task.outcome === "failed" ? task.reason : refusal && formatSendRefusal(refusal);
  return error ? formatErrorForDisplay(error, 2 * MAX_LINE_LENGTH).quote : undefined;
}

function taskToReportEntry(task: JudgedTask): ReportEntry {
  const { askedAt, answer, request, taskId, channel, outcome } = task;
  return {
    ...{
      kind: "request",
      at: askedAt,
      state: outcome,
      adapter: channel,
      href: links.task(taskId),
      error: findTaskError(task),
    },
    length: answer && Math.max(0, answer.at - askedAt),
    text: oneLine(request.text, MAX_LINE_LENGTH) || taskId,
  };
}

function approvalToReportEntry({ id, taskId, status, action, requestedAt, resolvedAt }: ApprovalRow): ReportEntry {
  const { tool_input: input, tool_name: tool } = parseJsonObject(action);
  return {
    kind: "approval",
    at: requestedAt,
    // Hermit changes a granted approval's status to `consumed` once it is used. The report counts both as granted.
    state: status === "consumed" ? "granted" : status,
    length: resolvedAt && Math.max(0, resolvedAt - requestedAt),
    text: oneLine(asString(asJsonObject(input).command) ?? asString(tool) ?? id, MAX_LINE_LENGTH),
    href: links.task(taskId),
  };
}

function jobRunsToReportEntries(ledger: Ledger, runs: JobRunSummary[]): ReportEntry[] {
  const troubled = runs.flatMap(({ outcome, entry }) =>
    entry && (outcome === "failed" || outcome === "lost") ? entry : [],
  );
  const records = getHistoryEntriesWithText(ledger, troubled);
  const refusals = findPostFailureLinesByRow(readHomeLogs(ledger.home), troubled.toReversed());
  return runs.map(({ job, jobId, at, outcome, entry }) => {
    const [record, refusal] = [records.get(entry?.id ?? -1), refusals.get(entry?.id ?? -1)];
    const error =
      outcome === "failed"
        ? record?.error || record?.result
        : refusal
          ? formatSendRefusal(refusal)
          : record?.deliveryError;
    return {
      ...{ kind: "job", at, state: outcome, text: job?.name ?? jobId, href: links.job(jobId, Math.floor(at) + 1) },
      length: entry ? Math.max(0, entry.finishedAt - entry.startedAt) : null,
      error: error ? formatErrorForDisplay(error, 2 * MAX_LINE_LENGTH).quote : undefined,
    };
  });
}

/** Reads a period's chat requests, approvals and job runs. `cut` in the result is true if a read limit was reached. */
export function readReportEntriesFromLedger(
  ledger: Ledger,
  range: Range,
  judge: OutcomeJudge,
  firstRow: number,
): { entries: ReportEntry[]; cut: boolean } {
  const { from, to } = range;
  const approvals = getApprovalsBetween(ledger, from, to + 1, MAX_REPORT_ENTRIES + 1);
  const runs = readJobRuns(ledger, judge, range, firstRow);
  const entries = [
    ...approvals.slice(0, MAX_REPORT_ENTRIES).map(approvalToReportEntry),
    ...jobRunsToReportEntries(ledger, runs.slice(-MAX_REPORT_ENTRIES)),
  ];
  const channels = uniq([...listAdapters(ledger.home), ...ADAPTERS.map(({ name }) => name)]);
  const filter = { channels, askedFor: true, firstRow, from, to: to + LAST_MILLISECOND_FRACTION };
  const tasks = getTaskPage(ledger, filter, MAX_REPORT_ENTRIES);
  const requests = chunk(tasks.rows, READ_BATCH_SIZE).flatMap((batch) =>
    judge.tasks(ledger, batch).map(taskToReportEntry),
  );
  const cut = tasks.next !== null || Math.max(approvals.length, runs.length) > MAX_REPORT_ENTRIES;
  return { entries: [...entries, ...requests], cut };
}
