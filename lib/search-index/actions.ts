// Queries the search index for the tool calls of all of a home's tasks, newest first.

import { and, count, desc, eq, inArray, ne, type SQL, sql } from "drizzle-orm";
import type { Action, ApprovalState } from "@/lib/actions/action";
import type { Effect } from "@/lib/actions/effects";
import type { OUTCOME_FILTERS } from "@/lib/actions/outcome";
import { findArtifactDamage } from "@/lib/actions/stored";
import { isPresent, type Page, toPage } from "@/lib/base/collections";
import { inTimeRange } from "@/lib/base/sqlite";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { isEventAltered } from "@/lib/integrity/chain";
import { formatCursor, olderThanCursorSql, parseCursor } from "./cursor";
import type { Index } from "./file";
import { actions } from "./tables";
import { valuesSubquery } from "./write-step";

export interface ActionFilter {
  effect?: Effect;
  outcome?: (typeof OUTCOME_FILTERS)[number];
  approval?: ApprovalState;
  tool?: string;
  from?: number;
  to?: number;
  taskIds?: string[];
}

function hasEffectSql(effect: Effect): SQL {
  // The `reads` filter matches only read-only calls, not calls that read and also have another effect.
  return effect === "reads" ? eq(actions.effects, effect) : sql`instr(${actions.effects}, ${effect})`;
}

/**
 * Whether the filter leaves out tool calls that never ran. That is the case when it selects by effect (such as
 * `deletes`) and specifies neither an outcome nor an approval state.
 */
export const excludesCallsThatNeverRan = ({ effect, outcome, approval }: ActionFilter): boolean =>
  !!effect && !outcome && !approval;

const actionFilterSql = ({ effect, outcome, approval, tool, taskIds, ...range }: ActionFilter): SQL | undefined =>
  and(
    effect && hasEffectSql(effect),
    outcome && inArray(actions.outcome, outcome === "ran" ? ["succeeded", "failed", "rolled-back"] : [outcome]),
    taskIds && inArray(actions.owner, valuesSubquery(taskIds)),
    excludesCallsThatNeverRan({ effect, outcome, approval }) ? ne(actions.outcome, "not-run") : undefined,
    approval && eq(actions.approval, approval),
    tool ? sql`${actions.tool} = ${tool} collate nocase` : undefined,
    inTimeRange(actions.at, range),
  );

type IndexedAction = Pick<typeof actions.$inferSelect, "action" | "sources">;

export function getActionPage(
  index: Index,
  filter: ActionFilter,
  before: string | undefined,
  size: number,
): Page<IndexedAction, string> {
  const { at, key, action, sources } = actions;
  const fetched = index
    .select({ at, key, action, sources })
    .from(actions)
    .where(and(actionFilterSql(filter), olderThanCursorSql(actions, parseCursor(before))))
    .orderBy(desc(at), desc(key))
    .limit(size + 1)
    .all();
  return toPage(fetched, size, formatCursor);
}

/** Checks an indexed call's files and events for damage again, since they may have changed after indexing. */
export const recheckActionIntegrity = (ledger: Ledger, { action, sources }: IndexedAction): Action => ({
  ...action,
  damage: action.damage ?? sources.artifactIds.map((id) => findArtifactDamage(ledger, id)).find(isPresent) ?? null,
  eventAltered:
    action.eventAltered || sources.seqs.some((seq) => isEventAltered(ledger, { seq, taskId: action.taskId })),
});

export const countActions = (index: Index, filter: ActionFilter): number =>
  index.select({ count: count() }).from(actions).where(actionFilterSql(filter)).get()?.count ?? 0;

export const getIndexedToolNames = (index: Index): string[] =>
  index
    .selectDistinct({ tool: actions.tool })
    .from(actions)
    .orderBy(actions.tool)
    .all()
    .map(({ tool }) => tool);
