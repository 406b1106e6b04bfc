// The results that jobs post to chats. A chat that gets nothing else has no conversation in the ledger.
import { groupBy } from "@/lib/base/collections";
import type { Ledger } from "../ledger/open";
import { getEntriesDuring } from "./history";
import type { Job, JobHistoryEntry } from "./job";

/** Each chat that a job posts to, with the runs whose results went there, oldest first. */
export function getPostsByChat(ledger: Ledger, jobs: Job[]): Map<string, JobHistoryEntry[]> {
  const chats = new Map(jobs.map(({ id, chatId }) => [id, chatId]));
  const target = ({ chatId, jobId }: JobHistoryEntry): string =>
    (ledger.generation.recordsJobDelivery ? chatId : chats.get(jobId)) ?? "";
  const posts = groupBy(getEntriesDuring(ledger, -Infinity, Infinity), target);
  for (const { chatId } of jobs) if (chatId && !posts.has(chatId)) posts.set(chatId, []);
  posts.delete("");
  return posts;
}
