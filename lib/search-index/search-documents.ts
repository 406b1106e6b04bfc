import { and, count, desc, eq, inArray, type SQL, sql } from "drizzle-orm";
import { unique } from "@/lib/base/collections";
import { type Keyed, olderThan } from "./cursor";
import type { Index } from "./file";
import type { Ranked } from "./hit";
import { DOCUMENT_KINDS, type DocumentKind } from "./kinds";
import { snippetOf, type Terms, WINDOW, windowSize } from "./matching";
import { documents } from "./tables";

/** More trigrams than this narrow a search no further. */
const TRIGRAMS = 24;

function trigramsOf(word: string): string[] {
  const characters = [...word];
  return characters.slice(2).map((_, at) => characters.slice(at, at + 3).join(""));
}

/** Trigrams narrow the documents down, and `instr` decides. Words of one or two characters have none, so they scan. */
function containing({ words }: Terms): SQL | undefined {
  const all = unique(words.flatMap(trigramsOf));
  const spread = all.filter((_, n) => n % Math.ceil(all.length / TRIGRAMS) === 0);
  const match = spread.map((trigram) => `"${trigram.replaceAll('"', '""')}"`).join(" ");
  return and(
    match ? sql`${documents.id} in (select rowid from trigrams where trigrams match ${match})` : undefined,
    ...words.map((word) => sql`instr(${documents.folded}, ${word})`),
  );
}

/** The kinds that have a match. They are counted side by side, since grouping would sort every match. */
export function countDocuments(index: Index, terms: Terms): Partial<Record<DocumentKind, number>> {
  const columns = DOCUMENT_KINDS.map((kind) => [kind, sql`count(*) filter (where ${documents.kind} = ${kind})`]);
  const counts = index.select(Object.fromEntries(columns)).from(documents).where(containing(terms)).get();
  return Object.fromEntries(Object.entries(counts ?? {}).filter(([, count]) => count));
}

export const countLacking = (index: Index, lack: "cut" | "lost"): number =>
  index.select({ count: count() }).from(documents).where(eq(documents.lack, lack)).get()?.count ?? 0;

export function findDocuments(
  index: Index,
  terms: Terms,
  { kind, cursor, limit }: { kind?: string; cursor?: Keyed; limit: number },
): Ranked[] {
  const { id, at, key, taskId, href, folded, text } = documents;
  const newest = index
    .select({ id })
    .from(documents)
    .where(and(kind ? sql`${documents.kind} = ${kind}` : undefined, olderThan(documents, cursor), containing(terms)))
    .orderBy(desc(at), desc(key))
    .limit(limit);
  const found = sql`coalesce(nullif(instr(${folded}, ${terms.phrase}), 0), instr(${folded}, ${terms.words[0]}))`;
  const start = sql<number>`max(1, ${found} - ${WINDOW.before})`;
  const window = sql<string>`substr(${text}, ${start}, ${windowSize(terms)})`;
  return index
    .select({ id, at, key, taskId, href, kind: documents.kind, start, window })
    .from(documents)
    .where(inArray(id, newest))
    .all()
    .map(({ id, at, key, taskId, kind, href, start, window }) => ({
      documentId: id,
      at,
      key,
      kind,
      hit: () => ({ taskId, kind, ...snippetOf(window, start === 1, terms), href, at, source: null }),
    }));
}
