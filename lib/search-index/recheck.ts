// Checks search hits against the ledger, because a row or a file can be edited after indexing without any event.
import { and, inArray } from "drizzle-orm";
import { uniq } from "es-toolkit";
import type { CallEvidenceIds } from "@/lib/actions/assemble";
import { readCalls } from "@/lib/actions/calls";
import { checkArtifact } from "@/lib/actions/stored";
import { readCallWindow } from "@/lib/actions/window";
import { groupBy, isPresent } from "@/lib/base/collections";
import { asString, parseJsonObject } from "@/lib/base/json";
import { oneLine } from "@/lib/base/text";
import { buildExchangeLogContext, readExchanges } from "@/lib/hermit/exchanges";
import type { Home } from "@/lib/hermit/homes";
import { getIngressesById } from "@/lib/hermit/ledger/changes";
import { FULL_SEQ_RANGE, getEvent, getEventsBySeq, getTaskEvents } from "@/lib/hermit/ledger/events";
import { type Ledger, readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { getTasksById, type TaskRow } from "@/lib/hermit/ledger/tasks";
import { withoutMarkup } from "@/lib/hermit/markup";
import { isEventAltered } from "@/lib/integrity/chain";
import type { PartialIndexRows } from "./entries";
import { type Index, withIndex } from "./file";
import { toSearchableText } from "./fold";
import type { SearchResults } from "./hit";
import { findTitleIfDistinctFromRequest } from "./read-task-entries";
import { actions, documents } from "./tables";
import {
  buildPlanAndMemoryIndexRows,
  buildRequestAndAnswerIndexRows,
  buildTasklessMessageIndexRows,
  buildToolCallIndexRows,
} from "./task-entries";

/** How many documents are rechecked at a time. The number is small because each text may be long. */
const RECHECK_BATCH_SIZE = 100;
const MAX_REQUEST_PREVIEW_LENGTH = 200;
/**
 * How many tool calls to read around a search hit: all of the task's calls if it has at most `whole`, and otherwise
 * about `size`. This nearly always covers every event of the call that was hit.
 */
const TOOL_CALLS_TO_READ_AROUND_HIT = { whole: 8, size: 6 };

type IndexedDocument = Pick<typeof documents.$inferSelect, "id" | "key" | "kind" | "taskId" | "text" | "seq">;

/** The id of the task, call or message that a document was made from. */
const documentOriginId = ({ key }: { key: string }): string => key.split(" ")[0] ?? "";

const findDocumentsWithChangedText = (parts: PartialIndexRows[], indexed: IndexedDocument[]): IndexedDocument[] => {
  const texts = new Map(parts.flatMap((part) => part.documents ?? []).map((one) => [one ? one.key : "", one]));
  return indexed.filter(({ key, text }) => (texts.get(key) || null)?.text !== text);
};

/**
 * Filters out the indexed requests and answers whose text still equals the ledger's, leaving the documents that need a
 * closer check. Comparing text is far quicker than rebuilding a task's documents.
 */
function excludeUnchangedDocuments(ledger: Ledger, indexed: IndexedDocument[], tasks: TaskRow[]): IndexedDocument[] {
  const events = getEventsBySeq(ledger, indexed.map(({ seq }) => seq).filter(isPresent));
  return indexed.filter(({ kind, seq, taskId, text }) => {
    const task = tasks.find(({ id }) => id === taskId);
    const answer = asString(parseJsonObject(events.get(seq ?? -1)?.payload ?? null).result_text);
    const current = task && (kind === "message" ? withoutMarkup(task.goal) : answer);
    return !current || toSearchableText(current) !== text;
  });
}

function findChangedTaskDocuments(ledger: Ledger, all: IndexedDocument[], allTasks: TaskRow[]): IndexedDocument[] {
  const indexed = excludeUnchangedDocuments(ledger, all, allTasks);
  const byTask = groupBy(indexed, documentOriginId);
  const tasks = allTasks.filter(({ id }) => byTask.has(id));
  const exchanges = readExchanges(ledger, tasks, buildExchangeLogContext(Date.now()));
  const parts = tasks.flatMap(({ id, goal, askedFor }, n) => {
    const needsEvents = byTask.get(id)?.some(({ kind }) => kind === "title" || kind === "plan");
    const events = needsEvents ? getTaskEvents(ledger, id, FULL_SEQ_RANGE, "telling") : [];
    const exchange = exchanges[n];
    if (!exchange) return [];
    const asked = buildRequestAndAnswerIndexRows(exchange, {
      title: findTitleIfDistinctFromRequest(events, goal),
      askedFor,
    });
    return needsEvents ? [asked, buildPlanAndMemoryIndexRows(ledger, id, events)] : [asked];
  });
  // An old ledger with no schema version stores answers in a conversation transcript, of which only the newest part is
  // read. An answer that was not found there may still exist, so do not report it as changed.
  const outOfReach = ({ kind, taskId }: IndexedDocument): boolean =>
    kind === "answer" &&
    !ledger.generation.keepsAnswers &&
    exchanges.some((exchange) => exchange.taskId === taskId && exchange.answer?.text === null);
  return findDocumentsWithChangedText(parts, indexed).filter((one) => !outOfReach(one));
}

/**
 * Returns the tool-call documents whose indexed text no longer matches the ledger. For speed, it first reads only the
 * calls near each document, and reads the whole task only to confirm an apparent change.
 */
function findChangedCallDocuments(ledger: Ledger, taskId: string, indexed: IndexedDocument[]): IndexedDocument[] {
  const wanted = new Set(indexed.map(documentOriginId));
  const nearby = new Map<string, PartialIndexRows>();
  for (const id of wanted) {
    if (nearby.has(id)) continue;
    const { calls } = readCallWindow(
      ledger,
      taskId,
      getEvent(ledger, id)?.seq,
      TOOL_CALLS_TO_READ_AROUND_HIT,
      "telling",
    );
    for (const call of calls)
      if (wanted.has(call.id)) nearby.set(call.id, buildToolCallIndexRows(ledger, taskId, call));
  }
  const suspects = findDocumentsWithChangedText([...nearby.values()], indexed);
  if (suspects.length === 0) return [];
  const calls = readCalls(ledger, taskId, "telling").calls.filter(({ id }) => wanted.has(id));
  return findDocumentsWithChangedText(
    calls.map((call) => buildToolCallIndexRows(ledger, taskId, call)),
    suspects,
  );
}

/**
 * Whether the ledger events and files behind a tool call's command or output still match their hashes. If they do, the
 * indexed text is current, and the far slower step of rebuilding it can be skipped.
 */
function passesHashChecks(
  ledger: Ledger,
  { kind, taskId }: IndexedDocument,
  sources: CallEvidenceIds | undefined,
): boolean {
  if (!sources?.seqs.length || kind === "error" || !ledger.generation.chainsEvents) return false;
  return (
    !sources.seqs.some((seq) => isEventAltered(ledger, { seq, taskId })) &&
    sources.artifactIds.every((id) => checkArtifact(ledger, id) === "intact")
  );
}

function findChangedDocuments(
  ledger: Ledger,
  all: IndexedDocument[],
  sources: Map<string, CallEvidenceIds>,
  tasks: TaskRow[],
): IndexedDocument[] {
  const indexed = all.filter((one) => !passesHashChecks(ledger, one, sources.get(documentOriginId(one))));
  const untasked = indexed.filter(({ taskId }) => taskId === null);
  const ofTasks = indexed.filter((one) => one.taskId === documentOriginId(one));
  const ofCalls = indexed.filter((one) => one.taskId !== null && one.taskId !== documentOriginId(one));
  return [
    ...findDocumentsWithChangedText(
      getIngressesById(ledger, untasked.map(documentOriginId)).map(buildTasklessMessageIndexRows),
      untasked,
    ),
    ...findChangedTaskDocuments(ledger, ofTasks, tasks),
    ...[...groupBy(ofCalls, ({ taskId }) => taskId ?? "")].flatMap(([id, own]) =>
      findChangedCallDocuments(ledger, id, own),
    ),
  ];
}

/** Loads documents from the index by id, with a map from each call's id to the events and files behind that call. */
function getIndexedDocuments(
  index: Index,
  ids: number[],
): { indexed: IndexedDocument[]; sources: Map<string, CallEvidenceIds> } {
  const { id, key, kind, taskId, text, seq } = documents;
  const indexed = index.select({ id, key, kind, taskId, text, seq }).from(documents).where(inArray(id, ids)).all();
  const owners = indexed.flatMap((one) => one.taskId ?? []);
  const keys = indexed.map((one) => `${documentOriginId(one)} action`);
  const calls = index
    .select({ key: actions.key, sources: actions.sources })
    .from(actions)
    .where(and(inArray(actions.owner, owners), inArray(actions.key, keys)))
    .all();
  return { indexed, sources: new Map(calls.map((call) => [documentOriginId(call), call.sources])) };
}

/**
 * Finds which of these indexed documents have been edited or deleted in the home since indexing. It also returns the
 * current request text of each document's task.
 */
export function recheckDocuments(
  home: Home,
  ids: number[],
): { outdated: Set<number> } & Pick<SearchResults, "requests"> {
  const [outdated, requests] = [new Set<number>(), {} as SearchResults["requests"]];
  for (let start = 0; start < ids.length; start += RECHECK_BATCH_SIZE) {
    const { indexed, sources } = withIndex(home, (index) =>
      getIndexedDocuments(index, ids.slice(start, start + RECHECK_BATCH_SIZE)),
    );
    function readChanged(ledger: Ledger): IndexedDocument[] {
      const tasks = getTasksById(ledger, uniq(indexed.flatMap(({ taskId }) => taskId ?? [])));
      for (const { id, goal, conversationId } of tasks)
        requests[id] = { text: oneLine(withoutMarkup(goal), MAX_REQUEST_PREVIEW_LENGTH), chat: conversationId };
      return findChangedDocuments(ledger, indexed, sources, tasks);
    }
    for (const { id } of readLedgerOrThrow(home, readChanged, indexed)) outdated.add(id);
  }
  return { outdated, requests };
}
