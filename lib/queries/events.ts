import type { EventLine } from "@/lib/actions/action";
import { eventLine } from "@/lib/actions/event-lines";
import { prettyJson } from "@/lib/base/python-json";
import {
  type EventFilter,
  type EventPage,
  type EventRecord,
  getEvent,
  getEventPage,
  getNeighbours,
  type LedgerEvent,
} from "@/lib/hermit/ledger/events";
import { requireLedger } from "@/lib/hermit/ledger/open";
import type { Scope } from "@/lib/hermit/scope";
import { indexedEventBlocks } from "@/lib/search-index/spans";
import { readById } from "./by-id";

const PAYLOAD_SHOWN = 240;

export interface ListedEvent extends LedgerEvent, EventLine {
  /** What its type means, in the reader's language. Null for a type that the console does not know. */
  says: string | null;
}

export interface EventList extends EventPage {
  rows: ListedEvent[];
}

export const listEvents = ({ home, t }: Scope, filter: EventFilter): EventList =>
  requireLedger(
    home,
    (ledger) => {
      const page = getEventPage(ledger, filter, indexedEventBlocks);
      const rows = page.rows.map((event) => {
        const says = t.word("event.says", event.type);
        const payload = event.payload.slice(0, PAYLOAD_SHOWN).toWellFormed();
        return { ...event, ...eventLine(ledger, event), payload, says: says === event.type ? null : says };
      });
      return { ...page, rows };
    },
    { rows: [], next: null, budgetSpent: false },
  );

export const readEvent = (
  { home }: Scope,
  typedId: string,
): EventRecord & EventLine & ReturnType<typeof getNeighbours> =>
  readById(home, typedId, (ledger, id) => {
    const event = getEvent(ledger, id);
    return (
      event && {
        ...event,
        ...eventLine(ledger, event),
        ...getNeighbours(ledger, event),
        payload: prettyJson(event.payload),
      }
    );
  });
