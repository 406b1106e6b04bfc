// Queries that help to identify who requested a task and who approved its tool calls.
import { and, eq, inArray, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Ledger } from "./open";
import { approvals, events, ingresses, tasks } from "./tables";
import { isUserRequestedSql } from "./tasks";

const columnInIds = (column: SQLWrapper, ids: string[]): SQL =>
  sql`${column} in (select value from json_each(${JSON.stringify(ids)}))`;

/** Of the given tasks, those that a person asked for, each with its conversation. */
export const getUserRequestedTasks = ({ db }: Ledger, ids: string[]): { id: string; conversationId: string }[] =>
  db
    .select({ id: tasks.id, conversationId: tasks.conversationId })
    .from(tasks)
    .where(and(columnInIds(tasks.id, ids), isUserRequestedSql))
    .all();

export const getApprovalTaskIds = ({ db }: Ledger, ids: string[]): string[] =>
  db
    .selectDistinct({ taskId: approvals.taskId })
    .from(approvals)
    .where(columnInIds(approvals.id, ids))
    .all()
    .map(({ taskId }) => taskId);

export interface ApprovalDecision {
  taskId: string;
  approvalId: string;
  action: "granted" | "denied";
}

/**
 * Returns every decision to grant or deny an approval in the given tasks, oldest first. An approval can appear more
 * than once, because Hermit lets a chat command decide it again.
 */
export const getApprovalDecisions = ({ db }: Ledger, taskIds: string[]): ApprovalDecision[] =>
  db
    .select({
      taskId: sql<string>`${events.taskId}`,
      approvalId: events.entityId,
      action: sql<ApprovalDecision["action"]>`substr(${events.type}, length('approval.') + 1)`,
    })
    .from(events)
    .where(
      and(columnInIds(events.taskId, taskIds), inArray(sql`+${events.type}`, ["approval.granted", "approval.denied"])),
    )
    .orderBy(events.seq)
    .all();

/**
 * Whether Hermit treated a chat message as a request for the model, rather than as a command such as `approve`. Only
 * requests get a row in `ingresses`.
 */
export const wasMessageTakenAsRequest = ({ db }: Ledger, conversationId: string, messageId: string): boolean =>
  db
    .select({ id: ingresses.id })
    .from(ingresses)
    .where(and(eq(ingresses.conversationId, conversationId), sql`instr(${ingresses.prompt}, ${messageId})`))
    .get() !== undefined;
