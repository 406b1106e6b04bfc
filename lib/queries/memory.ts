// Reads the bot's long-term memories, with the request that each came from and the tasks whose prompts included it.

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
import { countTasksPerRecalledMemory, getTaskIdsThatRecalledMemory } from "@/lib/search-index/recalls";
import { countUnreadableArtifacts } from "@/lib/search-index/unread";
import { readById } from "./by-id";
import { MAX_TEXT_LENGTH_IN_LIST, ROWS_PER_PAGE } from "./exchanges";
import { createPeopleLookup } from "./people";
import { getMemorySystemPromptStatus, type MemorySystemPromptStatus, readSystemPrompt } from "./task/system-prompt";

const MAX_TASKS_LISTED_PER_MEMORY = 50;
const MAX_PARENT_TASK_DEPTH = 20;

export interface TaskLink {
  id: string;
  at: number;
  request: string;
}

export interface MemoryWithUsage extends Memory {
  /**
   * The memory's status as Hermit stores it, or `expired` if it is stored as active but its expiry time has passed.
   * Hermit does not send expired memories to the model.
   */
  state: string;
  /**
   * The user request that this memory came from. Hermit writes memories in an internal task, so this is the last user
   * request before that task.
   */
  taughtBy: TaskLink | null;
  /** The id of the user who sent the request in `taughtBy`. */
  teacher: string | null;
  /**
   * Whether the running service has this memory in its system prompt, and if not, why. Set only for standing memories,
   * which are those that Hermit loads into the system prompt at startup.
   */
  standing: MemorySystemPromptStatus | null;
  /** The number of tasks in which this memory was sent to the model. */
  recalled: number;
}

/**
 * Says how far the search index is behind the ledger (`lag`), and what it could not read (`gaps`). The number of tasks
 * that used each memory is counted in the index, so it may be too low in either case.
 */
interface IndexLagAndGaps {
  lag: IndexLag | null;
  gaps: string[];
}

const readTaskLinks = (ledger: Ledger, ids: string[]): TaskLink[] =>
  getTasksById(ledger, ids).map(({ id, createdAt, goal }) => ({
    id,
    at: createdAt,
    request: oneLine(withoutMarkup(goal), MAX_TEXT_LENGTH_IN_LIST),
  }));

const effectiveMemoryStatus = ({ status, expiresAt }: Memory, now: number): string =>
  status === "active" && expiresAt !== null && expiresAt <= now ? "expired" : status;

/**
 * Returns the id of the user request that led to a memory. `writer` is the id of the internal task that wrote the
 * memory; its parent tasks are followed until one was requested by a user. If none was, returns `writer`.
 */
export function findOriginatingRequest(ledger: Ledger, writer: string): string {
  let id: string | null = writer;
  for (let steps = 0; id !== null && steps <= MAX_PARENT_TASK_DEPTH; steps++) {
    if (isUserRequestedTask(ledger, id)) return id;
    id = getParentTaskId(ledger, id);
  }
  return writer;
}

function addUsageToMemories(
  ledger: Ledger,
  memories: Memory[],
  now: number,
  counts?: Map<string, number>,
): MemoryWithUsage[] {
  const prompt = memories.some(({ isStanding }) => isStanding)
    ? readSystemPrompt(ledger, listAdapters(ledger.home), { row: Infinity, at: now })
    : null;
  const teachers = memories.map(
    ({ taskId }) => readTaskLinks(ledger, taskId ? [findOriginatingRequest(ledger, taskId)] : [])[0],
  );
  const askers = createPeopleLookup(ledger.home).askers(
    ledger,
    teachers.flatMap((task) => task?.id ?? []),
  );
  return memories.map((memory, n) => {
    const [state, standing] = [effectiveMemoryStatus(memory, now), getMemorySystemPromptStatus(memory, prompt)];
    return {
      ...memory,
      state,
      taughtBy: teachers[n] ?? null,
      teacher: askers.get(teachers[n]?.id ?? "") ?? null,
      // A memory that is no longer active stays in the system prompt until the service restarts, so still report it as
      // included (`given`).
      standing: state === "active" || standing === "given" ? standing : null,
      recalled: counts?.get(memory.id) ?? 0,
    };
  });
}

function readIndexWithLagAndGaps<T>(
  { home, t }: ServiceScope,
  read: (index: Index) => T,
): IndexLagAndGaps & { value: T | undefined } {
  const { value, lag, gaps } = tryReadAfterIndexCatchUp(home, t, () =>
    withIndex(home, (index) => ({ read: read(index), unread: countUnreadableArtifacts(index, "context") })),
  );
  const unread = value?.unread ? [t("memory.gap.packs", { count: value.unread })] : [];
  return { value: value?.read, lag, gaps: [...gaps, ...unread] };
}

const readMemories = (home: Home): Memory[] | null => readLedgerOrThrow(home, (ledger) => getMemories(ledger), []);

export interface MemoryFilter {
  /** Search text. A memory matches only if it contains every word. */
  text?: string;
  state?: string;
  /** The cursor for paging: the id of the last memory on the previous page. */
  before?: string;
}

export interface MemoryList extends Page<MemoryWithUsage, string>, IndexLagAndGaps {
  /** Whether the ledger stores memories. False before schema 4, when Hermit wrote them only to `memory/memories.md`. */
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
  } = readIndexWithLagAndGaps(scope, (index) =>
    countTasksPerRecalledMemory(
      index,
      rows.map(({ id }) => id),
    ),
  );
  return {
    rows: readLedgerOrThrow(home, (ledger) => addUsageToMemories(ledger, rows, now, counts), []),
    ...{ next, lag, kept: all !== null, total: matching.length },
    states: uniq((all ?? []).map((memory) => effectiveMemoryStatus(memory, now))).sort(),
    gaps: all?.length === MAX_MEMORIES_READ ? [...gaps, t("memory.gap.many", { count: MAX_MEMORIES_READ })] : gaps,
  };
}

export interface MemoryPage extends MemoryWithUsage, IndexLagAndGaps {
  /** The newest tasks in which this memory was sent to the model. */
  recalledBy: TaskLink[];
}

export function readMemory(scope: ServiceScope, typedId: string): MemoryPage {
  const memory = readById(scope.home, typedId, getMemory);
  const { value, ...coverage } = readIndexWithLagAndGaps(scope, (index) => ({
    counts: countTasksPerRecalledMemory(index, [memory.id]),
    taskIds: getTaskIdsThatRecalledMemory(index, memory.id, MAX_TASKS_LISTED_PER_MEMORY),
  }));
  return readById(scope.home, memory.id, (ledger) => ({
    ...(addUsageToMemories(ledger, [memory], scope.now, value?.counts)[0] as MemoryWithUsage),
    ...coverage,
    recalledBy: readTaskLinks(ledger, value?.taskIds ?? []),
  }));
}
