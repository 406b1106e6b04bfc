// Reads the bot's long-term memories, which Hermit stores in the ledger from schema 4 onwards.
import { asNumber, asString, epochSecondsToMillis } from "@/lib/base/json";
import { getRows, getTable, type StoredRow } from "./ledger/any-table";
import { type Ledger, memoizePerLedger } from "./ledger/open";

const MAX_MEMORY_TEXT_LENGTH = 4000;
export const MAX_MEMORIES_READ = 20_000;

/** A memory whose `retention_class` is in this list is a "standing" memory: Hermit puts it in the system prompt. */
const SYSTEM_PROMPT_MEMORY_CLASSES = [
  "user_preference",
  "project_convention",
  "tooling_environment",
  "pitfall_warning",
];
/** The most system-prompt memories to read. Hermit applies the same limit when it loads them at startup. */
const MAX_SYSTEM_PROMPT_MEMORIES = 500;

export interface Memory {
  id: string;
  text: string;
  /** The status exactly as Hermit stored it, such as `active` or `invalidated`. */
  status: string;
  category: string | null;
  /**
   * The type of memory: `durable_fact`, or the type of a template or pattern that Hermit learned from its tool calls.
   */
  kind: string | null;
  scope: string | null;
  /** The folder or the conversation that the memory applies to. */
  scopeRef: string | null;
  /** Whether the memory goes into the system prompt, as opposed to being looked up for a request. */
  isStanding: boolean;
  confidence: number | null;
  at: number;
  expiresAt: number | null;
  /** When the memory was invalidated or replaced. Null while the memory is active. */
  endedAt: number | null;
  /** The task that wrote the memory. This is often an internal task of Hermit's rather than a user's request. */
  taskId: string | null;
  beliefId: string | null;
  supersededBy: string | null;
  /** Why Hermit invalidated or replaced the memory. */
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
  isStanding: SYSTEM_PROMPT_MEMORY_CLASSES.includes(asString(values.retention_class) ?? ""),
  endedAt: values.status === "active" ? null : (epochSecondsToMillis(values.invalidated_at ?? values.updated_at) ?? 0),
  confidence: asNumber(values.confidence),
  at: epochSecondsToMillis(values.created_at) ?? 0,
  expiresAt: epochSecondsToMillis(values.expires_at),
  taskId: asString(values.task_id),
  beliefId: asString(values.source_belief_ref),
  supersededBy: asString(values.superseded_by_memory_id),
  reason: asString(values.invalidation_reason) ?? asString(values.supersession_reason),
});

/** Reads up to `limit` memories, newest first. Returns null if the ledger has no table of memories. */
export function getMemories(ledger: Ledger, limit = MAX_MEMORIES_READ): Memory[] | null {
  const table = getTable(ledger, "memory_records");
  return table
    ? getRows(ledger, table, "order by rowid desc limit ?", [limit], MAX_MEMORY_TEXT_LENGTH).map(toMemory)
    : null;
}

/** Reads the memories that Hermit puts in the system prompt, newest first. */
export function getSystemPromptMemories(ledger: Ledger): Memory[] {
  const table = getTable(ledger, "memory_records");
  if (!table?.columns.includes("retention_class")) return [];
  const where = "where retention_class in (select value from json_each(?)) order by rowid desc limit ?";
  return getRows(
    ledger,
    table,
    where,
    [JSON.stringify(SYSTEM_PROMPT_MEMORY_CLASSES), MAX_SYSTEM_PROMPT_MEMORIES],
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
