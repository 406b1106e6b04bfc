// The one place that tells Hermit's generations apart. It goes by columns, because an upgraded
// file is stamped with the new version but may keep its old columns.
import type { Database } from "better-sqlite3";
import { getTableColumns, getTableName } from "drizzle-orm";
import * as tables from "./tables";

export const NEWEST_KNOWN_SCHEMA = 20;

/** How the Hermit that last wrote a ledger behaves. */
export interface Generation {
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
  /** Schema 3 and later have SQLite count the events, so that a loss from the end shows. */
  countsEvents: boolean;
  /** The 0.3 line keeps a second table of hashes. */
  hasHashTable: boolean;
  /** Release 0.3 can put an answer on a card without recording that it did. */
  deliversUnrecorded: boolean;
}

const FORMER_NAMES: Record<string, string> = {
  row: "rowid",
  event_seq: "rowid",
  actor_principal_id: "actor",
  resolved_by_principal_id: "resolved_by",
};

function viewSql(table: (typeof tables)[keyof typeof tables], found: Set<string>): string {
  const name = getTableName(table);
  const columns = Object.values(getTableColumns(table)).map(({ name: column }) => {
    const former = FORMER_NAMES[column];
    const exists = former && (found.has(former) || (former === "rowid" && found.size > 0));
    return `${found.has(column) ? `"${column}"` : exists ? former : "NULL"} AS "${column}"`;
  });
  return `CREATE TEMP VIEW "${name}" AS SELECT ${columns.join(", ")} ${found.size > 0 ? `FROM main."${name}"` : "WHERE 0"};`;
}

/**
 * Shadows each table with a temporary view in the shape of `tables.ts`. The views live in this connection's
 * memory, and SQLite flattens them, so Hermit's indexes still serve. Null if the file is not a ledger.
 */
export function adoptGeneration(client: Database): Generation | null {
  const describe = client.prepare<[string], string>("SELECT name FROM pragma_table_info(?, 'main')").pluck();
  const columnsOf = (table: string): Set<string> => new Set(describe.all(table));
  const eventColumns = columnsOf("events");
  if (eventColumns.size === 0) return null;
  const hasHashTable = columnsOf("event_hashes").size > 0;
  const recordsEveryCall = eventColumns.has("event_seq");
  const generation: Generation = {
    keepsAnswers: eventColumns.has("event_hash"),
    chainsEvents: eventColumns.has("event_hash"),
    completesMidTask: columnsOf("reconciliations").size > 0 && !hasHashTable,
    recordsCallsFirst: recordsEveryCall && !hasHashTable,
    recordsEveryCall,
    countsEvents: columnsOf("sqlite_sequence").size > 0 && recordsEveryCall,
    hasHashTable,
    deliversUnrecorded: hasHashTable,
  };
  // SQLite reserves the name of its own table, which needs no view.
  const shadowed = Object.values(tables).filter((table) => table !== tables.sequences);
  client.exec(shadowed.map((table) => viewSql(table, columnsOf(getTableName(table)))).join("\n"));
  return generation;
}
