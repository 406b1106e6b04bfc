// Queries for the ledger's rows in a period of time.
import { and, desc, gte, lt, sql } from "drizzle-orm";
import type { Ledger } from "./open";
import type { ApprovalRow } from "./records";
import { approvals, tasks } from "./tables";

/** Newest first. */
export function getApprovalsBetween({ db }: Ledger, from: number, end: number, limit: number): ApprovalRow[] {
  const where = and(gte(approvals.requestedAt, from), lt(approvals.requestedAt, end));
  return db.select().from(approvals).where(where).orderBy(desc(approvals.requestedAt)).limit(limit).all();
}

/** The first row of a task that began at or after `from`. The `+` makes SQLite scan the index on (conversation, time). */
export const getFirstTaskRowSince = ({ db }: Ledger, from: number): number =>
  db
    .select({ row: sql<number | null>`min(+${tasks.row})` })
    .from(tasks)
    .where(gte(tasks.createdAt, from))
    .get()?.row ?? Infinity;
