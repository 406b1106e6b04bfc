// Speeds up reads of the ledger by looking up, in the search index, which ranges of rows need to be scanned. These
// functions use the index as it is, and never wait for it to catch up.
import fs from "node:fs";
import { eq } from "drizzle-orm";
import type { EventBlock } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import type { ArtifactRowRange } from "@/lib/hermit/ledger/records";
import { Failure } from "@/lib/i18n/failure";
import { type Index, indexFile, withIndex } from "./file";
import { isSameLedger } from "./read-step";
import { artifactSpans, eventTimes, type IndexPosition } from "./tables";
import { readIndexedPosition } from "./write-step";

/** Runs `read` on the index. Returns undefined if the index is missing, unusable or built from a different ledger. */
function readIfIndexed<T>(ledger: Ledger, read: (index: Index, position: IndexPosition) => T): T | undefined {
  if (!fs.existsSync(indexFile(ledger.home))) return undefined;
  try {
    // First read how far the index has got. Indexing may advance in the meantime, so in this order the data returned by
    // `read` is at least as recent as `position`.
    const found = withIndex(ledger.home, (index) => {
      const position = readIndexedPosition(index);
      return position && { position, value: read(index, position) };
    });
    return found && isSameLedger(ledger, found.position) ? found.value : undefined;
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

/**
 * Returns the range of ledger rows that holds a task's artifacts, so that `getTaskArtifacts` need not scan the whole
 * table. It is safe to use while the index is behind, because `readUpTo` says which rows are not indexed yet.
 */
export const getTaskArtifactRowSpan = (ledger: Ledger, taskId: string): ArtifactRowRange | undefined =>
  readIfIndexed(ledger, (index, position) => {
    const span = index.select().from(artifactSpans).where(eq(artifactSpans.taskId, taskId)).get();
    return { first: span?.first ?? 1, last: span?.last ?? 0, readUpTo: position.artifacts.row };
  });

/**
 * Returns the earliest and latest time in each block of consecutive ledger events. `getEventPage` uses them to skip the
 * blocks that lie outside a time range.
 */
export const getEventBlockTimeRanges = (ledger: Ledger): EventBlock[] =>
  readIfIndexed(ledger, (index) => index.select().from(eventTimes).orderBy(eventTimes.first).all()) ?? [];
