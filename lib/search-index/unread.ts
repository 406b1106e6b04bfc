// Tracks artifacts that were unreadable when indexed, as happens when a home's ledger is copied before its artifacts.
import { count, eq, sql } from "drizzle-orm";
import { findArtifactDamage } from "@/lib/actions/stored";
import type { Home } from "@/lib/hermit/homes";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { discardIndex, type Index, withIndex } from "./file";
import { unread } from "./tables";

const UNREADABLE_ARTIFACTS_TO_RETRY = 30;

export const countUnreadableArtifacts = (index: Index, kind: (typeof unread.$inferSelect)["kind"]): number =>
  index.select({ count: count() }).from(unread).where(eq(unread.kind, kind)).get()?.count ?? 0;

/**
 * Retries a random sample of the artifacts that were unreadable when indexed. If any can now be read, it deletes the
 * index, so that the rebuilt index includes them.
 */
export function discardIndexIfArtifactsNowReadable(home: Home): void {
  const sample = withIndex(home, (index) =>
    index
      .select({ id: unread.artifactId })
      .from(unread)
      .orderBy(sql`random()`)
      .limit(UNREADABLE_ARTIFACTS_TO_RETRY)
      .all(),
  );
  if (sample.length === 0) return;
  if (readLedgerOrThrow(home, (ledger) => sample.some(({ id }) => findArtifactDamage(ledger, id) === null), false))
    discardIndex(home);
}
