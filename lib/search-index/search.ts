import { pageOf, present } from "@/lib/base/collections";
import type { Home } from "@/lib/hermit/homes";
import { requireLedger } from "@/lib/hermit/ledger/open";
import type { Translator } from "@/lib/i18n/translator";
import { cursorOf, merged, parseCursor } from "./cursor";
import { withIndex } from "./file";
import type { Ranked, SearchResults } from "./hit";
import { DOCUMENT_KINDS, type HitKind } from "./kinds";
import { termsOf } from "./matching";
import { tryIndexed } from "./read";
import { findOutdated } from "./recheck";
import { countDocuments, countLacking, findDocuments } from "./search-documents";
import { findInFiles, gapsInFiles, readServiceFiles } from "./search-files";
import { findIds, IDS_LIMIT, idIn, idsInLedger } from "./search-ids";
import { findMemories } from "./search-memory";
import { countUnread } from "./unread";

export interface SearchQuery {
  text: string;
  kind?: HitKind;
  /** The `next` of the page before. */
  before?: string;
  limit: number;
}

/** Ids first, then everything else newest first, and undated log lines last. */
export function search(home: Home, { text, kind, before, limit }: SearchQuery, t: Translator): SearchResults {
  const terms = termsOf(text);
  const cursor = parseCursor(before);
  const query = text.trim();
  if (terms.words.length === 0) return { query, hits: [], counts: {}, next: null, lag: null, gaps: [] };

  const id = idIn(query);
  const { value, lag, gaps } = tryIndexed(home, t, () => {
    const { inLedger, memories } = requireLedger(
      home,
      (ledger) => ({ inLedger: id ? idsInLedger(ledger, id) : [], memories: findMemories(ledger, terms) }),
      { inLedger: [], memories: [] },
    );
    return withIndex(home, (index) => {
      const counted = countDocuments(index, terms);
      const wanted = DOCUMENT_KINDS.some((name) => counted[name] && name === (kind ?? name));
      return {
        ids: id ? findIds(index, id, inLedger) : [],
        documents: wanted ? findDocuments(index, terms, { kind, cursor, limit: limit + 1 }) : [],
        counted,
        memories,
        unread: countUnread(index, "call") + countUnread(index, "plan"),
        cut: countLacking(index, "cut"),
        lost: countLacking(index, "lost"),
      };
    });
  });
  const { ids = [], documents = [], counted = {}, memories = [], cut = 0, lost = 0, unread = 0 } = value ?? {};
  const files = readServiceFiles(home);
  const others = [...ids.slice(0, IDS_LIMIT), ...memories, ...findInFiles(files, terms)];

  const counts: SearchResults["counts"] = { ...counted };
  for (const { kind } of others) counts[kind] = (counts[kind] ?? 0) + 1;
  const wanted = others.filter((other) => !kind || other.kind === kind);
  const { rows, next } = pageOf(merged<Ranked>([...documents, ...wanted], cursor), limit, cursorOf);
  const outdated = findOutdated(
    home,
    rows.flatMap(({ documentId }) => documentId ?? []),
  );
  return {
    query,
    hits: rows.map(({ hit, documentId = -1 }) => (outdated.has(documentId) ? { ...hit(), outdated: true } : hit())),
    counts,
    next,
    lag,
    gaps: [
      ...gaps,
      outdated.size > 0 && t("search.gap.outdated", { count: outdated.size }),
      ids.length > IDS_LIMIT && t("search.gap.ids", { limit: IDS_LIMIT }),
      cut > 0 && t("search.gap.texts", { count: cut }),
      lost > 0 && t("search.gap.answers", { count: lost }),
      unread > 0 && t("search.gap.artifacts", { count: unread }),
      ...gapsInFiles(files, t),
    ].filter(present),
  };
}
