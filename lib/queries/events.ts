import type { DisplayedEvent } from "@/lib/actions/action";
import { toVerifiedEventLine } from "@/lib/actions/event-lines";
import { prettyJson } from "@/lib/base/python-json";
import {
  type EventFilter,
  type EventPage,
  getAdjacentEventIds,
  getEvent,
  getEventPage,
  type LedgerEvent,
  type LedgerEventWithHashes,
} from "@/lib/hermit/ledger/events";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import type { ServiceScope } from "@/lib/hermit/scope";
import { getEventBlockTimeRanges } from "@/lib/search-index/spans";
import { readById } from "./by-id";

const PAYLOAD_PREVIEW_LENGTH = 240;

export interface ListedEvent extends LedgerEvent, DisplayedEvent {
  /** An explanation of the event's type, in the user's language. Null for a type that the console does not know. */
  says: string | null;
}

export interface EventList extends EventPage {
  rows: ListedEvent[];
}

export const listEvents = ({ home, t }: ServiceScope, filter: EventFilter): EventList =>
  readLedgerOrThrow(
    home,
    (ledger) => {
      const page = getEventPage(ledger, filter, getEventBlockTimeRanges);
      const rows = page.rows.map((event) => {
        const says = t.word("event.says", event.type);
        const payload = event.payload.slice(0, PAYLOAD_PREVIEW_LENGTH).toWellFormed();
        return { ...event, ...toVerifiedEventLine(ledger, event), payload, says: says === event.type ? null : says };
      });
      return { ...page, rows };
    },
    { rows: [], next: null, budgetSpent: false },
  );

export const readEvent = (
  { home }: ServiceScope,
  typedId: string,
): LedgerEventWithHashes & DisplayedEvent & ReturnType<typeof getAdjacentEventIds> =>
  readById(home, typedId, (ledger, id) => {
    const event = getEvent(ledger, id);
    return (
      event && {
        ...event,
        ...toVerifiedEventLine(ledger, event),
        ...getAdjacentEventIds(ledger, event),
        payload: prettyJson(event.payload),
      }
    );
  });
