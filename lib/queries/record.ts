// Reads a row of any ledger table by its id, with the other rows that mention that id.
import { isPresent } from "@/lib/base/collections";
import { canonicalId } from "@/lib/base/ids";
import { asString, epochSecondsToMillis, type JsonObject, parseJson } from "@/lib/base/json";
import { links, withQuery } from "@/lib/base/links";
import { prettyJson } from "@/lib/base/python-json";
import { oneLine } from "@/lib/base/text";
import {
  getRows,
  getRowsByKey,
  getRowsMentioningId,
  getTable,
  getTables,
  MAX_COLUMN_VALUE_LENGTH,
  type StoredRow,
} from "@/lib/hermit/ledger/any-table";
import { getEvent } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getTaskArtifacts } from "@/lib/hermit/ledger/records";
import { withoutMarkup } from "@/lib/hermit/markup";
import type { ServiceScope } from "@/lib/hermit/scope";
import type { IntegrityProblem } from "@/lib/integrity/result";
import { verifyTask } from "@/lib/integrity/task";
import { getTaskArtifactRowSpan } from "@/lib/search-index/spans";
import { readById } from "./by-id";

const MAX_MENTIONS_PER_TABLE = 30;
/**
 * Ledger columns that describe a row well, in order of preference. A row's one-line summary uses the first two that it
 * has.
 */
const SUMMARY_COLUMNS =
  `event_type claim_text goal raw_text title job_name name display_name decision_type action_type objective
  action_class result_class kind observer_kind mode status`.split(/\s+/);

export interface RowLink {
  id: string;
  href: string;
  summary: string;
  at: number | null;
}

export interface DisplayedColumnValue {
  name: string;
  /** The column's value as text, with JSON indented. Null for SQL NULL. */
  text: string | null;
  cut: boolean;
  /** The column's value in epoch milliseconds if it is a timestamp, and otherwise null. */
  at: number | null;
}

export interface LedgerRowPage {
  id: string;
  /**
   * The table that holds the row with this id. Null if no row has the id as its primary key and other rows only mention
   * it, as happens with an idempotency key.
   */
  table: string | null;
  columns: DisplayedColumnValue[];
  taskId: string | null;
  /**
   * The URL of the console's dedicated page for this row, such as a task's page. Null if its table has no such page.
   */
  page: string | null;
  /** The names of other tables that also have a row with this primary key. */
  alsoIn: string[];
  mentions: { table: string; rows: RowLink[]; more: boolean }[];
  /**
   * The names of tables that were too large to search in full for mentions of the id. Only their newest rows were
   * searched.
   */
  partlySearched: string[];
  /** The problems that the integrity check found in the task to which this row belongs. */
  problems: IntegrityProblem[];
}

const PAGE_LINK_BY_TABLE = new Map<string, (id: string) => string>([
  ["tasks", links.task],
  ["conversations", links.conversation],
  ["events", links.event],
  ["receipts", links.receipt],
  ["artifacts", links.artifact],
  ["memory_records", links.memory],
]);

/** Returns the id by which other rows refer to this one. For an event, that is `event_id` and not its numeric key. */
const recordId = ({ table, id, values }: StoredRow): string => (table === "events" ? String(values.event_id) : id);

const recordHref = (row: StoredRow): string | null => PAGE_LINK_BY_TABLE.get(row.table)?.(recordId(row)) ?? null;

const firstTimestamp = (values: JsonObject): number | null =>
  Object.keys(values)
    .filter((name) => name.endsWith("_at"))
    .map((name) => epochSecondsToMillis(values[name]))
    .find(isPresent) ?? null;

function toRowLink(row: StoredRow): RowLink {
  const { table, id, values } = row;
  const telling = SUMMARY_COLUMNS.map((column) => asString(values[column]))
    .filter(isPresent)
    .slice(0, 2);
  return {
    id: recordId(row),
    href: recordHref(row) ?? withQuery(links.id(id), { table }),
    summary: oneLine(withoutMarkup([...new Set(telling)].join(" · ")), 160),
    at: firstTimestamp(values),
  };
}

function toDisplayedColumnValue([name, value]: [string, unknown]): DisplayedColumnValue {
  const whole = value === null ? null : String(value);
  const text = whole?.slice(0, MAX_COLUMN_VALUE_LENGTH).toWellFormed() ?? null;
  const json = text !== null && /^[[{]/.test(text) && parseJson(text) !== undefined;
  const at = /_at$|_expiry$/.test(name) ? epochSecondsToMillis(value) : null;
  return { name, text: json ? prettyJson(text) : text, cut: (whole?.length ?? 0) > MAX_COLUMN_VALUE_LENGTH, at };
}

/**
 * Finds the rows with this id in all tables. Tables of caches, hashes and embeddings reuse the ids of other rows, so
 * rows that have a dedicated page in the console, such as tasks, are sorted first.
 */
function findRowsById(ledger: Ledger, id: string): StoredRow[] {
  const events = getTable(ledger, "events");
  const byId =
    events && events.key !== "event_id" && getEvent(ledger, id)
      ? getRows(ledger, events, "where event_id = ?", [id])
      : [];
  return [...byId, ...getRowsByKey(ledger, id)].sort(
    (a, b) => Number(PAGE_LINK_BY_TABLE.has(b.table)) - Number(PAGE_LINK_BY_TABLE.has(a.table)),
  );
}

function findRowsMentioningId(
  ledger: Ledger,
  id: string,
  taskId: string | null,
  own: StoredRow | undefined,
): Pick<LedgerRowPage, "mentions" | "partlySearched"> {
  const found = getTables(ledger)
    .filter(({ name }) => name !== "event_hashes")
    .map((table) => {
      // Hermit's artifacts table has no index by task, so use the console's index to narrow the range of rows.
      if (table.name === "artifacts" && id === taskId) {
        const artifacts = getTaskArtifacts(ledger, id, getTaskArtifactRowSpan(ledger, id));
        const rows = artifacts.map(({ id, kind, at }) => ({ id, href: links.artifact(id), summary: kind, at }));
        return { table: table.name, rows, partly: false };
      }
      const { rows, partly } = getRowsMentioningId(ledger, table, id, taskId, MAX_MENTIONS_PER_TABLE + 1);
      return {
        table: table.name,
        rows: rows.filter((row) => row.table !== own?.table || row.id !== own.id).map(toRowLink),
        partly,
      };
    });
  return {
    mentions: found
      .filter(({ rows }) => rows.length > 0)
      .map(({ table, rows }) => ({
        table,
        rows: rows.slice(0, MAX_MENTIONS_PER_TABLE),
        more: rows.length > MAX_MENTIONS_PER_TABLE,
      })),
    partlySearched: found.filter(({ partly }) => partly).map(({ table }) => table),
  };
}

export interface LedgerRowQuery {
  /** The table to read. Needed only if several tables have a row with this key. */
  table?: string;
  /**
   * Used when the id is no row's primary key. In a large ledger, this task's rows are searched for mentions of the id.
   */
  taskId?: string;
}

export const readLedgerRowPage = (
  { home, t }: ServiceScope,
  typedId: string,
  query: LedgerRowQuery = {},
): LedgerRowPage =>
  readById(home, typedId, (ledger, id) => {
    const rows = findRowsById(ledger, id);
    const row = rows.find(({ table }) => table === (query.table ?? table));
    if (!row && (rows.length > 0 || id !== canonicalId(id))) return undefined;
    const taskId = asString(row?.values.task_id) ?? query.taskId ?? null;
    const name = row ? recordId(row) : id;
    // Skip the search for mentions of a small number, which would match many unrelated rows.
    const { mentions, partlySearched } = /^\d{1,11}$/.test(name)
      ? { mentions: [], partlySearched: [] }
      : findRowsMentioningId(ledger, name, taskId, row);
    if (!row && mentions.length === 0) return undefined;
    return {
      ...{ id, taskId, mentions, partlySearched },
      table: row?.table ?? null,
      columns: Object.entries(row?.values ?? {}).map(toDisplayedColumnValue),
      page: row ? recordHref(row) : null,
      alsoIn: rows.filter((other) => other !== row).map(({ table }) => table),
      problems: row && taskId ? verifyTask(ledger, taskId, t).problems : [],
    };
  });
