import { structuredPatch } from "diff";
import { excerpt } from "@/lib/base/text";
import type { DiffLine, LineDiff } from "./action";

/** Past this many changed lines, the shortest diff costs too much to find, and the whole text is shown as replaced. */
const MAX_DIFF_EDIT_DISTANCE = 1000;
const LINE_KIND_BY_PREFIX: Record<string, DiffLine["kind"]> = { "+": "added", "-": "removed", " ": "same" };

const splitLines = (text: string): string[] => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));

/** A unified diff of at most about `limit` characters. */
export function unifiedDiff(before: string, after: string, limit: number): LineDiff {
  const patch = structuredPatch("", "", before, after, "", "", { context: 3, maxEditLength: MAX_DIFF_EDIT_DISTANCE });
  const marked = patch?.hunks.flatMap((hunk) => [
    ...(hunk.oldStart > 1 ? [`@@ -${hunk.oldStart} +${hunk.newStart} @@`] : []),
    ...hunk.lines,
  ]) ?? [...splitLines(before).map((line) => `-${line}`), ...splitLines(after).map((line) => `+${line}`)];
  const shown = excerpt(marked.join("\n"), limit);
  const lines = splitLines(shown.text).map((line) => {
    const kind = LINE_KIND_BY_PREFIX[line.charAt(0)];
    return kind ? { kind, text: line.slice(1) } : { kind: "gap" as const, text: line };
  });
  return { lines, cut: shown.cut };
}
