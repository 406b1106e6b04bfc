// Queries for the ledger's rows in a period of time.
import { and, desc, gte, lt, sql } from "drizzle-orm";
import type { Ledger } from "./open";
import type { ApprovalRow } from "./records";
import { approvals, tasks } from "./tables";

/** Returns the approvals requested at or after `from` and before `end`, newest first. */
export function getApprovalsBetween({ db }: Ledger, from: number, end: number, limit: number): ApprovalRow[] {
  const where = and(gte(approvals.requestedAt, from), lt(approvals.requestedAt, end));
  return db.select().from(approvals).where(where).orderBy(desc(approvals.requestedAt)).limit(limit).all();
}

/**
 * Returns the lowest row number among the tasks created at or after `from`, or Infinity if there are none. The unary
 * `+` makes SQLite scan its index on conversation and time, instead of the table in row order.
 */
export const getFirstTaskRowSince = ({ db }: Ledger, from: number): number =>
  db
    .select({ row: sql<number | null>`min(+${tasks.row})` })
    .from(tasks)
    .where(gte(tasks.createdAt, from))
    .get()?.row ?? Infinity;
