import { and, eq } from "drizzle-orm";
import { links } from "@/lib/base/links";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import { readLedger } from "@/lib/hermit/ledger/open";
import { getMemories } from "@/lib/hermit/memory";
import { readProblemNotes } from "@/lib/store/problem-notes";
import { withIndex } from "./file";
import type { Hit } from "./hit";
import { readLogAndExitFilesForSearch } from "./search-files";
import { documents } from "./tables";

/**
 * Returns the full text behind a search hit's excerpt. Several texts are returned if the hit could have come from any
 * of them, and none if the hit matched an id.
 */
export function readFullTextsForHit(home: Home, { kind, at, href, source, excerpt }: Hit): string[] {
  if (kind === "id") return [];
  if (kind === "name") return [excerpt];
  if (kind === "memory") {
    const memories =
      valueOr(
        readLedger(home, (ledger) => getMemories(ledger)),
        null,
      ) ?? [];
    return memories.filter(({ id }) => links.memory(id) === href).map(({ text }) => text);
  }
  if (kind === "fix") {
    const notes = valueOr(readProblemNotes(home), []);
    return notes.filter(({ problemId }) => links.problem(problemId) === href).map(({ text }) => text);
  }
  if (kind === "log" || kind === "exit") {
    const anchor = href.slice(href.indexOf("#"));
    return readLogAndExitFilesForSearch(home)
      .filter((file) => file.name === source)
      .flatMap(({ content }) => valueOr(content, null)?.passages ?? [])
      .filter((passage) => passage.at === at && passage.href.endsWith(anchor))
      .map(({ text }) => text);
  }
  const there = and(eq(documents.at, at ?? 0), eq(documents.kind, kind), eq(documents.href, href));
  return withIndex(home, (index) => index.select({ text: documents.text }).from(documents).where(there).all()).map(
    ({ text }) => text,
  );
}
