import { sql } from "drizzle-orm";
import type { Ledger } from "./open";
import { conversations } from "./tables";

/** The metadata of each conversation in which the adapter notes what it has sent. */
export const getTopicMetadata = ({ db }: Ledger): (string | null)[] =>
  db
    .select({ metadata: conversations.metadata })
    .from(conversations)
    .where(sql`instr(${conversations.metadata}, '"feishu_task_topics"')`)
    .all()
    .map(({ metadata }) => metadata);
