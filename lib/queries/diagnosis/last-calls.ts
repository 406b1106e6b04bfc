// Reads the most recent tool calls. Only the events that requested them are read, which keeps this fast even for a
// runaway task with thousands of calls.

import { readToolInput } from "@/lib/actions/inputs";
import { asString, parseJsonObject } from "@/lib/base/json";
import type { LastToolCallRepetition, RecentToolCall } from "@/lib/diagnosis/evidence";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getLastToolRequestEvents, type ToolRequestEvent } from "@/lib/hermit/ledger/owed";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import { toJobId } from "@/lib/hermit/schedules/job";

const MAX_EVENTS_SCANNED_FOR_REPEATS = 60;
const DEFAULT_CALL_COUNT = 12;

function readRequestedCall(
  ledger: Ledger,
  { taskId, at, payload }: ToolRequestEvent,
): Omit<RecentToolCall, "jobId"> | null {
  const { tool, value } = readToolInput(ledger, asString(parseJsonObject(payload).artifact_ref) ?? "");
  const command = asString(value?.command);
  return value && { taskId, at, command, text: command ?? `${tool} ${JSON.stringify(value)}` };
}

/**
 * Keeps the tool requests that Hermit allowed immediately, and drops those that were denied or needed approval. Hermit
 * requests a call again once it is approved, so approved calls still appear in the result.
 */
const filterAllowedToolRequests = (events: ToolRequestEvent[]): ToolRequestEvent[] =>
  events.filter(({ type, taskId }, index) => {
    const next = events.slice(0, index).findLast((later) => later.taskId === taskId);
    return type === "action.requested" && (next?.type ?? type) === type;
  });

/** Reads a task's newest tool calls or, if `taskId` is null, the newest tool calls of the whole home. */
export function readLastCalls(
  ledger: Ledger,
  taskId: string | null = null,
  count = DEFAULT_CALL_COUNT,
): RecentToolCall[] {
  const calls = filterAllowedToolRequests(getLastToolRequestEvents(ledger, taskId, 2 * count))
    .slice(0, count)
    .flatMap((event) => readRequestedCall(ledger, event) ?? []);
  const tasks = getTasksById(
    ledger,
    calls.flatMap((call) => call.taskId ?? []),
  );
  const jobs = new Map(tasks.map(({ id, conversationId }) => [id, toJobId(conversationId)]));
  return calls.map((call) => ({ ...call, jobId: jobs.get(call.taskId ?? "") ?? null }));
}

export function countLastToolCallRepeats(ledger: Ledger, taskId: string): LastToolCallRepetition | null {
  const events = getLastToolRequestEvents(ledger, taskId, MAX_EVENTS_SCANNED_FOR_REPEATS);
  const requests = filterAllowedToolRequests(events);
  const call = requests[0] && readRequestedCall(ledger, requests[0])?.text;
  if (!call) return null;
  const other = requests.findIndex((event, index) => index > 0 && readRequestedCall(ledger, event)?.text !== call);
  const calls = requests.length;
  return { call, repeats: other === -1 ? calls : other, calls, cut: events.length === MAX_EVENTS_SCANNED_FOR_REPEATS };
}
