// Types and helpers for building the search index's rows. Each row belongs to one "owner": either a task, or a chat
// message that started no task.

import { isPresent } from "@/lib/base/collections";
import { type Excerpt, excerpt, oneLine } from "@/lib/base/text";
import { MAX_TASK_TEXT_LENGTH } from "@/lib/hermit/ledger/tasks";
import { foldForSearch, toSearchableText } from "./fold";
import type { DocumentKind, TimelineLaneFromLedger } from "./kinds";
import type {
  actions,
  auditedCalls,
  bookmarks,
  documents,
  exposures,
  fileChanges,
  recalls,
  subjects,
  timelineRows,
  unread,
} from "./tables";

const MAX_TIMELINE_TEXT_LENGTH = 200;

type OwnershipColumn = "owner" | "settled";
type SearchDocumentRow = Omit<typeof documents.$inferSelect, "id" | OwnershipColumn>;
type TimelineRow = Omit<typeof timelineRows.$inferSelect, OwnershipColumn>;

export interface IndexRowsByTable {
  documents: SearchDocumentRow[];
  timelineRows: TimelineRow[];
  actions: Omit<typeof actions.$inferSelect, OwnershipColumn>[];
  auditedCalls: Omit<typeof auditedCalls.$inferSelect, OwnershipColumn>[];
  fileChanges: Omit<typeof fileChanges.$inferSelect, OwnershipColumn>[];
  exposures: Omit<typeof exposures.$inferSelect, OwnershipColumn>[];
  recalls: Omit<typeof recalls.$inferSelect, OwnershipColumn>[];
  unread: Omit<typeof unread.$inferSelect, OwnershipColumn>[];
  /**
   * Overrides of the page to which a search for an id links. By default, most ids link to the first event that mentions
   * them, but an approval's id, for example, is better linked to its tool call.
   */
  subjects: (typeof subjects.$inferSelect)[];
}

export type TaskResumeBookmark = Omit<typeof bookmarks.$inferSelect, "owner">;

/** The index rows produced by reading one task, or one message that started no task. */
export interface TaskOrMessageIndexRows {
  /**
   * True if the task was read only from its saved resume point (its bookmark) rather than from its start. The rows
   * already stored for its earlier tool calls must then be kept.
   */
  resumed: boolean;
  /**
   * The rows for the part of the task before `bookmark`, the point from which the next read will resume. These rows are
   * final, whereas the rows in `open` are replaced when the task is read again.
   */
  settled: IndexRowsByTable;
  open: IndexRowsByTable;
  bookmark: TaskResumeBookmark | null;
}

export type PartialIndexRows = {
  [Table in keyof IndexRowsByTable]?: (IndexRowsByTable[Table][number] | null | false)[];
};

export const mergeIndexRows = (parts: PartialIndexRows[]): IndexRowsByTable => ({
  documents: parts.flatMap((part) => part.documents ?? []).filter(isPresent),
  timelineRows: parts.flatMap((part) => part.timelineRows ?? []).filter(isPresent),
  actions: parts.flatMap((part) => part.actions ?? []).filter(isPresent),
  auditedCalls: parts.flatMap((part) => part.auditedCalls ?? []).filter(isPresent),
  fileChanges: parts.flatMap((part) => part.fileChanges ?? []).filter(isPresent),
  exposures: parts.flatMap((part) => part.exposures ?? []).filter(isPresent),
  recalls: parts.flatMap((part) => part.recalls ?? []).filter(isPresent),
  unread: parts.flatMap((part) => part.unread ?? []).filter(isPresent),
  subjects: parts.flatMap((part) => part.subjects ?? []).filter(isPresent),
});

/** Identifies an item to index, such as a message or a tool call, and gives its time, its task and its page's URL. */
export interface EvidenceLocation {
  id: string;
  at: number;
  taskId: string | null;
  href: string;
  /** The sequence number of the ledger event that contains the item's text. */
  seq?: number | null;
}

export const buildKeyTimeAndTaskColumns = (
  { id, at, taskId }: EvidenceLocation,
  suffix: string,
): Pick<TimelineRow, "key" | "at" | "taskId"> => ({
  key: `${id} ${suffix}`,
  at: Math.floor(at),
  taskId,
});

export function buildSearchDocument(
  kind: DocumentKind,
  place: EvidenceLocation,
  content?: Excerpt | string | null,
): SearchDocumentRow | null {
  const kept = typeof content === "string" ? excerpt(content, MAX_TASK_TEXT_LENGTH) : content;
  if (!kept?.text.trim()) return null;
  const text = toSearchableText(kept.text);
  const { key, at, taskId } = buildKeyTimeAndTaskColumns(place, kind);
  return {
    key,
    at,
    taskId,
    kind,
    href: place.href,
    lack: kept.cut ? "cut" : null,
    seq: place.seq ?? null,
    text,
    folded: foldForSearch(text),
  };
}

/**
 * Builds an empty search document for an answer whose text Hermit did not store. Search counts these documents to tell
 * the user how many answers it could not search.
 */
export const buildMissingAnswerDocument = (place: EvidenceLocation): SearchDocumentRow => ({
  ...buildKeyTimeAndTaskColumns(place, "answer"),
  kind: "answer",
  href: place.href,
  lack: "lost",
  seq: null,
  text: "",
  folded: "",
});

export function buildTimelineRow(
  lane: TimelineLaneFromLedger,
  place: EvidenceLocation,
  state: string,
  text: string,
  end?: number | null,
): TimelineRow {
  const { key, at, taskId } = buildKeyTimeAndTaskColumns(place, lane);
  return {
    key,
    at,
    taskId,
    lane,
    state,
    length: isPresent(end) ? Math.max(0, Math.round(end - place.at)) : null,
    channel: null,
    conversationId: null,
    messageId: null,
    href: place.href,
    text: oneLine(toSearchableText(text.slice(0, MAX_TIMELINE_TEXT_LENGTH * 16)), MAX_TIMELINE_TEXT_LENGTH),
  };
}
