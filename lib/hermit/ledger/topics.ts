// Reads topics: an adapter's records of what it sent for each task. They are kept in the conversation's metadata.
import { or, sql } from "drizzle-orm";
import { uniq } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { createCache } from "@/lib/base/cache";
import { asJsonObject, parseJsonObject } from "@/lib/base/json";
import { ADAPTERS } from "../adapters";
import type { TaskChatTopic } from "../adapters/adapter";
import { getConversations } from "./conversations";
import { type Ledger, memoizePerLedger } from "./open";
import { conversations } from "./tables";
import type { TaskRow } from "./tasks";

/** Topics by task id. */
type Topics = Map<string, TaskChatTopic>;

function parseTopics(metadata: string): Topics {
  const parsedTopicsCache = parseJsonObject(metadata);
  return new Map(
    ADAPTERS.flatMap(({ topics }) => topics ?? []).flatMap(({ key, read }) =>
      Object.entries(asJsonObject(parsedTopicsCache[key])).map(
        ([taskId, topic]) => [taskId, read(asJsonObject(topic))] as const,
      ),
    ),
  );
}

const MAX_CACHED_CHARACTERS = 16_000_000;
const parsedTopicsCache = new LRUCache<string, { metadata: string; topics: Topics }>({
  max: 1000,
  maxSize: MAX_CACHED_CHARACTERS,
  sizeCalculation: ({ metadata }) => metadata.length + 1,
});

/** A row is parsed again only once its text has changed. */
function conversationTopics({ home }: Ledger, row: { id: string; metadata: string | null }): Topics {
  const [key, metadata] = [`${row.id} ${home.path}`, row.metadata ?? ""];
  const kept = parsedTopicsCache.get(key);
  if (kept?.metadata === metadata) return kept.topics;
  const topics = parseTopics(metadata);
  parsedTopicsCache.set(key, { metadata, topics });
  return topics;
}

/** Caches topics by conversation for one ledger snapshot, in which they cannot change. */
const topicsReadByLedger = memoizePerLedger(() => new Map<string, Topics>());

/** The topics of the given tasks. A task that has none is left out. */
export function getTopics(ledger: Ledger, tasks: Pick<TaskRow, "id" | "conversationId">[]): Topics {
  const chats = topicsReadByLedger(ledger);
  const unread = uniq(tasks.map(({ conversationId }) => conversationId)).filter((id) => !chats.has(id));
  for (const row of getConversations(ledger, unread)) chats.set(row.id, conversationTopics(ledger, row));
  return new Map(
    tasks.flatMap(({ id, conversationId }) => {
      const topic = chats.get(conversationId)?.get(id);
      return topic ? [[id, topic] as const] : [];
    }),
  );
}

function readAllTopics(ledger: Ledger): Topics {
  const rows = ledger.db
    .select({ id: conversations.id, metadata: conversations.metadata })
    .from(conversations)
    .where(or(...ADAPTERS.map(({ topics }) => topics && sql`instr(${conversations.metadata}, ${topics.key})`)))
    .all();
  return new Map(rows.flatMap((row) => [...conversationTopics(ledger, row)]));
}

const allTopicsCache = createCache<Topics>();

/** The topics of all tasks, cached until the ledger changes. */
export function getAllTopics(ledger: Ledger): Topics {
  const read = (): Topics => readAllTopics(ledger);
  return ledger.version === null ? read() : allTopicsCache(ledger.home.path, ledger.version, read);
}
