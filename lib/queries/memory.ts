// What the bot remembers, who taught it, and which tasks were given it.

import { uniq } from "es-toolkit";
import { type Page, toPage } from "@/lib/base/collections";
import { oneLine } from "@/lib/base/text";
import { type Home, listAdapters } from "@/lib/hermit/homes";
import { getParentTaskId } from "@/lib/hermit/ledger/family";
import { type Ledger, readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { getTasksById, isUserRequestedTask } from "@/lib/hermit/ledger/tasks";
import { withoutMarkup } from "@/lib/hermit/markup";
import { getMemories, getMemory, MAX_MEMORIES_READ, type Memory } from "@/lib/hermit/memory";
import type { ServiceScope } from "@/lib/hermit/scope";
import { type Index, withIndex } from "@/lib/search-index/file";
import { foldForSearch } from "@/lib/search-index/fold";
import type { IndexLag } from "@/lib/search-index/kinds";
import { containsAllTerms, parseTerms } from "@/lib/search-index/matching";
import { tryReadAfterIndexCatchUp } from "@/lib/search-index/read";
import { countTasksGivenMemories, getTaskIdsGivenMemory } from "@/lib/search-index/recalls";
import { countUnreadArtifacts } from "@/lib/search-index/unread";
import { readById } from "./by-id";
import { LIST_TEXT_LENGTH, ROWS_PER_PAGE } from "./exchanges";
import { createPeopleLookup } from "./people";
import { type MemoryPromptInclusion, memoryPromptInclusion, readSystemPrompt } from "./task/system-prompt";

const RECALLS_SHOWN = 50;
const MAX_PARENT_TASK_DEPTH = 20;

export interface TaskLink {
  id: string;
  at: number;
  request: string;
}

export interface DescribedMemory extends Memory {
  /**
   * The memory's status in Hermit, except that an active memory past its expiry time is `expired`. The model is not
   * sent those.
   */
  state: string;
  /** The user request that this memory came from: the last one before Hermit's internal task wrote the memory. */
  taughtBy: TaskLink | null;
  /** The person who asked for that task. */
  teacher: string | null;
  /**
   * For a standing memory (one meant for the system prompt): whether the service's latest start included it in the
   * prompt.
   */
  standing: MemoryPromptInclusion | null;
  /** How many tasks were given this memory. */
  recalled: number;
}

/**
 * How complete the index is. Counts of recalled memories come from the index, so they may be too low while it is
 * behind.
 */
interface IndexCoverage {
  lag: IndexLag | null;
  gaps: string[];
}

const taskLinks = (ledger: Ledger, ids: string[]): TaskLink[] =>
  getTasksById(ledger, ids).map(({ id, createdAt, goal }) => ({
    id,
    at: createdAt,
    request: oneLine(withoutMarkup(goal), LIST_TEXT_LENGTH),
  }));

const effectiveMemoryStatus = ({ status, expiresAt }: Memory, now: number): string =>
  status === "active" && expiresAt !== null && expiresAt <= now ? "expired" : status;

/** Finds the user request behind a memory, by following parents up from the internal task that wrote it. */
export function findOriginatingRequest(ledger: Ledger, writer: string): string {
  let id: string | null = writer;
  for (let steps = 0; id !== null && steps <= MAX_PARENT_TASK_DEPTH; steps++) {
    if (isUserRequestedTask(ledger, id)) return id;
    id = getParentTaskId(ledger, id);
  }
  return writer;
}

function describeMemories(
  ledger: Ledger,
  memories: Memory[],
  now: number,
  counts?: Map<string, number>,
): DescribedMemory[] {
  const prompt = memories.some(({ isStanding }) => isStanding)
    ? readSystemPrompt(ledger, listAdapters(ledger.home), { row: Infinity, at: now })
    : null;
  const teachers = memories.map(
    ({ taskId }) => taskLinks(ledger, taskId ? [findOriginatingRequest(ledger, taskId)] : [])[0],
  );
  const askers = createPeopleLookup(ledger.home).askers(
    ledger,
    teachers.flatMap((task) => task?.id ?? []),
  );
  return memories.map((memory, n) => {
    const [state, standing] = [effectiveMemoryStatus(memory, now), memoryPromptInclusion(memory, prompt)];
    return {
      ...memory,
      state,
      taughtBy: teachers[n] ?? null,
      teacher: askers.get(teachers[n]?.id ?? "") ?? null,
      // A withdrawn memory stays in the system prompt until the service next starts.
      standing: state === "active" || standing === "given" ? standing : null,
      recalled: counts?.get(memory.id) ?? 0,
    };
  });
}

function readIndexWithCoverage<T>(
  { home, t }: ServiceScope,
  read: (index: Index) => T,
): IndexCoverage & { value: T | undefined } {
  const { value, lag, gaps } = tryReadAfterIndexCatchUp(home, t, () =>
    withIndex(home, (index) => ({ read: read(index), unread: countUnreadArtifacts(index, "context") })),
  );
  const unread = value?.unread ? [t("memory.gap.packs", { count: value.unread })] : [];
  return { value: value?.read, lag, gaps: [...gaps, ...unread] };
}

const readMemories = (home: Home): Memory[] | null => readLedgerOrThrow(home, (ledger) => getMemories(ledger), []);

export interface MemoryFilter {
  /** Search text. A memory matches only if it contains every word. */
  text?: string;
  state?: string;
  /** The id of the last memory on the page before. */
  before?: string;
}

export interface MemoryList extends Page<DescribedMemory, string>, IndexCoverage {
  /** False for a ledger older than schema 4, which keeps memories only in `memory/memories.md`. */
  kept: boolean;
  total: number;
  states: string[];
}

export function listMemories(scope: ServiceScope, { text = "", state, before }: MemoryFilter): MemoryList {
  const { home, now, t } = scope;
  const terms = parseTerms(text);
  const all = readMemories(home);
  const matching = (all ?? []).filter(
    (memory) =>
      effectiveMemoryStatus(memory, now) === (state ?? effectiveMemoryStatus(memory, now)) &&
      containsAllTerms(foldForSearch(`${memory.text} ${memory.category ?? ""} ${memory.id}`), terms),
  );
  const start = matching.findIndex(({ id }) => id === before) + 1;
  const { rows, next } = toPage(matching.slice(start, start + ROWS_PER_PAGE + 1), ROWS_PER_PAGE, ({ id }) => id);
  const {
    value: counts,
    lag,
    gaps,
  } = readIndexWithCoverage(scope, (index) =>
    countTasksGivenMemories(
      index,
      rows.map(({ id }) => id),
    ),
  );
  return {
    rows: readLedgerOrThrow(home, (ledger) => describeMemories(ledger, rows, now, counts), []),
    ...{ next, lag, kept: all !== null, total: matching.length },
    states: uniq((all ?? []).map((memory) => effectiveMemoryStatus(memory, now))).sort(),
    gaps: all?.length === MAX_MEMORIES_READ ? [...gaps, t("memory.gap.many", { count: MAX_MEMORIES_READ })] : gaps,
  };
}

export interface MemoryPage extends DescribedMemory, IndexCoverage {
  /** The newest tasks in which this memory was sent to the model. */
  recalledBy: TaskLink[];
}

export function readMemory(scope: ServiceScope, typedId: string): MemoryPage {
  const memory = readById(scope.home, typedId, getMemory);
  const { value, ...coverage } = readIndexWithCoverage(scope, (index) => ({
    counts: countTasksGivenMemories(index, [memory.id]),
    taskIds: getTaskIdsGivenMemory(index, memory.id, RECALLS_SHOWN),
  }));
  return readById(scope.home, memory.id, (ledger) => ({
    ...(describeMemories(ledger, [memory], scope.now, value?.counts)[0] as DescribedMemory),
    ...coverage,
    recalledBy: taskLinks(ledger, value?.taskIds ?? []),
  }));
}
