// Searches memories directly in the ledger. They are not indexed, because they are few and are updated in place.
import { links } from "@/lib/base/links";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getMemories } from "@/lib/hermit/memory";
import { foldForSearch } from "./fold";
import type { SortableSearchHit } from "./hit";
import { containsAllTerms, findSnippet, type SearchTerms } from "./matching";

export const findMemories = (ledger: Ledger, terms: SearchTerms): SortableSearchHit[] =>
  (getMemories(ledger) ?? [])
    .filter(({ text }) => containsAllTerms(foldForSearch(text), terms))
    .map(({ id, at, text, taskId }) => ({
      at: Math.floor(at),
      key: id,
      kind: "memory",
      hit: () => ({ taskId, kind: "memory", ...findSnippet(text, terms), href: links.memory(id), at, source: null }),
    }));
