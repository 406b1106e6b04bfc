// Uses the index to narrow ledger reads to row ranges. These functions never wait for the index to catch up.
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
    // Read the position first, so that the data returned by `read` covers at least that position.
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

/** Returns the range of artifact rows to pass to `getTaskArtifacts`. The range is valid even if the index is behind. */
export const getTaskArtifactRowSpan = (ledger: Ledger, taskId: string): ArtifactRowRange | undefined =>
  readIfIndexed(ledger, (index, position) => {
    const span = index.select().from(artifactSpans).where(eq(artifactSpans.taskId, taskId)).get();
    return { first: span?.first ?? 1, last: span?.last ?? 0, readUpTo: position.artifacts.row };
  });

/** The blocks to give to `getEventPage`. */
export const indexedEventBlocks = (ledger: Ledger): EventBlock[] =>
  readIfIndexed(ledger, (index) => index.select().from(eventTimes).orderBy(eventTimes.first).all()) ?? [];
