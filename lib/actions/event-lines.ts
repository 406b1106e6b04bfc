import { summarizeEvent } from "@/lib/hermit/event-gist";
import type { LedgerEvent } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { isEventAltered } from "@/lib/integrity/chain";
import type { EventLine } from "./action";

export function eventLine(ledger: Ledger, event: LedgerEvent): EventLine {
  const { id, at, type, entityId } = event;
  return { id, at, type, entityId, ...summarizeEvent(event), altered: isEventAltered(ledger, event) };
}
