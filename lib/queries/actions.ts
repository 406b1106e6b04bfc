// Lists, filters and exports the tool calls ("actions") of a whole home.

import { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { uniq } from "es-toolkit";
import type { Action } from "@/lib/actions/action";
import { readActions } from "@/lib/actions/assemble";
import type { Page } from "@/lib/base/collections";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { getTaskIds, getTasksById } from "@/lib/hermit/ledger/tasks";
import type { ServiceScope } from "@/lib/hermit/scope";
import { Failure } from "@/lib/i18n/failure";
import {
  type ActionFilter,
  countActions,
  excludesCallsThatNeverRan,
  getActionPage,
  getIndexedToolNames,
  recheckActionIntegrity,
} from "@/lib/search-index/actions";
import {
  generateToolCallCsvChunks,
  type NamedPerson,
  type RequesterAndApproverReader,
} from "@/lib/search-index/actions-csv";
import { getTaskIdsInChat } from "@/lib/search-index/chat-filter";
import { type Index, withIndex } from "@/lib/search-index/file";
import { catchUpIndex } from "@/lib/search-index/keep";
import type { IndexLag } from "@/lib/search-index/kinds";
import { readAfterIndexCatchUp } from "@/lib/search-index/read";
import { readById } from "./by-id";
import { createChatAndPersonLabels } from "./chat-names";
import { createOutcomeJudge } from "./outcomes";
import { buildRequesterFilter, createPeopleLookup } from "./people";

const ACTIONS_PER_PAGE = 50;
/** An open read blocks Hermit's WAL checkpoints, so tasks are read in batches and the ledger is closed in between. */
const TASKS_PER_READ = 200;

/** Reads the tool calls of a whole home or of one task, oldest first. It reads the ledger, not the search index. */
export function readHomeActions(scope: ServiceScope, taskId?: string): Action[] {
  const { home } = scope;
  const judge = createOutcomeJudge(scope);
  const readJudgedCalls = (ledger: Ledger, id: string): Action[] =>
    readActions(ledger, id).map((action) => judge.call(ledger, action));
  if (taskId !== undefined) {
    return readById(home, taskId, (ledger, id) => getTasksById(ledger, [id])[0] && readJudgedCalls(ledger, id));
  }
  const ids = readLedgerOrThrow(home, getTaskIds, []);
  const batches: Action[][] = [];
  for (let from = 0; from < ids.length; from += TASKS_PER_READ) {
    const batch = ids.slice(from, from + TASKS_PER_READ);
    batches.push(readLedgerOrThrow(home, (ledger) => batch.flatMap((id) => readJudgedCalls(ledger, id)), []));
  }
  return batches.flat().sort((a, b) => a.at - b.at);
}

interface ActionList extends Page<Action, string> {
  total: number;
  /**
   * If the filter selects an effect, such as deleting files: how many calls have unknown effects, and so might match.
   */
  unjudged: number;
  /**
   * If the filter selects an effect, such as deleting files: how many calls would have had that effect, but never ran.
   */
  notRun: number;
  tools: string[];
  /** Maps the task id of each listed tool call to the id of that task's conversation. */
  conversations: Record<string, string>;
  lag: IndexLag | null;
}

export type CallFilter = Omit<ActionFilter, "taskIds"> & { chat?: string; person?: string };

function resolveChatAndPersonToTaskIds({ home }: ServiceScope, { chat, person, ...filter }: CallFilter): ActionFilter {
  if (!chat && !person) return filter;
  function findTasks(ledger: Ledger): string[] {
    if (!person) return getTaskIdsInChat(ledger, chat ?? "");
    return getTaskIds(ledger, { chat, ...buildRequesterFilter(ledger, person) });
  }
  return { ...filter, taskIds: readLedgerOrThrow(home, findTasks, []) };
}

/**
 * Returns a function that looks up, for each tool call in a batch, the person whose request led to the call, and the
 * person who granted or denied its latest approval.
 */
function createRequesterAndApproverLookup({ home, t }: ServiceScope): RequesterAndApproverReader {
  const [people, labels] = [createPeopleLookup(home), createChatAndPersonLabels(home, t)];
  const named = (id: string | undefined): NamedPerson => (id ? { id, name: labels.person(id) } : null);
  return (ledger, calls) => {
    const askers = people.askers(ledger, uniq(calls.map(({ taskId }) => taskId)));
    const approvers = people.approvers(
      ledger,
      calls.flatMap(({ approvalIds }) => approvalIds.slice(-1)),
    );
    return ({ taskId, approvalIds }) => ({
      asker: named(askers.get(taskId)),
      approver: named(approvers.get(approvalIds.at(-1) ?? "")),
    });
  };
}

/** Returns one page of the tool calls that match the filter, newest first, from the search index. */
export function listActions(
  scope: ServiceScope,
  asked: CallFilter,
  before?: string,
  limit = ACTIONS_PER_PAGE,
): ActionList {
  const { home } = scope;
  const filter = resolveChatAndPersonToTaskIds(scope, asked);
  const doubtful = filter.effect && filter.effect !== "unknown" && filter.effect !== "reads";
  const read = (index: Index) => ({
    ...getActionPage(index, filter, before, limit),
    total: countActions(index, filter),
    unjudged: doubtful ? countActions(index, { ...filter, effect: "unknown" }) : 0,
    notRun: excludesCallsThatNeverRan(filter) ? countActions(index, { ...filter, outcome: "not-run" }) : 0,
    tools: getIndexedToolNames(index),
  });
  const { value, lag } = readAfterIndexCatchUp(home, () => withIndex(home, read));
  const judge = createOutcomeJudge(scope);
  function readCurrent(ledger: Ledger): Pick<ActionList, "rows" | "conversations"> {
    const rows = value.rows.map((row) => judge.call(ledger, recheckActionIntegrity(ledger, row)));
    const tasks = getTasksById(ledger, uniq(rows.map(({ taskId }) => taskId)));
    return { rows, conversations: Object.fromEntries(tasks.map((task) => [task.id, task.conversationId])) };
  }
  return { ...value, ...readLedgerOrThrow(home, readCurrent, { rows: [], conversations: {} }), lag };
}

/** Streams the matching calls as CSV. It yields between chunks so that the server can handle other requests. */
export function exportActions(scope: ServiceScope, asked: CallFilter): Readable {
  const { home, t } = scope;
  // A CSV file has no way to show that rows are missing, so refuse to export while the index is behind.
  if (catchUpIndex(home)) throw new Failure("unreadable", "search.error.behind");
  const filter = resolveChatAndPersonToTaskIds(scope, asked);
  async function* pieces(): AsyncGenerator<string> {
    for (const piece of generateToolCallCsvChunks(home, filter, t, createRequesterAndApproverLookup(scope)))
      yield await setImmediate(piece);
  }
  return Readable.from(pieces(), { objectMode: false });
}
