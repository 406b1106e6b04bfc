// Checks the ledger's receipt, approval and task rows. Hermit updates these rows in place, so each row is compared with
// the events that record what it should contain.
import { isDeepStrictEqual } from "node:util";
import { uniq } from "es-toolkit";
import { groupBy } from "@/lib/base/collections";
import { asJsonObject, asString, type JsonObject, parseJson } from "@/lib/base/json";
import { links } from "@/lib/base/links";
import type { Ledger } from "@/lib/hermit/ledger/open";
import {
  type EventForRowCheck,
  getEventId,
  getHashedFields,
  getHighestIssuedSeq,
  getStoredRow,
  getTaskStatus,
} from "@/lib/hermit/ledger/proofs";
import { getTaskGoalAndConversation } from "@/lib/hermit/ledger/task-origin";
import { FINISHED_STATUSES } from "@/lib/hermit/ledger/tasks";
import { addCount, type IntegrityFaultCode, type IntegrityTally, reportFault } from "./tally";

type CheckedRowKind = "receipt" | "approval";

const APPROVAL_REQUEST_KEYS =
  `tool_name tool_input risk_level reason fingerprint resource_scopes target_paths network_hosts
  command_preview approval_packet display_copy workspace_root outside_workspace`.split(/\s+/);

/**
 * Maps an event type to the timestamp column that Hermit sets in the related row when it writes the event. If the
 * event's payload lacks that column, the column is compared with the time of the event itself.
 */
const TIME_COLUMN_BY_EVENT: Record<string, string | undefined> = {
  "receipt.issued": "created_at",
  "approval.requested": "requested_at",
  "approval.granted": "resolved_at",
  "approval.denied": "resolved_at",
};
const MAX_ROW_EVENT_TIME_GAP_SECONDS = 600;

/** Converts a row to the shape of an event's payload: each `x_json` column becomes a parsed `x`. */
function rowToEventPayload(row: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(row).map(([column, value]) =>
      column.endsWith("_json") ? [column.slice(0, -"_json".length), parseJson(asString(value))] : [column, value],
    ),
  );
}

const matchesEventValue = (stored: unknown, stated: unknown): boolean =>
  isDeepStrictEqual(stored, typeof stated === "boolean" && typeof stored === "number" ? Number(stated) : stated);

const differingColumns = (row: JsonObject, stated: JsonObject): string[] =>
  Object.keys(row).filter((key) => Object.hasOwn(stated, key) && !matchesEventValue(row[key], stated[key]));

function listMismatchedReceiptColumns(row: JsonObject, events: EventForRowCheck[]): string[] {
  return differingColumns(row, Object.assign({}, ...events.map(({ payload }) => payload)));
}

function listMismatchedApprovalColumns(row: JsonObject, events: EventForRowCheck[]): string[] {
  const request = asJsonObject(events.find(({ type }) => type === "approval.requested")?.payload);
  const stated: JsonObject = { ...request, status: "pending" };
  for (const { type, payload: said } of events) {
    const status = type.slice("approval.".length);
    if (type === "approval.requested" || !(said.status === status || status === "denied")) continue;
    // When an approval is used, its `approval.consumed` event sets `resolved_by` to the kernel, but the row still names
    // whoever approved it. So ignore `resolved_by` in that event.
    const { resolved_by: _, ...unsigned } = said;
    Object.assign(stated, status === "consumed" ? unsigned : said, { status });
  }
  // Hermit later adds references to the row's `resolution` without writing an event. So compare only the keys of
  // `resolution` that appear in the events.
  const { resolution, ...columns } = stated;
  const action = asJsonObject(row.requested_action);
  const resolved = asJsonObject(row.resolution);
  const lost = APPROVAL_REQUEST_KEYS.some((key) => key in request && !(key in action));
  const invented = Object.keys(action).some((key) => !Object.hasOwn(request, key));
  return [
    ...differingColumns(row, columns),
    ...(lost || invented || differingColumns(action, request).length > 0 ? ["requested_action"] : []),
    ...(Object.entries(asJsonObject(resolution)).every(([key, value]) => matchesEventValue(resolved[key], value))
      ? []
      : ["resolution"]),
  ];
}

function listMismatchedTimeColumns(ledger: Ledger, row: JsonObject, events: EventForRowCheck[]): string[] {
  const newest = new Map(events.map((event) => [TIME_COLUMN_BY_EVENT[event.type], event]));
  return [...newest].flatMap(([column, { seq, payload }]) => {
    if (!column || column in payload) return [];
    const lag = Number(getHashedFields(ledger, seq)?.hashed.occurred_at) - Number(row[column]);
    return Math.abs(lag) <= MAX_ROW_EVENT_TIME_GAP_SECONDS ? [] : [column];
  });
}

const CHECKS_BY_ROW_KIND = {
  receipt: {
    opener: "receipt.issued",
    differences: listMismatchedReceiptColumns,
    counter: "receipts",
    link: links.receipt,
  },
  approval: {
    opener: "approval.requested",
    differences: listMismatchedApprovalColumns,
    counter: "approvals",
    link: links.id,
  },
} as const;

/**
 * Compares a task's receipt or approval rows with their events, and returns the rows. It covers every row that the
 * task's events mention, plus those whose ids are in `storedIds`.
 */
export function checkRowsAgainstEvents(
  ledger: Ledger,
  tally: IntegrityTally,
  task: { id: string; statements: EventForRowCheck[] },
  kind: CheckedRowKind,
  storedIds: string[],
): JsonObject[] {
  const { opener, differences, counter, link } = CHECKS_BY_ROW_KIND[kind];
  const histories = groupBy(
    task.statements.filter(({ entityType }) => entityType === kind),
    ({ entityId }) => entityId,
  );
  const opened = task.statements.filter(({ type }) => type === opener).map(({ entityId }) => entityId);
  return uniq([...opened, ...storedIds]).flatMap((id) => {
    const events = histories.get(id) ?? [];
    const opening = events.find(({ type }) => type === opener);
    const stored = getStoredRow(ledger, kind, id);
    const fault = (code: IntegrityFaultCode, href: string, columns = ""): void =>
      reportFault(tally, { code, taskId: task.id, params: { id, columns }, href });
    addCount(tally, counter);
    if (!stored) {
      fault(`${kind}-missing`, opening ? links.event(opening.id) : links.task(task.id));
      return [];
    }
    const row = rowToEventPayload(stored);
    if (!opening) fault(`${kind}-without-event`, link(id));
    else {
      const columns = uniq([
        ...(row.task_id === task.id ? [] : ["task_id"]),
        ...differences(row, events),
        ...listMismatchedTimeColumns(ledger, row, events),
      ]);
      const href = kind === "receipt" ? link(id) : links.event((events.at(-1) ?? opening).id);
      if (columns.length > 0) fault(`${kind}-differs`, href, columns.join(", "));
    }
    return [row];
  });
}

/**
 * Checks a task's row against its events, and looks for a gap in the event numbers after its last event. This detects
 * the deletion of a task's last events, which would leave its hash chain valid.
 */
export function checkTaskRow(
  ledger: Ledger,
  tally: IntegrityTally,
  task: { id: string; statements: EventForRowCheck[] },
  lastSeq: number | null,
): void {
  const status = getTaskStatus(ledger, task.id);
  const fault = (code: IntegrityFaultCode, href: string, params = {}): void =>
    reportFault(tally, { code, taskId: task.id, params: { id: task.id, ...params }, href });
  if (lastSeq === null) {
    if (status !== undefined) fault("task-without-events", links.task(task.id));
    return;
  }
  const lastEvent = (): string => links.event(String(getEventId(ledger, lastSeq)));
  if (status === undefined) fault("task-missing", lastEvent());

  const created = task.statements.find(({ type }) => type === "task.created");
  const columns =
    created && differingColumns(getTaskGoalAndConversation(ledger, task.id) ?? {}, created.payload).join(", ");
  if (columns) fault("task-differs", links.event(created.id), { columns });

  // If either the row or the events say that the task has finished, the other must agree. The exception is a finished
  // task that a worker has claimed again, since a claim is the only status change that writes no status event.
  const said = task.statements.findLast(({ type, payload }) => type === `task.${payload.status}`);
  const saysSo = (event: EventForRowCheck): boolean =>
    event.seq >= (said?.seq ?? 0) && event.type.endsWith(String(status));
  const finished = FINISHED_STATUSES.includes(status ?? "");
  const claimed = task.statements.some(({ type, seq }) => type === "step_attempt.claimed" && seq > (said?.seq ?? 0));
  const reopened =
    status !== undefined && !finished && !claimed && FINISHED_STATUSES.includes(String(said?.payload.status));
  if (reopened || (finished && !task.statements.some((event) => event.entityType === "task" && saysSo(event)))) {
    fault("task-status-differs", lastEvent(), { status });
  }

  const midTask = ledger.generation.completesMidTask && !("result_text" in asJsonObject(said?.payload));
  const ended = finished && said?.seq === lastSeq && said.type === `task.${status}` && !midTask;
  if (!ended && !getEventId(ledger, lastSeq + 1) && lastSeq < getHighestIssuedSeq(ledger)) {
    fault("task-cut-short", lastEvent(), { seq: String(lastSeq + 1) });
  }
}
