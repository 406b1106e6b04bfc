// Checks each incoming message's row against its `ingress.received` event (no task) and its `ingress.bound` event.

import { type Fields, parseFields } from "@/lib/base/json";
import { links } from "@/lib/base/links";
import type { SeqRange } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { type Arrival, getArrivalBefore, getArrivals, getStoredRow, type Statement } from "@/lib/hermit/ledger/proofs";
import { isAltered } from "./chain";
import { report, type Tally } from "./tally";

const MESSAGE_COLUMNS = [
  "conversation_id",
  "source_channel",
  "raw_text",
  "normalized_text",
  "reply_to_ref",
  "quoted_message_ref",
];
const ROUTING_COLUMNS = ["chosen_task_id", "resolution"];

const differing = (row: Fields, stated: Fields, columns: string[]): string[] =>
  columns.filter((column) => column in row && column in stated && row[column] !== stated[column]);

/** If the event was changed and the row was not, the event's hash check reports it. */
function differingFromArrival(ledger: Ledger, row: Fields, arrival: Arrival | undefined): string[] {
  const columns = differing(row, parseFields(arrival?.payload ?? null), MESSAGE_COLUMNS);
  return arrival && columns.length > 0 && !isAltered(ledger, { seq: arrival.seq, taskId: null }) ? columns : [];
}

function reportColumns(tally: Tally, taskId: string | null, id: string, columns: string[]): void {
  if (columns.length > 0)
    report(tally, { code: "ingress-differs", taskId, params: { id, columns: columns.join(", ") }, href: links.id(id) });
}

/** Checks the messages bound to a task. A row with no event is not a fault, since schema 20 can lose that event. */
export function checkTaskIngresses(ledger: Ledger, tally: Tally, task: { id: string; statements: Statement[] }): void {
  const bindings = new Map(
    task.statements.filter(({ type }) => type === "ingress.bound").map((event) => [event.entityId, event]),
  );
  for (const [id, { seq, payload }] of bindings) {
    const row = getStoredRow(ledger, "ingress", id);
    const arrival = getArrivalBefore(ledger, id, seq);
    if (row)
      reportColumns(tally, task.id, id, [
        ...differingFromArrival(ledger, row, arrival),
        ...differing(row, payload, ROUTING_COLUMNS),
      ]);
  }
}

/**
 * Checks the messages that arrived in a range of events: each must have a row, and one with no task is compared here.
 */
export function checkArrivals(ledger: Ledger, tally: Tally, range: SeqRange): void {
  for (const arrival of getArrivals(ledger, range)) {
    const { id, eventId } = arrival;
    const row = getStoredRow(ledger, "ingress", id);
    if (!row) report(tally, { code: "ingress-missing", taskId: null, params: { id }, href: links.event(eventId) });
    else if (row.chosen_task_id === null) reportColumns(tally, null, id, differingFromArrival(ledger, row, arrival));
  }
}
