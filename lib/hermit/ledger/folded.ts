// Groups related conversations under one id. Hermit creates a separate conversation for each member of a group chat,
// each run of a scheduled job and each call of a webhook. The console lists those together, under the group chat's id,
// `schedule-JOB` or `webhook-ROUTE`.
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
 * Builds an SQL condition that matches the conversation `folded` and all that are grouped under that id, such as those
 * of a group chat's members. The `between` clause is there so that SQLite can use an index.
 */
export const inConversationGroup = (id: SQLWrapper, folded: string): SQL =>
  sql`(${id} between ${folded} and ${`${folded};`} and (${id} = ${folded} or ${conversationGroupId(id)} = ${folded}))`;

/**
 * Builds an SQL condition that excludes the conversations of scheduled jobs, which can outnumber all others. It tests
 * the `schedule-` prefix with two comparisons so that SQLite can use an index.
 */
export const isNotJobRun = (id: SQLWrapper): SQL => sql`(${id} < 'schedule-' or ${id} >= 'schedule.')`;
