// Builds the index rows of one owner, which is a task or a message that started no task.

import { present } from "@/lib/base/collections";
import { type Excerpt, excerpt, oneLine } from "@/lib/base/text";
import { TEXT_LIMIT } from "@/lib/hermit/ledger/tasks";
import { fold, searchable } from "./fold";
import type { DocumentKind, LedgerLane } from "./kinds";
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

const LINE = 200;

type Ownership = "owner" | "settled";
type Document = Omit<typeof documents.$inferSelect, "id" | Ownership>;
type TimelineRow = Omit<typeof timelineRows.$inferSelect, Ownership>;

export interface Entries {
  documents: Document[];
  timelineRows: TimelineRow[];
  actions: Omit<typeof actions.$inferSelect, Ownership>[];
  auditedCalls: Omit<typeof auditedCalls.$inferSelect, Ownership>[];
  fileChanges: Omit<typeof fileChanges.$inferSelect, Ownership>[];
  exposures: Omit<typeof exposures.$inferSelect, Ownership>[];
  recalls: Omit<typeof recalls.$inferSelect, Ownership>[];
  unread: Omit<typeof unread.$inferSelect, Ownership>[];
  /** Links for ids that have a more useful page than that of their first event. */
  subjects: (typeof subjects.$inferSelect)[];
}

export type Bookmark = Omit<typeof bookmarks.$inferSelect, "owner">;

/** The index rows produced by reading one task, or one message that started no task. */
export interface Reading {
  /** The read resumed from the task's bookmark, so the rows stored for earlier calls are still valid. */
  resumed: boolean;
  /** The rows for what precedes the new bookmark. They will not change, unlike those in `open`. */
  settled: Entries;
  open: Entries;
  bookmark: Bookmark | null;
}

export type Part = { [Table in keyof Entries]?: (Entries[Table][number] | null | false)[] };

export const mergeEntries = (parts: Part[]): Entries => ({
  documents: parts.flatMap((part) => part.documents ?? []).filter(present),
  timelineRows: parts.flatMap((part) => part.timelineRows ?? []).filter(present),
  actions: parts.flatMap((part) => part.actions ?? []).filter(present),
  auditedCalls: parts.flatMap((part) => part.auditedCalls ?? []).filter(present),
  fileChanges: parts.flatMap((part) => part.fileChanges ?? []).filter(present),
  exposures: parts.flatMap((part) => part.exposures ?? []).filter(present),
  recalls: parts.flatMap((part) => part.recalls ?? []).filter(present),
  unread: parts.flatMap((part) => part.unread ?? []).filter(present),
  subjects: parts.flatMap((part) => part.subjects ?? []).filter(present),
});

/** Where and when a piece of evidence is. */
export interface Place {
  id: string;
  at: number;
  taskId: string | null;
  href: string;
  /** The event that holds its text. */
  seq?: number | null;
}

export const identifyingColumns = (
  { id, at, taskId }: Place,
  suffix: string,
): Pick<TimelineRow, "key" | "at" | "taskId"> => ({
  key: `${id} ${suffix}`,
  at: Math.floor(at),
  taskId,
});

export function document(kind: DocumentKind, place: Place, content?: Excerpt | string | null): Document | null {
  const kept = typeof content === "string" ? excerpt(content, TEXT_LIMIT) : content;
  if (!kept?.text.trim()) return null;
  const text = searchable(kept.text);
  const { key, at, taskId } = identifyingColumns(place, kind);
  return {
    key,
    at,
    taskId,
    kind,
    href: place.href,
    lack: kept.cut ? "cut" : null,
    seq: place.seq ?? null,
    text,
    folded: fold(text),
  };
}

/** An empty document for an answer that Hermit did not keep, so that search can report what it could not cover. */
export const lostAnswer = (place: Place): Document => ({
  ...identifyingColumns(place, "answer"),
  kind: "answer",
  href: place.href,
  lack: "lost",
  seq: null,
  text: "",
  folded: "",
});

export function timelineRow(
  lane: LedgerLane,
  place: Place,
  state: string,
  text: string,
  end?: number | null,
): TimelineRow {
  const { key, at, taskId } = identifyingColumns(place, lane);
  return {
    key,
    at,
    taskId,
    lane,
    state,
    length: present(end) ? Math.max(0, Math.round(end - place.at)) : null,
    channel: null,
    conversationId: null,
    messageId: null,
    href: place.href,
    text: oneLine(searchable(text.slice(0, LINE * 16)), LINE),
  };
}
