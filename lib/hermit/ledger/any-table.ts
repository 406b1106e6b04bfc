// Reads raw rows from any table of the ledger without knowing its schema, so that tables added by a newer Hermit can be
// read too.
import type { JsonObject } from "@/lib/base/json";
import { type Ledger, memoizePerLedger } from "./open";

export const MAX_COLUMN_VALUE_LENGTH = 100_000;
/** How many of a table's newest rows are searched when no index can be used. */
const MAX_SCANNED_ROWS = 10_000;

export interface Table {
  name: string;
  columns: string[];
  /** The primary key column, or `rowid` if the table has no primary key or a composite one. */
  key: string;
}

const quoteIdentifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/**
 * Lists the ledger's tables. Virtual tables are left out, because reading one may need an SQLite module that is not
 * loaded.
 */
export const getTables = memoizePerLedger(({ $client }): Table[] => {
  const describe = $client.prepare<[string], { name: string; pk: number }>(
    "select name, pk from pragma_table_info(?, 'main')",
  );
  const names =
    "select name from pragma_table_list where schema = 'main' and type = 'table' and name not glob 'sqlite_*' order by name";
  return $client
    .prepare<[], string>(names)
    .pluck()
    .all()
    .map((name) => {
      const columns = describe.all(name);
      const [key, second] = columns.filter(({ pk }) => pk > 0);
      return { name, columns: columns.map((column) => column.name), key: key && !second ? key.name : "rowid" };
    });
});

export const getTable = (ledger: Ledger, name: string): Table | undefined =>
  getTables(ledger).find((table) => table.name === name);

export interface StoredRow {
  table: string;
  id: string;
  /**
   * The row's values by column. Long text is cut to the limit plus one character, so that callers can detect the cut. A
   * blob is replaced by `[N bytes]`.
   */
  values: JsonObject;
}

/**
 * Selects rows from a table. `rest` is the SQL that follows the table's name. Never put text from the evidence or the
 * user in `rest`; bind it through `values`.
 */
export function getRows(
  { db }: Ledger,
  table: Table,
  rest: string,
  values: unknown[],
  limit = MAX_COLUMN_VALUE_LENGTH,
): StoredRow[] {
  const columns = table.columns.map(quoteIdentifier).map(
    (column) => `case typeof(${column}) when 'text' then substr(${column}, 1, ${limit + 1})
      when 'blob' then '[' || length(${column}) || ' bytes]' else ${column} end`,
  );
  const select = `select ${quoteIdentifier(table.key)}, ${columns.join(", ")} from main.${quoteIdentifier(table.name)} ${rest}`;
  return (db.$client.prepare(select).raw().all(values) as unknown[][]).map(([id, ...row]) => ({
    table: table.name,
    id: String(id),
    values: Object.fromEntries(table.columns.map((column, n) => [column, row[n]])),
  }));
}

/** The rows, in any table, that have this primary key. A small integer may match in several tables. */
export const getRowsByKey = (ledger: Ledger, id: string): StoredRow[] =>
  getTables(ledger).flatMap((table) => getRows(ledger, table, `where ${quoteIdentifier(table.key)} = ? limit 1`, [id]));

export const getRow = (ledger: Ledger, name: string, id: string): JsonObject | undefined => {
  const table = getTable(ledger, name);
  return table && getRows(ledger, table, `where ${quoteIdentifier(table.key)} = ?`, [id])[0]?.values;
};

export interface RowsMentioningId {
  rows: StoredRow[];
  /** True if the table was too large to search in full, so that only its newest rows were searched. */
  partly: boolean;
}

/**
 * Finds the rows of a table in which a column equals or contains `id`. In a large table, only the given task's rows or
 * the newest rows are searched.
 */
export function getRowsMentioningId(
  ledger: Ledger,
  table: Table,
  id: string,
  taskId: string | null,
  limit: number,
): RowsMentioningId {
  const { $client } = ledger.db;
  const ask = (sql: string, ...values: string[]): unknown => $client.prepare(sql).pluck().get(values);
  const hasRowid = !ask("select wr from pragma_table_list(?) where schema = 'main'", table.name);
  const newest = hasRowid ? Number(ask(`select max(rowid) from main.${quoteIdentifier(table.name)}`)) : 0;
  const large = newest > MAX_SCANNED_ROWS;
  const indexed =
    "select 1 from pragma_index_list(?, 'main') l, pragma_index_info(l.name, 'main') c where c.seqno = 0 and c.name = 'task_id'";
  const byTask = large && taskId !== null && !!ask(indexed, table.name);
  const scope = byTask ? "task_id = ?" : large ? `rowid > ${newest - MAX_SCANNED_ROWS}` : "1";
  // Search for a long id as a substring, but require an exact match for a short one such as `cli`, which would also
  // match inside unrelated words.
  const holds = (column: string): string =>
    id.length >= 12 ? `instr(${quoteIdentifier(column)}, ?)` : `${quoteIdentifier(column)} = ?`;
  const columns = table.columns.filter((column) => column !== table.key);
  const where = `where ${scope} and (${columns.map(holds).join(" or ") || "0"}) limit ${limit}`;
  const values = [...(byTask ? [taskId] : []), ...columns.map(() => id)];
  return { rows: getRows(ledger, table, where, values, 2000), partly: large && !byTask };
}
