// The index's tables. They can be rebuilt, so a change of shape needs no migration.

import { index, integer, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Action } from "@/lib/actions/action";
import type { CallEvidenceIds } from "@/lib/actions/assemble";
import type { AuditedCall } from "@/lib/actions/audited";
import type { FileTarget } from "@/lib/actions/shell/judge";
import type { SecretExposure } from "@/lib/base/exposures";
import type { AppendOnlyTable, RowAnchor } from "@/lib/hermit/ledger/changes";
import { DOCUMENT_KINDS, LEDGER_LANES } from "./kinds";

/** How far the index has read, and in which ledger. */
export interface IndexPosition extends Record<AppendOnlyTable, RowAnchor> {
  ledger: string;
  /** For a ledger that changes without events: the version of its files that was read. */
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

/** The earliest and latest time in each block of events, so that events are found by time even if the clock jumped. */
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

/** For each long task, the event from which indexing can resume, and the title from its first event. */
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
  /** True if the row precedes its owner's bookmark, so that it is kept when indexing resumes from there. */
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
    /** Why not all of the text is here: it was too long, or Hermit did not keep it. */
    lack: text("lack", { enum: ["cut", "lost"] }),
    /** For an answer: the event that holds it. */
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
    lane: text("lane", { enum: LEDGER_LANES }).notNull(),
    state: text("state").notNull(),
    /** How long a task ran, an approval waited or an answer took. */
    length: integer("length"),
    /** The task's channel. Set only on task rows. */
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

/** The calls that made a change without approval, or that may have changed files they do not name. */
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
    /** The call ran, or may have. */
    started: integer("started", { mode: "boolean" }).notNull(),
    call: text("call", { mode: "json" }).$type<AuditedCall>().notNull(),
  },
  (table) => [
    index("file_changes_by_owner").on(table.owner, table.settled),
    index("file_changes_by_path").on(table.path, table.at, table.started),
  ],
);

/** The worst exposure of each secret in each task. */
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

/** Each memory that a task's context packs gave the model. */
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
