// Hermit keeps a conversation for each member of a group, and for each run of a job or call of a webhook.
// Lists fold those into one: the group's id, `schedule-JOB` or `webhook-ROUTE`.
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { ADAPTERS } from "../adapters";

const RANDOM_SUFFIX_GLOB = `-${"[0-9a-f]".repeat(8)}`;

export function conversationGroupId(id: SQLWrapper): SQL<string> {
  const members = ADAPTERS.map(({ idPrefix }) => {
    const colon = sql`instr(substr(${id}, ${idPrefix.length + 1}), ':')`;
    return sql`when ${id} glob ${`${idPrefix}*:*`} then substr(${id}, 1, ${idPrefix.length - 1} + ${colon}) `;
  });
  return sql`case
    when ${id} glob ${`schedule${RANDOM_SUFFIX_GLOB}`} or ${id} glob ${`schedule-*${RANDOM_SUFFIX_GLOB}`}
      or ${id} glob ${`webhook-*${RANDOM_SUFFIX_GLOB}`} then substr(${id}, 1, length(${id}) - 9)
    ${sql.join(members)}
    else ${id} end`;
}

/**
 * An SQL condition for a conversation and those that `conversationGroupId` groups under it. The range lets SQLite use an index.
 */
export const inConversationGroup = (id: SQLWrapper, folded: string): SQL =>
  sql`(${id} between ${folded} and ${`${folded};`} and (${id} = ${folded} or ${conversationGroupId(id)} = ${folded}))`;

/**
 * An SQL condition that excludes job runs, which can outnumber all other conversations. Two ranges let SQLite use an
 * index.
 */
export const isNotJobRun = (id: SQLWrapper): SQL => sql`(${id} < 'schedule-' or ${id} >= 'schedule.')`;
