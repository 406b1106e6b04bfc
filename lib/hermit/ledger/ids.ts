// Finds rows by an id that a person pasted.
import { and, eq, gte, lt } from "drizzle-orm";
import type { Ledger } from "./open";
import { approvals, artifacts, events, receipts, tasks } from "./tables";

const TABLES_BY_ID_TYPE = {
  task: { table: tasks, id: tasks.id, taskId: tasks.id, at: tasks.createdAt },
  event: { table: events, id: events.id, taskId: events.taskId, at: events.at },
  receipt: { table: receipts, id: receipts.id, taskId: receipts.taskId, at: receipts.at },
  artifact: { table: artifacts, id: artifacts.id, taskId: artifacts.taskId, at: artifacts.at },
  approval: { table: approvals, id: approvals.id, taskId: approvals.taskId, at: approvals.requestedAt },
};

export interface IdLookupMatch {
  type: keyof typeof TABLES_BY_ID_TYPE;
  id: string;
  taskId: string | null;
  at: number;
}

/**
 * Finds the tasks, events, receipts, artifacts and approvals whose id begins with `start`. The type prefix is optional,
 * so `ab12` finds `task_ab12…`. The search uses each table's primary key.
 */
export function findMatchesByIdPrefix({ db }: Ledger, start: string, limit: number): IdLookupMatch[] {
  return (Object.keys(TABLES_BY_ID_TYPE) as IdLookupMatch["type"][]).flatMap((type) => {
    const { table, ...columns } = TABLES_BY_ID_TYPE[type];
    const from = start.includes("_") ? start : `${type}_${start}`;
    const where = and(gte(columns.id, from), lt(columns.id, `${from}\u{10ffff}`));
    const rows = db.select(columns).from(table).where(where).limit(limit).all();
    return rows.map((row) => ({ ...row, type }));
  });
}

/** The artifacts with this content hash. This scans the whole table. */
export function getArtifactsByHash({ db }: Ledger, hash: string, limit: number): IdLookupMatch[] {
  const { table, ...columns } = TABLES_BY_ID_TYPE.artifact;
  const rows = db.select(columns).from(table).where(eq(artifacts.hash, hash)).limit(limit).all();
  return rows.map((row) => ({ ...row, type: "artifact" }));
}
