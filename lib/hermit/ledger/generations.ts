// Detects which version of Hermit's schema a ledger has. It checks columns, because an upgraded file has the new
// version number but may keep its old columns.
import type { Database } from "better-sqlite3";
import { getTableColumns, getTableName } from "drizzle-orm";
import { memoize } from "es-toolkit";
import type { Source } from "@/lib/base/source";
import * as tables from "./tables";

const NEWEST_KNOWN_SCHEMA = 20;

/** How the Hermit that last wrote a ledger behaves. */
export interface LedgerGeneration {
  /** Schema 4 and later keep the answer in the task's last event. Unversioned ledgers keep it in messages. */
  keepsAnswers: boolean;
  /** Schema 4 and later chain each task's events. */
  chainsEvents: boolean;
  /** Schemas 7 to 10 write `task.completed` after a tool call, while the agent goes on. */
  completesMidTask: boolean;
  /** Schemas 3 to 10 commit a tool call's request before they run it. The others can lose a running call. */
  recordsCallsFirst: boolean;
  /** Schema 3 and later record every tool call. Before that, a read-only tool leaves no trace. */
  recordsEveryCall: boolean;
  /** Schema 3 and later record the highest sequence number issued, so deleting the newest events can be detected. */
  countsEvents: boolean;
  /** The 0.3 line keeps a second table of hashes. */
  hasHashTable: boolean;
  /** Release 0.3 can put an answer on a card without recording that it did. */
  deliversUnrecorded: boolean;
  /** Schemas 18 and 19 can lose the text of an answer that they did send. */
  losesAnswerText: boolean;
  /**
   * Whether `hermit autostart enable` sets up a service for the home it was run for. Before Hermit 0.3, the service
   * always uses `~/.hermit`.
   */
  autostartsAnyHome: boolean;
  /** Schema 5 and later queue a job's task. Before that the scheduler runs it, and waits for it. */
  queuesJobs: boolean;
  /** Schema 7 and later record whether a job's result was posted. */
  recordsJobDelivery: boolean;
  /** Schema 5 and later keep a row for each message that arrives. */
  keepsMessages: boolean;
  /** How many queued tasks run at once by default. Null for the 0.3 line, whose pool is too large for chats to fill. */
  workers: number | null;
  /** After schema 7, `make env-up` fails with "No such command", and from 18 it can kill another home's serve. */
  hasWorkingControlScript: boolean;
  /** Its schema is newer than any that the console knows. */
  isNewerThanKnown: boolean;
}

const FORMER_COLUMN_NAMES: Record<string, string> = {
  row: "rowid",
  event_seq: "rowid",
  actor_principal_id: "actor",
  resolved_by_principal_id: "resolved_by",
};

/** The schema from which a table or column of `tables.ts` is always there. Any that is not listed is in every ledger. */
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

interface TableShape {
  name: string;
  exists: boolean;
  /** Each column of `tables.ts`, with the column that supplies it in this ledger, or null if there is none. */
  columns: [name: string, source: string | null][];
}

function describeTable(table: (typeof tables)[keyof typeof tables], found: Set<string>): TableShape {
  const exists = found.size > 0;
  const storedColumn = (column: string): string | null => {
    const former = FORMER_COLUMN_NAMES[column];
    if (found.has(column)) return `"${column}"`;
    return former && (found.has(former) || (former === "rowid" && exists)) ? former : null;
  };
  const columns = Object.values(getTableColumns(table));
  return { name: getTableName(table), exists, columns: columns.map(({ name }) => [name, storedColumn(name)]) };
}

function viewSql({ name, exists, columns }: TableShape): string {
  const selected = columns.map(([column, source]) => `${source ?? "NULL"} AS "${column}"`);
  return `CREATE TEMP VIEW "${name}" AS SELECT ${selected.join(", ")} ${exists ? `FROM main."${name}"` : "WHERE 0"};`;
}

/** The tables and columns that a ledger of this schema should have but lacks. Reading them as empty would mislead. */
function findMissingTablesAndColumns(
  { name, exists, columns }: TableShape,
  schema: number,
  allowLostTables: boolean,
): string[] {
  const expected = (part: string): boolean => schema >= (FIRST_SCHEMA_BY_TABLE_OR_COLUMN[part] ?? 0);
  // In a schema that the console does not know, a table is more likely renamed than lost.
  const excused = allowLostTables && schema <= NEWEST_KNOWN_SCHEMA;
  if (!exists) return expected(name) && !excused ? [`table ${name}`] : [];
  const absent = columns.filter(([, source]) => source === null).map(([column]) => `${name}.${column}`);
  return absent.filter(expected).map((column) => `column ${column}`);
}

/**
 * Shadows each table with a temporary view in the shape of `tables.ts`. The views live in this connection's
 * memory, and SQLite flattens them, so Hermit's indexes still serve. A file that is not a ledger is `empty`.
 */
export function createGenerationViews(client: Database, allowLostTables = false): Source<LedgerGeneration> {
  const describe = client.prepare<[string], string>("SELECT name FROM pragma_table_info(?, 'main')").pluck();
  const listColumns = memoize((table: string): Set<string> => new Set(describe.all(table)));
  // SQLite reserves the name of its own table, which needs no view.
  const shapes = Object.values(tables)
    .filter((table) => table !== tables.sequences)
    .map((table) => describeTable(table, listColumns(getTableName(table))));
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
