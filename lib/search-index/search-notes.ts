// Searches the operator's notes on what fixed a problem. There are few, so they are read from the store at each search
// rather than indexed.
import { links } from "@/lib/base/links";
import type { ProblemNote } from "@/lib/store/problem-notes";
import { foldForSearch } from "./fold";
import type { SortableSearchHit } from "./hit";
import { containsAllTerms, findSnippet, type SearchTerms } from "./matching";

export const searchProblemNotes = (notes: ProblemNote[], terms: SearchTerms): SortableSearchHit[] =>
  notes
    .filter(({ text }) => containsAllTerms(foldForSearch(text), terms))
    .map(({ problemId, writtenAt: at, text }) => ({
      at,
      key: `fix ${problemId}`,
      kind: "fix",
      hit: () => ({
        taskId: null,
        kind: "fix",
        ...findSnippet(text, terms),
        href: links.problem(problemId),
        at,
        source: null,
      }),
    }));
