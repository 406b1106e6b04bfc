import { canonicalId } from "@/lib/base/ids";
import type { Home } from "@/lib/hermit/homes";
import { type Ledger, readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { Failure } from "@/lib/i18n/failure";

/** What `read` finds in the ledger for an id as a person typed it, or else a `not-found` failure. */
export function readById<T>(home: Home, id: string, read: (ledger: Ledger, id: string) => T | undefined): T {
  const value = readLedgerOrThrow(home, (ledger) => read(ledger, id) ?? read(ledger, canonicalId(id)), undefined);
  if (value === undefined) throw new Failure("not-found", "error.notFound", { id });
  return value;
}
