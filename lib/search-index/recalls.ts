import { count, desc, eq, inArray } from "drizzle-orm";
import type { Index } from "./file";
import { recalls } from "./tables";

/** For each of the bot's memories in `memoryIds`, counts the tasks in which Hermit gave that memory to the model. */
export function countTasksPerRecalledMemory(index: Index, memoryIds: string[]): Map<string, number> {
  const { memoryId } = recalls;
  const rows = index
    .select({ memoryId, tasks: count() })
    .from(recalls)
    .where(inArray(memoryId, memoryIds))
    .groupBy(memoryId)
    .all();
  return new Map(rows.map((row) => [row.memoryId, row.tasks]));
}

/** Returns the ids of the newest tasks in which Hermit gave this memory to the model. */
export function getTaskIdsThatRecalledMemory(index: Index, memoryId: string, limit: number): string[] {
  const rows = index
    .select()
    .from(recalls)
    .where(eq(recalls.memoryId, memoryId))
    .orderBy(desc(recalls.at))
    .limit(limit)
    .all();
  return rows.map(({ owner }) => owner);
}
