// A memory changes in place, and there are few, so they are read from the ledger at each search.
import { links } from "@/lib/base/links";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getMemories } from "@/lib/hermit/memory";
import { fold } from "./fold";
import type { Ranked } from "./hit";
import { findSnippet, matches, type Terms } from "./matching";

export const findMemories = (ledger: Ledger, terms: Terms): Ranked[] =>
  (getMemories(ledger) ?? [])
    .filter(({ text }) => matches(fold(text), terms))
    .map(({ id, at, text, taskId }) => ({
      at: Math.floor(at),
      key: id,
      kind: "memory",
      hit: () => ({ taskId, kind: "memory", ...findSnippet(text, terms), href: links.memory(id), at, source: null }),
    }));
