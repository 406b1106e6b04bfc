import { summarizeEvent } from "@/lib/hermit/event-gist";
import type { LedgerEvent } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { isEventAltered } from "@/lib/integrity/chain";
import type { DisplayedEvent } from "./action";

export function toVerifiedEventLine(ledger: Ledger, event: LedgerEvent): DisplayedEvent {
  const { id, at, type, entityId } = event;
  return { id, at, type, entityId, ...summarizeEvent(event), altered: isEventAltered(ledger, event) };
}
