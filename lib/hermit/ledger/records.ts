// Queries for a task's step attempts, approvals, receipts and artifacts. Most of these tables have no index on the task
// id, so their rows are usually fetched by their own ids.
import { and, desc, eq, gt, gte, inArray, sql } from "drizzle-orm";
import { inTimeRange } from "@/lib/base/sqlite";
import { type Ledger, memoizePerLedger } from "./open";
import { approvals, artifacts, attempts, receipts } from "./tables";

export type StepAttemptRow = typeof attempts.$inferSelect;
export type ApprovalRow = typeof approvals.$inferSelect;
export type ReceiptRow = typeof receipts.$inferSelect;
export type ArtifactRow = typeof artifacts.$inferSelect;

const idParam = sql.placeholder("id");
const approvalByIdQuery = memoizePerLedger((db) =>
  db.select().from(approvals).where(eq(approvals.id, idParam)).prepare(),
);
const receiptByIdQuery = memoizePerLedger((db) => db.select().from(receipts).where(eq(receipts.id, idParam)).prepare());
const artifactByIdQuery = memoizePerLedger((db) =>
  db.select().from(artifacts).where(eq(artifacts.id, idParam)).prepare(),
);
const taskReceiptsQuery = memoizePerLedger((db) =>
  db.select().from(receipts).where(eq(receipts.taskId, idParam)).orderBy(receipts.at).prepare(),
);

export const getApproval = (ledger: Ledger, id: string): ApprovalRow | undefined =>
  approvalByIdQuery(ledger).get({ id });
export const getReceipt = (ledger: Ledger, id: string): ReceiptRow | undefined => receiptByIdQuery(ledger).get({ id });
export const getArtifact = (ledger: Ledger, id: string): ArtifactRow | undefined =>
  artifactByIdQuery(ledger).get({ id });
export const getTaskReceipts = (ledger: Ledger, id: string): ReceiptRow[] => taskReceiptsQuery(ledger).all({ id });

export const getReceiptIdsSince = ({ db }: Ledger, taskId: string, since: number): string[] =>
  db
    .select({ id: receipts.id })
    .from(receipts)
    .where(and(eq(receipts.taskId, taskId), gte(receipts.at, since)))
    .all()
    .map(({ id }) => id);

export const getStepAttemptsById = ({ db }: Ledger, ids: string[]): StepAttemptRow[] =>
  db.select().from(attempts).where(inArray(attempts.id, ids)).orderBy(attempts.number).all();

export const getPendingApprovals = ({ db }: Ledger, taskIds: string[]): ApprovalRow[] =>
  db
    .select()
    .from(approvals)
    .where(and(eq(approvals.status, "pending"), inArray(approvals.taskId, taskIds)))
    .orderBy(approvals.requestedAt)
    .all();

/** The approvals that were requested in a period, oldest first. */
export const getApprovalsDuring = ({ db }: Ledger, period: { from?: number; to?: number }) =>
  db
    .select({ id: approvals.id, taskId: approvals.taskId, at: approvals.requestedAt, status: approvals.status })
    .from(approvals)
    .where(inTimeRange(approvals.requestedAt, period))
    .orderBy(approvals.requestedAt)
    .all();

export const getNewestArtifact = ({ db }: Ledger): ArtifactRow | undefined =>
  db.select().from(artifacts).orderBy(desc(artifacts.row)).limit(1).get();

/**
 * The first and last row numbers of a task's artifacts, according to the search index. The index has read the table
 * only up to row `readUpTo`, so later rows may belong to the task too.
 */
export interface ArtifactRowRange {
  first: number;
  last: number;
  readUpTo: number;
}

/**
 * Returns a task's artifacts, oldest first. Pass `span` to limit the rows searched; otherwise the whole table is
 * scanned.
 */
export function getTaskArtifacts({ db }: Ledger, taskId: string, span?: ArtifactRowRange): ArtifactRow[] {
  const ranges = span
    ? [
        sql`${artifacts.row} between ${span.first} and ${Math.min(span.last, span.readUpTo)}`,
        gt(artifacts.row, span.readUpTo),
      ]
    : [undefined];
  return ranges.flatMap((range) =>
    db
      .select()
      .from(artifacts)
      .where(and(range, eq(artifacts.taskId, taskId)))
      .orderBy(artifacts.row)
      .all(),
  );
}
