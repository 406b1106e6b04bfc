// Counts tool calls and changed files for the report, using the search index.
import { type Action, hasCallFailed } from "@/lib/actions/action";
import { exitedSuccessfully } from "@/lib/actions/questions";
import { links } from "@/lib/base/links";
import type { Home } from "@/lib/hermit/homes";
import type { ServiceScope } from "@/lib/hermit/scope";
import { Failure } from "@/lib/i18n/failure";
import { type ActionFilter, countActions, getActionPage } from "@/lib/search-index/actions";
import { type Index, withIndex } from "@/lib/search-index/file";
import { catchUpIndex } from "@/lib/search-index/keep";
import { type IndexReadResult, tryReadAfterIndexCatchUp } from "@/lib/search-index/read";
import {
  MAX_REPORT_ENTRIES,
  type Range,
  type ReportEntry,
  TOOL_EFFECT_BY_FIGURE_NAME,
  type ToolCallFigureName,
} from "./model";

/** The names of Hermit's tools that take a file's path as an argument and write only that file. */
const FILE_WRITING_TOOLS = ["write_file", "write_hermit_file"];

interface ToolCallCountsAndFiles {
  /** How many tool calls ran that write, that delete, and whose effect is unknown. */
  counts: Record<ToolCallFigureName, number>;
  files: ReportEntry[];
  cut: boolean;
}

const pathsWritten = (action: Action): string[] =>
  hasCallFailed(action) ? [] : [action.subject.slice(action.tool.length + 1)];

function pathsDeleted(action: Action): string[] {
  if (!exitedSuccessfully(action) || action.deletionUnconfirmed) return [];
  return action.deletedPaths.length > 0 ? action.deletedPaths : [action.subject];
}

/**
 * Builds one report entry per file path. If several tool calls touched a path, its entry has the last call's time and
 * link.
 */
function buildChangedFileEntries(
  actions: Action[],
  state: string,
  pathsOf: (action: Action) => string[],
): ReportEntry[] {
  const byPath = new Map<string, ReportEntry>();
  for (const action of actions.toSorted((a, b) => a.at - b.at)) {
    const own = { kind: "file" as const, at: action.at, state, length: null, href: links.action(action.id) };
    for (const text of pathsOf(action)) byPath.set(text, { ...own, text });
  }
  return [...byPath.values()];
}

function totalCallsInRange(index: Index, range: Range): ToolCallCountsAndFiles {
  let cut = false;
  const count = (name: ToolCallFigureName): number =>
    countActions(index, { ...range, effect: TOOL_EFFECT_BY_FIGURE_NAME[name], outcome: "ran" });
  function ran(filter: ActionFilter): Action[] {
    const { rows, next } = getActionPage(index, { ...range, ...filter, outcome: "ran" }, undefined, MAX_REPORT_ENTRIES);
    cut ||= next !== null;
    return rows.map(({ action }) => action);
  }
  const writing = FILE_WRITING_TOOLS.flatMap((tool) => ran({ tool }));
  const files = [
    ...buildChangedFileEntries(writing, "written", pathsWritten),
    ...buildChangedFileEntries(ran({ effect: "deletes" }), "deleted", pathsDeleted),
  ];
  return { counts: { writes: count("writes"), deletes: count("deletes"), unjudged: count("unjudged") }, files, cut };
}

export function readCallTotals({ home, t }: ServiceScope, ranges: Range[]): IndexReadResult<ToolCallCountsAndFiles[]> {
  return tryReadAfterIndexCatchUp(home, t, () =>
    withIndex(home, (index) => ranges.map((range) => totalCallsInRange(index, range))),
  );
}

/** Whether the index is still being built, so that the report's call counts would be available after a wait. */
export function isIndexBuilding(home: Home): boolean {
  try {
    return catchUpIndex(home)?.problem === null;
  } catch (error) {
    if (error instanceof Failure) return false;
    throw error;
  }
}
