// The index's tables. They can be rebuilt, so a change of shape needs no migration.

import { index, integer, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Action } from "@/lib/actions/action";
import type { CallEvidenceIds } from "@/lib/actions/assemble";
import type { AuditedCall } from "@/lib/actions/audited";
import type { FileTarget } from "@/lib/actions/shell/judge";
import type { SecretExposure } from "@/lib/base/exposures";
import type { AppendOnlyTable, RowBookmark } from "@/lib/hermit/ledger/changes";
import { DOCUMENT_KINDS, TIMELINE_LANES_FROM_LEDGER } from "./kinds";

/** Records which ledger the index was built from, and the last row indexed in each of that ledger's tables. */
export interface IndexPosition extends Record<AppendOnlyTable, RowBookmark> {
  ledger: string;
  /**
   * The version of the ledger's files when they were last indexed. It reveals changes in old ledgers, where Hermit can
   * save an answer without adding an event.
   */
  version: string | null;
}

export const progress = sqliteTable("progress", {
  position: text("position", { mode: "json" }).$type<IndexPosition>().notNull(),
});

export const artifactSpans = sqliteTable("artifact_spans", {
  taskId: text("task_id").primaryKey(),
  first: integer("first").notNull(),
  last: integer("last").notNull(),
});

/**
 * Holds the earliest and latest time in each block of consecutive ledger events. Events can then be found by time even
 * if the clock jumped and left their times out of order.
 */
export const eventTimes = sqliteTable("event_times", {
  first: integer("first").primaryKey(),
  last: integer("last").notNull(),
  earliest: real("earliest").notNull(),
  latest: real("latest").notNull(),
});

/** Every id that an event refers to, with the link to its page. */
export const subjects = sqliteTable("subjects", {
  id: text("id").primaryKey(),
  type: text("type").notNull(),
  taskId: text("task_id"),
  at: real("at"),
  href: text("href").notNull(),
});

/**
 * Holds a resume point for each long task: the event from which the next indexing read can start. The task's title is
 * saved too, because it comes from the first event, which a resumed read skips.
 */
export const bookmarks = sqliteTable("bookmarks", {
  owner: text("owner").primaryKey(),
  seq: integer("seq").notNull(),
  at: real("at").notNull(),
  title: text("title"),
});

/**
 * The columns that tie an index row to its owner: a task, or a message that has no task. Reindexing replaces an owner's
 * rows together, and their keys stay the same.
 */
const ownershipColumns = () => ({
  owner: text("owner").notNull(),
  /**
   * True if the row comes from before its task's resume point (see `bookmarks`). Such a row is kept when indexing
   * resumes from that point, and the task's other rows are replaced.
   */
  settled: integer("settled", { mode: "boolean" }).notNull(),
});

const ownedRowColumns = () => ({
  ...ownershipColumns(),
  key: text("key").notNull(),
  at: integer("at").notNull(),
  taskId: text("task_id"),
});

export const documents = sqliteTable(
  "documents",
  {
    id: integer("id").primaryKey(),
    ...ownedRowColumns(),
    kind: text("kind", { enum: DOCUMENT_KINDS }).notNull(),
    href: text("href").notNull(),
    /** Why the text is incomplete: `cut` if it was too long, or `lost` if Hermit did not store it. Null if complete. */
    lack: text("lack", { enum: ["cut", "lost"] }),
    /** If the document is an answer, the sequence number of the ledger event that contains it. */
    seq: integer("seq"),
    folded: text("folded").notNull(),
    text: text("text").notNull(),
  },
  (table) => [
    index("documents_by_owner").on(table.owner, table.settled),
    index("documents_by_time").on(table.at, table.key),
    index("documents_by_lack").on(table.lack),
  ],
);

/** One summary row for each message, task, answer, approval and tool call that the timeline shows. */
export const timelineRows = sqliteTable(
  "timeline_rows",
  {
    ...ownedRowColumns(),
    lane: text("lane", { enum: TIMELINE_LANES_FROM_LEDGER }).notNull(),
    state: text("state").notNull(),
    /** The duration in milliseconds: how long a task or call ran, an approval waited, or an answer took to produce. */
    length: integer("length"),
    /** The channel through which the task was requested, such as a chat platform. Set only on task rows. */
    channel: text("channel"),
    /** Set only on the rows of tasks and messages. */
    conversationId: text("conversation_id"),
    /** For an answer: the chat platform's id of the message that was answered. */
    messageId: text("message_id"),
    href: text("href").notNull(),
    text: text("text").notNull(),
  },
  (table) => [
    index("timeline_by_owner").on(table.owner, table.settled),
    index("timeline_by_time").on(table.at, table.key),
    index("timeline_by_message").on(table.messageId),
    index("timeline_by_lane").on(table.lane, table.state, table.channel, table.at, table.length, table.owner),
  ],
);

export const actions = sqliteTable(
  "actions",
  {
    ...ownedRowColumns(),
    tool: text("tool").notNull(),
    outcome: text("outcome").notNull(),
    approval: text("approval").notNull(),
    /** The call's effects, separated by spaces. */
    effects: text("effects").notNull(),
    action: text("action", { mode: "json" }).$type<Action>().notNull(),
    sources: text("sources", { mode: "json" }).$type<CallEvidenceIds>().notNull(),
  },
  (table) => [
    index("actions_by_owner").on(table.owner, table.settled),
    index("actions_by_time").on(table.at, table.key, table.tool, table.outcome, table.approval, table.effects),
    index("actions_by_tool").on(table.tool),
  ],
);

/**
 * Holds the tool calls that the audit lists. `unasked` marks a call that made a change without approval. `unjudged`
 * marks a call for which the console could not work out every file that it may have changed.
 */
export const auditedCalls = sqliteTable(
  "audited_calls",
  {
    ...ownedRowColumns(),
    unasked: integer("unasked", { mode: "boolean" }).notNull(),
    unjudged: integer("unjudged", { mode: "boolean" }).notNull(),
    /** The call's effects, separated by spaces. */
    effects: text("effects").notNull(),
    call: text("call", { mode: "json" }).$type<AuditedCall>().notNull(),
  },
  (table) => [
    index("audited_by_owner").on(table.owner, table.settled),
    index("audited_by_time").on(table.at, table.key, table.unasked, table.unjudged, table.effects),
  ],
);

/** Each file that a call changed, or asked to change. */
export const fileChanges = sqliteTable(
  "file_changes",
  {
    ...ownedRowColumns(),
    path: text("path").notNull(),
    effect: text("effect").$type<FileTarget["effect"]>().notNull(),
    /** True if the tool call ran or may have run. False if it was requested but never ran. */
    started: integer("started", { mode: "boolean" }).notNull(),
    call: text("call", { mode: "json" }).$type<AuditedCall>().notNull(),
  },
  (table) => [
    index("file_changes_by_owner").on(table.owner, table.settled),
    index("file_changes_by_path").on(table.path, table.at, table.started),
  ],
);

/**
 * Records where secrets, such as passwords and API keys, appeared. Each task has one row per secret, for the most
 * serious appearance.
 */
export const exposures = sqliteTable(
  "exposures",
  {
    ...ownershipColumns(),
    secretId: text("secret_id").notNull(),
    at: integer("at").notNull(),
    gravity: integer("gravity").notNull(),
    exposure: text("exposure", { mode: "json" }).$type<SecretExposure>().notNull(),
  },
  (table) => [
    index("exposures_by_owner").on(table.owner, table.settled),
    index("exposures_by_secret").on(table.secretId, table.at, table.gravity),
  ],
);

/** Records which of the bot's memories Hermit included in the model's context for each task. */
export const recalls = sqliteTable(
  "recalls",
  { ...ownershipColumns(), memoryId: text("memory_id").notNull(), at: integer("at").notNull() },
  (table) => [
    index("recalls_by_owner").on(table.owner, table.settled),
    index("recalls_by_memory").on(table.memoryId, table.at),
  ],
);

/** The artifacts that were missing or damaged when indexed. The index is rebuilt once one of them becomes readable. */
export const unread = sqliteTable(
  "unread",
  {
    ...ownershipColumns(),
    artifactId: text("artifact_id").notNull(),
    kind: text("kind", { enum: ["call", "context", "plan"] }).notNull(),
  },
  (table) => [index("unread_by_owner").on(table.owner, table.settled)],
);
