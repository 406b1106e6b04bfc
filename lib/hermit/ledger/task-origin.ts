import { eq, sql } from "drizzle-orm";
import type { Fields } from "@/lib/base/json";
import { type Ledger, prepared } from "./open";
import { tasks } from "./tables";

const originOfTask = prepared((db) =>
  db
    .select({ goal: tasks.goal, conversation_id: tasks.conversationId })
    .from(tasks)
    .where(eq(tasks.id, sql.placeholder("id")))
    .prepare(),
);

/** A task's full request and its conversation, under the field names that the `task.created` event uses. */
export const getTaskOrigin = (ledger: Ledger, id: string): Fields | undefined => originOfTask(ledger).get({ id });
