import { canonicalId } from "@/lib/base/ids";
import type { Home } from "@/lib/hermit/homes";
import { type Ledger, readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { Failure } from "@/lib/i18n/failure";

/** Calls `read` on the ledger with an id that the user typed. Throws a `not-found` failure if it finds nothing. */
export function readById<T>(home: Home, id: string, read: (ledger: Ledger, id: string) => T | undefined): T {
  const value = readLedgerOrThrow(home, (ledger) => read(ledger, id) ?? read(ledger, canonicalId(id)), undefined);
  if (value === undefined) throw new Failure("not-found", "error.notFound", { id });
  return value;
}
