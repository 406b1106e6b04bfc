// Queries the search index for the lists on the audit page: unapproved tool calls, changed files and exposed secrets.
import { and, count, countDistinct, desc, eq, inArray, max, type SQL, sql } from "drizzle-orm";
import type { AuditedCall } from "@/lib/actions/audited";
import type { Effect } from "@/lib/actions/effects";
import type { SecretExposure } from "@/lib/base/exposures";
import { inTimeRange } from "@/lib/base/sqlite";
import type { Index } from "./file";
import { auditedCalls, exposures, fileChanges } from "./tables";
import { valuesSubquery } from "./write-step";

export interface Period {
  from?: number;
  to?: number;
}

/** Selects one page of a list: skip the first `skip` rows, and return at most `limit` rows. */
export interface PageSlice {
  skip: number;
  limit: number;
}

export const ALL_ROWS_SLICE: PageSlice = { skip: 0, limit: Number.MAX_SAFE_INTEGER };

export interface AuditedCallFilter extends Period {
  kind: "unasked" | "unjudged";
  effect?: Effect;
}

const auditedCallFilterSql = ({ kind, effect, ...period }: AuditedCallFilter): SQL | undefined =>
  and(
    eq(auditedCalls[kind], true),
    effect && sql`instr(${auditedCalls.effects}, ${effect})`,
    inTimeRange(auditedCalls.at, period),
  );

export const countAuditedCalls = (index: Index, choice: AuditedCallFilter): number =>
  index.select({ count: count() }).from(auditedCalls).where(auditedCallFilterSql(choice)).get()?.count ?? 0;

/** Returns a page of the audited calls that match, newest first. */
export const getAuditedCalls = (index: Index, choice: AuditedCallFilter, { skip, limit }: PageSlice): AuditedCall[] =>
  index
    .select({ call: auditedCalls.call })
    .from(auditedCalls)
    .where(auditedCallFilterSql(choice))
    .orderBy(desc(auditedCalls.at), desc(auditedCalls.key))
    .limit(limit)
    .offset(skip)
    .all()
    .map(({ call }) => call);

export type IndexedFileChange = Pick<typeof fileChanges.$inferSelect, "path" | "effect" | "call">;

const FILE_CHANGE_COLUMNS = { path: fileChanges.path, effect: fileChanges.effect, call: fileChanges.call };
const ROWID_COLUMN = sql<number>`rowid`;

const fileChangeFilterSql = ({ path, ...period }: Period & { path?: string }): SQL | undefined =>
  and(path === undefined ? undefined : eq(fileChanges.path, path), inTimeRange(fileChanges.at, period));

const executedFileChangesSql = (period: Period): SQL | undefined =>
  and(eq(fileChanges.started, true), fileChangeFilterSql(period));

export const countFileChanges = (index: Index, choice: Period & { path?: string }): number =>
  index.select({ count: count() }).from(fileChanges).where(fileChangeFilterSql(choice)).get()?.count ?? 0;

/** Returns a page of file changes, newest first, including changes that were requested but never ran. */
export const getFileChanges = (
  index: Index,
  choice: Period & { path?: string },
  slice: PageSlice,
): IndexedFileChange[] =>
  index
    .select(FILE_CHANGE_COLUMNS)
    .from(fileChanges)
    .where(fileChangeFilterSql(choice))
    .orderBy(desc(fileChanges.at), desc(ROWID_COLUMN))
    .limit(slice.limit)
    .offset(slice.skip)
    .all();

export const getChangedPaths = (index: Index): string[] =>
  index
    .selectDistinct({ path: fileChanges.path })
    .from(fileChanges)
    .all()
    .map(({ path }) => path);

export const countChangedFiles = (index: Index, period: Period): number =>
  index
    .select({ count: countDistinct(fileChanges.path) })
    .from(fileChanges)
    .where(executedFileChangesSql(period))
    .get()?.count ?? 0;

/**
 * Lists the files that tool calls changed in a period, most recently changed first. Each entry holds the file's latest
 * change and its total number of changes in the period.
 */
export function getChangedFiles(
  index: Index,
  period: Period,
  slice: PageSlice,
): (IndexedFileChange & { changes: number })[] {
  const { path, at } = fileChanges;
  const files = index
    .select({ path, changes: count() })
    .from(fileChanges)
    .where(executedFileChangesSql(period))
    .groupBy(path)
    .orderBy(desc(max(at)), path)
    .limit(slice.limit)
    .offset(slice.skip)
    .all();
  const last = index
    .select(FILE_CHANGE_COLUMNS)
    .from(fileChanges)
    .where(and(eq(path, sql.placeholder("path")), executedFileChangesSql(period)))
    .orderBy(desc(at), desc(ROWID_COLUMN))
    .prepare();
  return files.flatMap((file) => {
    const change = last.get(file);
    return change ? { ...change, changes: file.changes } : [];
  });
}

export interface SecretExposureSummary {
  secretId: string;
  /** The severity of the secret's worst exposure. */
  gravity: number;
  lastAt: number;
  /** How many tasks and messages contained the secret. */
  count: number;
}

export const getSecretExposureSummaries = (index: Index, period: Period): SecretExposureSummary[] =>
  index
    .select({
      secretId: exposures.secretId,
      gravity: max(exposures.gravity).mapWith(Number),
      lastAt: max(exposures.at).mapWith(Number),
      count: count(),
    })
    .from(exposures)
    .where(inTimeRange(exposures.at, period))
    .groupBy(exposures.secretId)
    .all();

/** Returns the exposures of secrets in a period, sorted by severity (worst first) and then newest first. */
export const getSecretExposures = (
  index: Index,
  period: Period & { secretIds?: string[] },
  limit = ALL_ROWS_SLICE.limit,
): SecretExposure[] =>
  index
    .select({ exposure: exposures.exposure })
    .from(exposures)
    .where(
      and(
        period.secretIds && inArray(exposures.secretId, valuesSubquery(period.secretIds)),
        inTimeRange(exposures.at, period),
      ),
    )
    .orderBy(desc(exposures.gravity), desc(exposures.at))
    .limit(limit)
    .all()
    .map(({ exposure }) => exposure);
