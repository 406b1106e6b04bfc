// MCP tools for reviewing the past: problem history, the audit of tool calls, and the bot's memories.
import * as z from "zod";
import { links } from "@/lib/base/links";
import type { Home } from "@/lib/hermit/homes";
import { AUDIT_LISTS, readAudit } from "@/lib/queries/audit/audit";
import { readFileHistory } from "@/lib/queries/audit/file";
import { callToJson, exposureToJson, fileChangeToJson } from "@/lib/queries/audit/records";
import { listMemories, type MemoryWithUsage, readMemory, type TaskLink } from "@/lib/queries/memory";
import { listProblemHistory, PROBLEM_STATUSES } from "@/lib/queries/problems/problems";
import { redactOutgoingValue } from "@/lib/queries/redacted";
import { hidePersonalData } from "@/lib/redaction/personal";
import { getChangedPaths } from "@/lib/search-index/audit";
import { withIndex } from "@/lib/search-index/file";
import { foldForSearch } from "@/lib/search-index/fold";
import { formatIndexingProgress } from "@/lib/search-index/format-results";
import { MAX_QUERY_LENGTH } from "@/lib/search-index/kinds";
import { containsAllTerms, parseTerms } from "@/lib/search-index/matching";
import { redactionKey } from "@/lib/store/keys";
import {
  attributeErrorsToArgument,
  CURSOR_DESCRIPTION,
  defineTool,
  HOME_ARGUMENT,
  LIMIT_ARGUMENT,
  PROCESS_AND_NOW_ARGUMENTS,
  parseRangeArguments,
  resolveServiceFromArguments,
  SKIP_ARGUMENT,
  TIME_RANGE_ARGUMENTS,
  toIsoTime,
} from "../tool";
import { waitForIndex } from "./search";

const taskLinkToJson = ({ id, at, request }: TaskLink): object => ({
  id,
  at: toIsoTime(at),
  request,
  href: links.task(id),
});

const memoryToJson = ({
  id,
  text,
  state,
  category,
  at,
  expiresAt,
  reason,
  taughtBy,
  recalled,
}: MemoryWithUsage): object => ({
  ...{ id, text, state, category, at: toIsoTime(at), expiresAt: toIsoTime(expiresAt), reason },
  ...{ taughtBy: taughtBy && taskLinkToJson(taughtBy), recalledByTasks: recalled, href: links.memory(id) },
});

/**
 * Tool results show file paths redacted or shortened with `~`. Given a path in that form, this function finds the real
 * path that is stored in the index.
 */
function unredactPath(home: Home, shown: string): string {
  if (!/^~|(?:user|phone|email|id|card)-[0-9a-f]{6}/.test(shown)) return shown;
  const paths = withIndex(home, getChangedPaths);
  return paths.includes(shown) ? shown : (paths[hidePersonalData(redactionKey(), paths).indexOf(shown)] ?? shown);
}

export const tools = {
  problems: defineTool(
    "What has gone wrong, how often, and what fixed it. By default, in the 30 days before the last activity.",
    {
      ...HOME_ARGUMENT,
      ...PROCESS_AND_NOW_ARGUMENTS,
      ...TIME_RANGE_ARGUMENTS,
      status: z.enum(PROBLEM_STATUSES).optional(),
      ...LIMIT_ARGUMENT,
      ...SKIP_ARGUMENT,
    },
    (input, session) => {
      const { status, skip, limit } = input;
      const [scope, query] = [
        resolveServiceFromArguments(session, input),
        { ...parseRangeArguments(session, input), status, skip, limit },
      ];
      const {
        problems,
        slices: _,
        ...rest
      } = attributeErrorsToArgument("from", () => listProblemHistory(scope, query));
      return { ...rest, problems: problems.map(({ bars: _, ...problem }) => problem) };
    },
  ),

  audit: defineTool(
    "Exposed secrets, the first to rotate first and never with their values; changed files; and what ran without approval. With `path`, one file's history with its earlier contents.",
    {
      ...HOME_ARGUMENT,
      ...TIME_RANGE_ARGUMENTS,
      list: z
        .enum(AUDIT_LISTS)
        .optional()
        .describe("One list, to page through. `unjudged` calls may have changed other files."),
      path: z.string().optional().describe("A `path` from `files`."),
      ...LIMIT_ARGUMENT,
      ...SKIP_ARGUMENT,
    },
    async (input, session) => {
      const { list: show, path, skip, limit } = input;
      const [scope, period] = [resolveServiceFromArguments(session, input), parseRangeArguments(session, input)];
      await waitForIndex(scope.home);
      if (path !== undefined) {
        const { revisions, lag, ...rest } = attributeErrorsToArgument("path", () =>
          readFileHistory(scope, unredactPath(scope.home, path), skip, limit),
        );
        const changes = revisions.map(({ request, diff, before, ...change }) => ({
          ...fileChangeToJson(change),
          request,
          diff: diff?.lines
            .map(({ kind, text }) => `${{ added: "+", removed: "-", same: " ", gap: "" }[kind]}${text}`)
            .join("\n")
            .concat(diff.cut ? " […]" : ""),
          [before?.writtenAt ? "lastWrittenEarlier" : "before"]: before && before.text + (before.cut ? " […]" : ""),
        }));
        return { ...rest, changes, incomplete: lag && formatIndexingProgress(scope.t, lag), href: links.audit };
      }
      const { secrets, files, unasked, unjudged, totals, next, gaps, lag } = readAudit(scope, {
        ...period,
        show,
        skip,
        limit,
      });
      const lists = {
        secrets: secrets.map(({ name, state, count, exposures }) => ({
          name,
          state,
          count,
          exposures: exposures.map(exposureToJson),
        })),
        files: files.map((file) => ({ ...fileChangeToJson(file), changes: file.changes })),
        unasked: unasked.map(callToJson),
      };
      const shown = show ? { [show]: { ...lists, unjudged: unjudged.map(callToJson) }[show], next } : lists;
      return { ...shown, totals, gaps, incomplete: lag && formatIndexingProgress(scope.t, lag), href: links.audit };
    },
  ),

  memory: defineTool(
    "What the bot remembers, newest first, and who taught it. With `id`, one memory and the tasks that were given it.",
    {
      ...HOME_ARGUMENT,
      id: z.string().optional(),
      query: z.string().max(MAX_QUERY_LENGTH).optional().describe("Words that must all occur."),
      state: z.string().optional().describe("Such as active, expired or invalidated."),
      ...LIMIT_ARGUMENT,
      before: z.string().optional().describe(CURSOR_DESCRIPTION),
    },
    async (input, session) => {
      const { id, query = "", state, before, limit } = input;
      const scope = resolveServiceFromArguments(session, input);
      await waitForIndex(scope.home);
      if (id !== undefined) {
        const memory = attributeErrorsToArgument("id", () => readMemory(scope, id));
        return {
          ...memoryToJson(memory),
          recalledBy: memory.recalledBy.slice(0, limit).map(taskLinkToJson),
          gaps: memory.gaps,
        };
      }
      // Match the query against redacted text, so that a client cannot confirm a guessed secret by searching for it.
      const terms = parseTerms(query);
      const { rows, next, kept, gaps, lag } = listMemories(scope, { text: query, state, before });
      const shown = rows.slice(0, limit);
      const texts = await redactOutgoingValue(
        shown.map(({ id, text, category }) => `${text} ${category ?? ""} ${id}`),
        [scope.home],
      );
      return {
        memories: shown.filter((_, n) => containsAllTerms(foldForSearch(texts[n] ?? ""), terms)).map(memoryToJson),
        next: rows.length > limit ? shown.at(-1)?.id : next,
        ...{ keptInLedger: kept, gaps, incomplete: lag && formatIndexingProgress(scope.t, lag) },
      };
    },
  ),
};
