// Reads topics: an adapter's records of what it sent for each task. They are kept in the conversation's metadata.
import { or, sql } from "drizzle-orm";
import { uniq } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { createCache } from "@/lib/base/cache";
import { asJsonObject, parseJsonObject } from "@/lib/base/json";
import { ADAPTERS } from "../adapters";
import type { TaskDeliveryRecord } from "../adapters/adapter";
import { getConversations } from "./conversations";
import { type Ledger, memoizePerLedger } from "./open";
import { conversations } from "./tables";
import type { TaskRow } from "./tasks";

/** Maps a task's id to the adapter's record of what it sent for that task. */
type DeliveryRecordsByTask = Map<string, TaskDeliveryRecord>;

function parseDeliveryRecords(metadata: string): DeliveryRecordsByTask {
  const parsed = parseJsonObject(metadata);
  return new Map(
    ADAPTERS.flatMap(({ topics }) => topics ?? []).flatMap(({ key, read }) =>
      Object.entries(asJsonObject(parsed[key])).map(([taskId, topic]) => [taskId, read(asJsonObject(topic))] as const),
    ),
  );
}

const MAX_CACHED_METADATA_CHARACTERS = 16_000_000;
const parsedDeliveryRecordsCache = new LRUCache<string, { metadata: string; topics: DeliveryRecordsByTask }>({
  max: 1000,
  maxSize: MAX_CACHED_METADATA_CHARACTERS,
  sizeCalculation: ({ metadata }) => metadata.length + 1,
});

/** Parses the delivery records in a conversation's metadata. The result is cached until the metadata's text changes. */
function conversationDeliveryRecords(
  { home }: Ledger,
  row: { id: string; metadata: string | null },
): DeliveryRecordsByTask {
  const [key, metadata] = [`${row.id} ${home.path}`, row.metadata ?? ""];
  const kept = parsedDeliveryRecordsCache.get(key);
  if (kept?.metadata === metadata) return kept.topics;
  const topics = parseDeliveryRecords(metadata);
  parsedDeliveryRecordsCache.set(key, { metadata, topics });
  return topics;
}

/** Caches each conversation's delivery records for the life of one ledger snapshot, during which they cannot change. */
const deliveryRecordCacheForSnapshot = memoizePerLedger(() => new Map<string, DeliveryRecordsByTask>());

/** Returns the adapter's record of what it sent for each of the given tasks. A task with no record is left out. */
export function getTaskDeliveryRecords(
  ledger: Ledger,
  tasks: Pick<TaskRow, "id" | "conversationId">[],
): DeliveryRecordsByTask {
  const chats = deliveryRecordCacheForSnapshot(ledger);
  const unread = uniq(tasks.map(({ conversationId }) => conversationId)).filter((id) => !chats.has(id));
  for (const row of getConversations(ledger, unread)) chats.set(row.id, conversationDeliveryRecords(ledger, row));
  return new Map(
    tasks.flatMap(({ id, conversationId }) => {
      const topic = chats.get(conversationId)?.get(id);
      return topic ? [[id, topic] as const] : [];
    }),
  );
}

function readAllDeliveryRecords(ledger: Ledger): DeliveryRecordsByTask {
  const rows = ledger.db
    .select({ id: conversations.id, metadata: conversations.metadata })
    .from(conversations)
    .where(or(...ADAPTERS.map(({ topics }) => topics && sql`instr(${conversations.metadata}, ${topics.key})`)))
    .all();
  return new Map(rows.flatMap((row) => [...conversationDeliveryRecords(ledger, row)]));
}

const allDeliveryRecordsCache = createCache<DeliveryRecordsByTask>();

/** Returns the adapters' records of what they sent, for all tasks. The result is cached until the ledger changes. */
export function getAllDeliveryRecords(ledger: Ledger): DeliveryRecordsByTask {
  const read = (): DeliveryRecordsByTask => readAllDeliveryRecords(ledger);
  return ledger.version === null ? read() : allDeliveryRecordsCache(ledger.home.path, ledger.version, read);
}
