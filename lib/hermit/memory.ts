// What the bot remembers. Schema 4 and later keep it in the ledger.
import { asNumber, asString, epochSecondsToMillis } from "@/lib/base/json";
import { getRows, getTable, type StoredRow } from "./ledger/any-table";
import { type Ledger, memoizePerLedger } from "./ledger/open";

const MAX_MEMORY_TEXT_LENGTH = 4000;
export const MAX_MEMORIES_READ = 20_000;

/** The retention classes of the memories that Hermit puts in the system prompt. */
const STANDING_MEMORY_CLASSES = ["user_preference", "project_convention", "tooling_environment", "pitfall_warning"];
/** The most standing memories to read. Hermit uses the same limit when it starts. */
const MAX_STANDING_MEMORIES = 500;

export interface Memory {
  id: string;
  text: string;
  /** Hermit's words: `active`, `invalidated`, and so on. */
  status: string;
  category: string | null;
  /** `durable_fact`, or a template or pattern that Hermit learned from its own calls. */
  kind: string | null;
  scope: string | null;
  /** The folder or the conversation that the memory applies to. */
  scopeRef: string | null;
  /** Whether the memory goes into the system prompt, as opposed to being looked up for a request. */
  isStanding: boolean;
  confidence: number | null;
  at: number;
  expiresAt: number | null;
  /** When it was withdrawn or replaced. */
  endedAt: number | null;
  /** The task that wrote it, which is often one of Hermit's own. */
  taskId: string | null;
  beliefId: string | null;
  supersededBy: string | null;
  /** Why it is no longer active. */
  reason: string | null;
}

const toMemory = ({ id, values }: StoredRow): Memory => ({
  id,
  text: asString(values.claim_text) ?? asString(values.content) ?? "",
  status: asString(values.status) ?? "unknown",
  category: asString(values.category),
  kind: asString(values.memory_kind),
  scope: asString(values.scope_kind),
  scopeRef: asString(values.scope_ref),
  isStanding: STANDING_MEMORY_CLASSES.includes(asString(values.retention_class) ?? ""),
  endedAt: values.status === "active" ? null : (epochSecondsToMillis(values.invalidated_at ?? values.updated_at) ?? 0),
  confidence: asNumber(values.confidence),
  at: epochSecondsToMillis(values.created_at) ?? 0,
  expiresAt: epochSecondsToMillis(values.expires_at),
  taskId: asString(values.task_id),
  beliefId: asString(values.source_belief_ref),
  supersededBy: asString(values.superseded_by_memory_id),
  reason: asString(values.invalidation_reason) ?? asString(values.supersession_reason),
});

/** Newest first. Null if this ledger has no table of memories. */
export function getMemories(ledger: Ledger, limit = MAX_MEMORIES_READ): Memory[] | null {
  const table = getTable(ledger, "memory_records");
  return table
    ? getRows(ledger, table, "order by rowid desc limit ?", [limit], MAX_MEMORY_TEXT_LENGTH).map(toMemory)
    : null;
}

/** Newest first. */
export function getStandingMemories(ledger: Ledger): Memory[] {
  const table = getTable(ledger, "memory_records");
  if (!table?.columns.includes("retention_class")) return [];
  const where = "where retention_class in (select value from json_each(?)) order by rowid desc limit ?";
  return getRows(
    ledger,
    table,
    where,
    [JSON.stringify(STANDING_MEMORY_CLASSES), MAX_STANDING_MEMORIES],
    MAX_MEMORY_TEXT_LENGTH,
  ).map(toMemory);
}

export function getMemory(ledger: Ledger, id: string): Memory | undefined {
  const table = getTable(ledger, "memory_records");
  return table && getRows(ledger, table, "where memory_id = ?", [id]).map(toMemory)[0];
}

export const hasMemories = memoizePerLedger(({ $client }) => {
  const exists = $client.prepare("select 1 from main.sqlite_schema where name = 'memory_records'").get();
  return !!exists && !!$client.prepare("select 1 from main.memory_records").get();
});
