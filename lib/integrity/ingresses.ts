// Checks each incoming message's row against its `ingress.received` event (no task) and its `ingress.bound` event.

import { type JsonObject, parseJsonObject } from "@/lib/base/json";
import { links } from "@/lib/base/links";
import type { SeqRange } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import {
  type EntityEvent,
  getIngressArrivalBeforeSeq,
  getIngressArrivals,
  getStoredRow,
  type IngressArrival,
} from "@/lib/hermit/ledger/proofs";
import { isEventAltered } from "./chain";
import { type IntegrityTally, reportFault } from "./tally";

const MESSAGE_COLUMNS = [
  "conversation_id",
  "source_channel",
  "raw_text",
  "normalized_text",
  "reply_to_ref",
  "quoted_message_ref",
];
const ROUTING_COLUMNS = ["chosen_task_id", "resolution"];

const differingColumns = (row: JsonObject, stated: JsonObject, columns: string[]): string[] =>
  columns.filter((column) => column in row && column in stated && row[column] !== stated[column]);

/** If the event was changed and the row was not, the event's hash check reports it. */
function columnsChangedSinceArrival(ledger: Ledger, row: JsonObject, arrival: IngressArrival | undefined): string[] {
  const columns = differingColumns(row, parseJsonObject(arrival?.payload ?? null), MESSAGE_COLUMNS);
  return arrival && columns.length > 0 && !isEventAltered(ledger, { seq: arrival.seq, taskId: null }) ? columns : [];
}

function reportAlteredIngress(tally: IntegrityTally, taskId: string | null, id: string, columns: string[]): void {
  if (columns.length > 0)
    reportFault(tally, {
      code: "ingress-differs",
      taskId,
      params: { id, columns: columns.join(", ") },
      href: links.id(id),
    });
}

/** Checks the messages bound to a task. A row with no event is not a fault, since schema 20 can lose that event. */
export function checkTaskIngresses(
  ledger: Ledger,
  tally: IntegrityTally,
  task: { id: string; statements: EntityEvent[] },
): void {
  const bindings = new Map(
    task.statements.filter(({ type }) => type === "ingress.bound").map((event) => [event.entityId, event]),
  );
  for (const [id, { seq, payload }] of bindings) {
    const row = getStoredRow(ledger, "ingress", id);
    const arrival = getIngressArrivalBeforeSeq(ledger, id, seq);
    if (row)
      reportAlteredIngress(tally, task.id, id, [
        ...columnsChangedSinceArrival(ledger, row, arrival),
        ...differingColumns(row, payload, ROUTING_COLUMNS),
      ]);
  }
}

/**
 * Checks that each chat message received in a range of events has a row. Rows bound to no task are also compared with
 * their events here.
 */
export function checkIngressArrivals(ledger: Ledger, tally: IntegrityTally, range: SeqRange): void {
  for (const arrival of getIngressArrivals(ledger, range)) {
    const { id, eventId } = arrival;
    const row = getStoredRow(ledger, "ingress", id);
    if (!row) reportFault(tally, { code: "ingress-missing", taskId: null, params: { id }, href: links.event(eventId) });
    else if (row.chosen_task_id === null)
      reportAlteredIngress(tally, null, id, columnsChangedSinceArrival(ledger, row, arrival));
  }
}
