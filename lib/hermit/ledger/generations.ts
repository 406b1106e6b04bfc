// Detects which version of Hermit's schema a ledger has. It checks columns, because an upgraded file has the new
// version number but may keep its old columns.
import type { Database } from "better-sqlite3";
import { getTableColumns, getTableName } from "drizzle-orm";
import { memoize } from "es-toolkit";
import type { Source } from "@/lib/base/source";
import * as tables from "./tables";

const NEWEST_KNOWN_SCHEMA = 20;

/** The behaviours that differ between Hermit's versions, for the version that last wrote a ledger. */
export interface LedgerGeneration {
  /**
   * True if a task's answer is stored in its last event (schema 4 and later). Ledgers with no schema version store it
   * only in the conversation's messages.
   */
  keepsAnswers: boolean;
  /** True if each of a task's events includes the hash of the previous one (schema 4 and later). */
  chainsEvents: boolean;
  /**
   * True if Hermit may write `task.completed` after a tool call although the task is still running (schemas 7 to 10).
   */
  completesMidTask: boolean;
  /**
   * True if Hermit commits a tool call to the ledger before running it (schemas 3 to 10). In other versions, a call
   * that is still running may be missing from the ledger.
   */
  recordsCallsFirst: boolean;
  /** True if every tool call is recorded (schema 3 and later). Earlier versions do not record read-only tools. */
  recordsEveryCall: boolean;
  /** Schema 3 and later record the highest sequence number issued, so deleting the newest events can be detected. */
  countsEvents: boolean;
  /** True if the ledger has an `event_hashes` table, with a second copy of each event's hash (Hermit 0.3). */
  hasHashTable: boolean;
  /** True if Hermit may deliver an answer by updating an earlier chat message, without recording that (Hermit 0.3). */
  deliversUnrecorded: boolean;
  /** True if the ledger may lack the text of an answer that was in fact sent (schemas 18 and 19). */
  losesAnswerText: boolean;
  /**
   * Whether `hermit autostart enable` sets up a service for the home it was run for. Before Hermit 0.3, the service
   * always uses `~/.hermit`.
   */
  autostartsAnyHome: boolean;
  /**
   * True if a scheduled job's task goes through the task queue (schema 5 and later). In earlier versions, the scheduler
   * runs the task itself and waits for it to finish.
   */
  queuesJobs: boolean;
  /** True if the ledger records whether a scheduled job's result was posted to its chat (schema 7 and later). */
  recordsJobDelivery: boolean;
  /** True if the ledger has a row for each incoming message (schema 5 and later). */
  keepsMessages: boolean;
  /**
   * How many queued tasks Hermit runs at once by default. Null for Hermit 0.3, which has so many workers that chat
   * requests never use them all.
   */
  workers: number | null;
  /**
   * True if it is safe to suggest starting Hermit with `make env-up` (up to schema 7). In later versions that fails
   * with "No such command", and from schema 18 it can kill another home's service.
   */
  hasWorkingControlScript: boolean;
  /** True if the ledger's schema version is newer than any that the console knows. */
  isNewerThanKnown: boolean;
}

const FORMER_COLUMN_NAMES: Record<string, string> = {
  row: "rowid",
  event_seq: "rowid",
  actor_principal_id: "actor",
  resolved_by_principal_id: "resolved_by",
};

/**
 * For each table or column that Hermit added later, the first schema version that always has it. Anything in
 * `tables.ts` that is not listed here must exist in every ledger.
 */
const FIRST_SCHEMA_BY_TABLE_OR_COLUMN: Record<string, number> = {
  kernel_meta: 3,
  ingresses: 5,
  event_hashes: 18,
  conversation_messages: Infinity,
  "events.event_hash": 4,
  "events.prev_event_hash": 4,
  "events.hash_chain_algo": 4,
  "schedule_history.delivery_status": 8,
  "schedule_history.delivery_target": 8,
  "schedule_history.delivery_error": 8,
  "receipts.result_code": 3,
  "receipts.witness_ref": 3,
  "receipts.receipt_bundle_ref": 4,
  "receipts.signature": 4,
  "receipts.rollback_artifact_refs_json": 4,
};

interface StoredTableMapping {
  name: string;
  exists: boolean;
  /**
   * Pairs each column that `tables.ts` declares with the real column to read it from, or null if this ledger has none.
   */
  columns: [name: string, source: string | null][];
}

function mapTableToStoredColumns(table: (typeof tables)[keyof typeof tables], found: Set<string>): StoredTableMapping {
  const exists = found.size > 0;
  const storedColumn = (column: string): string | null => {
    const former = FORMER_COLUMN_NAMES[column];
    if (found.has(column)) return `"${column}"`;
    return former && (found.has(former) || (former === "rowid" && exists)) ? former : null;
  };
  const columns = Object.values(getTableColumns(table));
  return { name: getTableName(table), exists, columns: columns.map(({ name }) => [name, storedColumn(name)]) };
}

function viewSql({ name, exists, columns }: StoredTableMapping): string {
  const selected = columns.map(([column, source]) => `${source ?? "NULL"} AS "${column}"`);
  return `CREATE TEMP VIEW "${name}" AS SELECT ${selected.join(", ")} ${exists ? `FROM main."${name}"` : "WHERE 0"};`;
}

/**
 * Lists what one table lacks, given the ledger's schema version: the whole table, or some columns. The caller then
 * reports the ledger as unreadable, because treating the missing data as empty would mislead.
 */
function findMissingTablesAndColumns(
  { name, exists, columns }: StoredTableMapping,
  schema: number,
  allowLostTables: boolean,
): string[] {
  const expected = (part: string): boolean => schema >= (FIRST_SCHEMA_BY_TABLE_OR_COLUMN[part] ?? 0);
  // Never allow a missing table in a schema newer than the console knows: it has more likely been renamed than lost.
  const excused = allowLostTables && schema <= NEWEST_KNOWN_SCHEMA;
  if (!exists) return expected(name) && !excused ? [`table ${name}`] : [];
  const absent = columns.filter(([, source]) => source === null).map(([column]) => `${name}.${column}`);
  return absent.filter(expected).map((column) => `column ${column}`);
}

/**
 * Makes a ledger of any version look like `tables.ts`, by creating a temporary view with the same name as each table.
 * The views exist only in this connection's memory, and queries on them still use Hermit's indexes. Returns how that
 * version of Hermit behaves, or `empty` if the file is not a ledger.
 */
export function createSchemaCompatibilityViews(client: Database, allowLostTables = false): Source<LedgerGeneration> {
  const describe = client.prepare<[string], string>("SELECT name FROM pragma_table_info(?, 'main')").pluck();
  const listColumns = memoize((table: string): Set<string> => new Set(describe.all(table)));
  // Skip `sqlite_sequence`. SQLite reserves that name, and the table is the same in every version, so it needs no view.
  const shapes = Object.values(tables)
    .filter((table) => table !== tables.sequences)
    .map((table) => mapTableToStoredColumns(table, listColumns(getTableName(table))));
  client.exec(shapes.map(viewSql).join("\n"));
  const schema =
    Number(client.prepare("SELECT value FROM kernel_meta WHERE key = 'schema_version'").pluck().get()) || 0;
  const eventColumns = listColumns("events");
  if (eventColumns.size === 0 && schema <= NEWEST_KNOWN_SCHEMA) return { state: "empty" };
  const missing = shapes.flatMap((shape) => findMissingTablesAndColumns(shape, schema, allowLostTables));
  if (missing.length > 0) {
    const newer = schema > NEWEST_KNOWN_SCHEMA ? ` (its schema is ${schema}, newer than this console)` : "";
    return { state: "unreadable", cause: `it has no ${missing.join(", no ")}${newer}` };
  }
  const hasHashTable = listColumns("event_hashes").size > 0;
  const recordsEveryCall = eventColumns.has("event_seq");
  const generation: LedgerGeneration = {
    keepsAnswers: eventColumns.has("event_hash"),
    chainsEvents: eventColumns.has("event_hash"),
    completesMidTask: listColumns("reconciliations").size > 0 && !hasHashTable,
    recordsCallsFirst: recordsEveryCall && !hasHashTable,
    recordsEveryCall,
    countsEvents: listColumns("sqlite_sequence").size > 0 && recordsEveryCall,
    hasHashTable,
    deliversUnrecorded: hasHashTable,
    losesAnswerText: hasHashTable && schema < 20,
    autostartsAnyHome: hasHashTable,
    queuesJobs: listColumns("ingresses").size > 0,
    recordsJobDelivery: listColumns("schedule_history").has("delivery_status"),
    keepsMessages: listColumns("ingresses").size > 0,
    workers: hasHashTable ? null : 4,
    hasWorkingControlScript: schema <= 7,
    isNewerThanKnown: schema > NEWEST_KNOWN_SCHEMA,
  };
  return { state: "ok", value: generation };
}
