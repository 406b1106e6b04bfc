import { and, eq, inArray, sql } from "drizzle-orm";
import { isPresent } from "@/lib/base/collections";
import { linkById, links } from "@/lib/base/links";
import { getRowsByKey } from "@/lib/hermit/ledger/any-table";
import { getConversations } from "@/lib/hermit/ledger/conversations";
import { findMatchesByIdPrefix, getArtifactsByHash, type IdLookupMatch } from "@/lib/hermit/ledger/ids";
import type { Ledger } from "@/lib/hermit/ledger/open";
import type { Index } from "./file";
import { foldForSearch } from "./fold";
import type { SortableSearchHit } from "./hit";
import { findSnippet, parseTerms } from "./matching";
import { subjects, timelineRows } from "./tables";

export const MAX_ID_MATCHES = 50;

export interface IdSearchMatch {
  id: string;
  type: string;
  taskId: string | null;
  at: number | null;
  href: string;
}

/**
 * The characters that users often copy by accident around an id: spaces, quotes, brackets and punctuation, including
 * the Chinese forms.
 */
const ID_DELIMITERS = String.raw`\s"'\x60“”‘’()<>[\],;（）「」【】《》，；。、`;
const SINGLE_WORD_QUERY_PATTERN = new RegExp(`^[${ID_DELIMITERS}]*([^${ID_DELIMITERS}]+?)[${ID_DELIMITERS}.:：]*$`);
/** Matches an id inside a log line or URL, such as `task_id=task_…` or `/tasks/task_…?tz=UTC`. */
const ID_IN_URL_OR_LOG_PATTERN = /[=/]([a-z_]+_[0-9a-f]{12,})(?![^?#&])/i;

/** Matches an id pasted with its field name, such as `"task_id": "task_…",`. */
const ID_WITH_FIELD_NAME_PATTERN = new RegExp(
  `^[${ID_DELIMITERS}{]*[\\w ]+[${ID_DELIMITERS}]*[:：=][${ID_DELIMITERS}]*([a-z_]+_[0-9a-f]{12,})[${ID_DELIMITERS}}.]*$`,
  "i",
);

/** Extracts an id from a search query. Returns null if the query is several words and not a labelled id. */
export function extractId(query: string): string | null {
  const labelled = ID_WITH_FIELD_NAME_PATTERN.exec(query)?.[1];
  if (labelled) return labelled;
  const word = SINGLE_WORD_QUERY_PATTERN.exec(query)?.[1];
  return word ? (ID_IN_URL_OR_LOG_PATTERN.exec(word)?.[1] ?? word) : null;
}

/** Matches six hex digits in a row. Only a query that contains them is also searched for as a fragment of an id. */
const HEX_ID_FRAGMENT_PATTERN = /[0-9a-f]{6}/;

const toIdSearchMatch = (row: IdLookupMatch): IdSearchMatch => ({
  ...row,
  href: links[row.type === "approval" ? "id" : row.type](row.id),
});

/** Looks an id up directly in the ledger, which works even while the index is behind. */
export function findMatchingIdsInLedger(ledger: Ledger, id: string): IdSearchMatch[] {
  const folded = foldForSearch(id);
  const untimed = { taskId: null, at: null };
  const conversations = getConversations(ledger, [id, folded]).map(({ id }) => ({
    ...untimed,
    id,
    type: "conversation",
    href: links.conversation(id),
  }));
  // Most searches are for a plain word, which can only be the id of a conversation, so skip the other tables.
  if (/^\p{L}+$/u.test(folded) && !HEX_ID_FRAGMENT_PATTERN.test(folded)) return conversations;
  const rows = /^[0-9a-f]{64}$/.test(folded)
    ? getArtifactsByHash(ledger, folded, MAX_ID_MATCHES + 1)
    : findMatchesByIdPrefix(ledger, folded, MAX_ID_MATCHES + 1).filter(
        (row) => row.id === folded || HEX_ID_FRAGMENT_PATTERN.test(folded),
      );
  return [
    ...rows.map(toIdSearchMatch),
    ...conversations,
    // If nothing matched, try the id as a primary key of every table, since some rows are not mentioned by any event.
    // Do not do this for a plain number, which would match too many rows.
    ...(rows.length > 0 || /^\d{1,11}$/.test(folded) ? [] : getRowsByKey(ledger, folded))
      .filter(({ table }) => table !== "conversations")
      .map(({ id, table }) => ({ ...untimed, id, type: table.replace(/(_record)?s$/, ""), href: linkById(id) })),
  ];
}

function findMatchingIdsInIndex(index: Index, id: string, known: IdSearchMatch[]): IdSearchMatch[] {
  const folded = foldForSearch(id);
  const exact = index
    .select()
    .from(subjects)
    .where(inArray(subjects.id, [id, folded]))
    .all();
  if (exact.length > 0 || known.some((row) => row.id === folded) || !HEX_ID_FRAGMENT_PATTERN.test(folded)) return exact;
  // Selecting only the id lets SQLite scan the id index, which is a quarter of the table's size.
  const containing = index.select({ id: subjects.id }).from(subjects).where(sql`instr(${subjects.id}, ${folded})`);
  return index
    .select()
    .from(subjects)
    .where(inArray(subjects.id, containing.limit(MAX_ID_MATCHES + 1)))
    .all();
}

/**
 * Builds a search hit for each id that matches. Its excerpt shows the id and the request of the related task. These
 * hits rank above all others.
 */
export function buildIdSearchHits(index: Index, id: string, inLedger: IdSearchMatch[]): SortableSearchHit[] {
  const rows = [
    ...new Map([...inLedger, ...findMatchingIdsInIndex(index, id, inLedger)].map((row) => [row.id, row])).values(),
  ];
  const requests = index
    .select({ taskId: timelineRows.owner, text: timelineRows.text })
    .from(timelineRows)
    .where(
      and(
        inArray(timelineRows.owner, rows.map(({ taskId }) => taskId).filter(isPresent)),
        eq(sql`+${timelineRows.lane}`, "task"),
      ),
    )
    .all();
  return rows.map((row) => {
    const request = requests.find(({ taskId }) => taskId === row.taskId && row.type !== "conversation")?.text;
    const snippet = findSnippet([row.id, request].filter(Boolean).join(" · "), parseTerms(id));
    const hit = { taskId: row.taskId, kind: "id" as const, ...snippet, href: row.href, at: row.at, source: row.type };
    return { at: Number.MAX_SAFE_INTEGER, key: row.id, kind: hit.kind, hit: () => hit };
  });
}
