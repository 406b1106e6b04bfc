import { eq, sql } from "drizzle-orm";
import type { JsonObject } from "@/lib/base/json";
import { type Ledger, memoizePerLedger } from "./open";
import { tasks } from "./tables";

const taskGoalAndConversationQuery = memoizePerLedger((db) =>
  db
    .select({ goal: tasks.goal, conversation_id: tasks.conversationId })
    .from(tasks)
    .where(eq(tasks.id, sql.placeholder("id")))
    .prepare(),
);

/** A task's full request and its conversation, under the field names that the `task.created` event uses. */
export const getTaskGoalAndConversation = (ledger: Ledger, id: string): JsonObject | undefined =>
  taskGoalAndConversationQuery(ledger).get({ id });
