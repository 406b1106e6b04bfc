// Reads context packs. A context pack is an artifact that holds the background, such as memories, which Hermit gives
// the model. Hermit builds one when the service starts, and one before a task first calls the model.
import { and, eq, sql } from "drizzle-orm";
import { asString, epochSecondsToMillis } from "@/lib/base/json";
import { getRows, getTable } from "./any-table";
import type { Ledger } from "./open";
import { getArtifact } from "./records";
import { events } from "./tables";

/** Returns the artifact ids of the first `limit` context packs (background for the model) of a task, oldest first. */
export const getContextPackIds = ({ db }: Ledger, taskId: string, limit: number): string[] =>
  db
    .select({ id: sql<unknown>`iif(json_valid(${events.payload}), ${events.payload} ->> '$.artifact_ref', null)` })
    .from(events)
    .where(and(eq(events.taskId, taskId), eq(sql`+${events.type}`, "context.pack.compiled")))
    .orderBy(events.seq)
    .limit(limit)
    .all()
    .flatMap(({ id }) => asString(id) ?? []);

export interface StartupContextPack {
  id: string;
  at: number;
}

const IS_STARTUP_CONTEXT_PACK_SQL = `kind glob 'context.pack*' and task_id is null and producer = 'memory_hook'
  and iif(json_valid(metadata_json), metadata_json ->> '$.conversation_id', null) = ''`;

/**
 * Yields the context packs from which Hermit built its system prompt at startup, newest first. No index covers them, so
 * this scans backwards lazily from `beforeRow`, and stops at the first artifact older than `from`.
 */
export function* getStartupContextPacks(ledger: Ledger, beforeRow: number, from = 0): Generator<StartupContextPack> {
  const table = getTable(ledger, "artifacts");
  if (!table?.columns.includes("producer") || !table.columns.includes("metadata_json")) return;
  const where = `where rowid < ? and (created_at < ? or ${IS_STARTUP_CONTEXT_PACK_SQL}) order by rowid desc limit 1`;
  for (let row = beforeRow; ; ) {
    const [found] = getRows(ledger, table, where, [row, from / 1000], 200);
    const at = epochSecondsToMillis(found?.values.created_at) ?? -1;
    if (!found || at < from) return;
    yield { id: found.id, at };
    row = getArtifact(ledger, found.id)?.row ?? 0;
  }
}
