// An "ingress" is the ledger's row for an incoming chat message. This module checks each such row against two events:
// `ingress.received`, which belongs to no task, and `ingress.bound`, which assigns the message to a task.

import { type JsonObject, parseJsonObject } from "@/lib/base/json";
import { links } from "@/lib/base/links";
import type { SeqRange } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import {
  type EventForRowCheck,
  findMessageReceivedEventBefore,
  getMessageReceivedEvents,
  getStoredRow,
  type MessageReceivedEvent,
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
const MESSAGE_ROUTING_COLUMNS = ["chosen_task_id", "resolution"];

const differingColumns = (row: JsonObject, stated: JsonObject, columns: string[]): string[] =>
  columns.filter((column) => column in row && column in stated && row[column] !== stated[column]);

/**
 * Lists the columns in which a chat message's row differs from the event that recorded its arrival. Returns none if the
 * event itself was altered, because the check of event hashes reports that.
 */
function columnsChangedSinceArrival(
  ledger: Ledger,
  row: JsonObject,
  arrival: MessageReceivedEvent | undefined,
): string[] {
  const columns = differingColumns(row, parseJsonObject(arrival?.payload ?? null), MESSAGE_COLUMNS);
  return arrival && columns.length > 0 && !isEventAltered(ledger, { seq: arrival.seq, taskId: null }) ? columns : [];
}

function reportAlteredMessageRow(tally: IntegrityTally, taskId: string | null, id: string, columns: string[]): void {
  if (columns.length > 0)
    reportFault(tally, {
      code: "ingress-differs",
      taskId,
      params: { id, columns: columns.join(", ") },
      href: links.id(id),
    });
}

/**
 * Checks the row of each chat message that was assigned to a task against the message's events. A missing arrival event
 * is not a fault, since Hermit can lose that event on ledger schema 20.
 */
export function checkTaskMessageRows(
  ledger: Ledger,
  tally: IntegrityTally,
  task: { id: string; statements: EventForRowCheck[] },
): void {
  const bindings = new Map(
    task.statements.filter(({ type }) => type === "ingress.bound").map((event) => [event.entityId, event]),
  );
  for (const [id, { seq, payload }] of bindings) {
    const row = getStoredRow(ledger, "ingress", id);
    const arrival = findMessageReceivedEventBefore(ledger, id, seq);
    if (row)
      reportAlteredMessageRow(tally, task.id, id, [
        ...columnsChangedSinceArrival(ledger, row, arrival),
        ...differingColumns(row, payload, MESSAGE_ROUTING_COLUMNS),
      ]);
  }
}

/**
 * Checks that each chat message whose arrival event is in `range` still has its row in the ledger. If the message was
 * assigned to no task, also compares the row with that event, since no task's check will.
 */
export function checkReceivedMessageRows(ledger: Ledger, tally: IntegrityTally, range: SeqRange): void {
  for (const arrival of getMessageReceivedEvents(ledger, range)) {
    const { id, eventId } = arrival;
    const row = getStoredRow(ledger, "ingress", id);
    if (!row) reportFault(tally, { code: "ingress-missing", taskId: null, params: { id }, href: links.event(eventId) });
    else if (row.chosen_task_id === null)
      reportAlteredMessageRow(tally, null, id, columnsChangedSinceArrival(ledger, row, arrival));
  }
}
