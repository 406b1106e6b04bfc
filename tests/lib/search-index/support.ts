import { sql } from "drizzle-orm";
import { createTranslator } from "@/lib/i18n/translator";
import { discardIndex, withIndex } from "@/lib/search-index/file";
import { search } from "@/lib/search-index/search";
import { discardIndexIfArtifactsNowReadable } from "@/lib/search-index/unread";
import { advanceIndex } from "@/lib/search-index/update";

export const t = createTranslator("en", "UTC");

/** Brings the index up to date on this thread, and says how many reads that took. */
export function indexed({ home }) {
  discardIndexIfArtifactsNowReadable(home);
  let reads = 1;
  while (advanceIndex(home, "any").portions > 0) reads++;
  return reads;
}

export function find(builder, text, options = {}) {
  indexed(builder);
  return search(builder.home, { text, limit: 100, ...options }, t);
}

/** The hits in the ledger, without the log lines that quote each message. */
export const found = (builder, text) =>
  find(builder, text)
    .hits.filter(({ kind }) => kind !== "log")
    .map(({ kind, excerpt }) => `${kind}: ${excerpt}`);

/** What the index holds, whichever way it came to hold it. */
export function contents({ home }) {
  const tables = [
    "documents",
    "timeline_rows",
    "actions",
    "audited_calls",
    "file_changes",
    "exposures",
    "recalls",
    "unread",
    "subjects",
    "artifact_spans",
    "event_times",
  ];
  const rowsOf = (index, table) =>
    index
      .all(sql.raw(`select * from ${table}`))
      .map(({ settled, ...row }) => JSON.stringify(table === "documents" ? { ...row, id: null } : row))
      .sort();
  return withIndex(home, (index) => tables.map((table) => rowsOf(index, table)));
}

export function rebuilt(home) {
  discardIndex(home.home);
  indexed(home);
  return contents(home);
}
