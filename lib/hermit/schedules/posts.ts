// Lists the results that scheduled jobs posted to each chat. They are read from the scheduler's history, because a chat
// that only receives job results has no conversation in the ledger.
import { groupBy } from "@/lib/base/collections";
import type { Ledger } from "../ledger/open";
import { getJobHistoryInPeriod } from "./history";
import type { Job, JobHistoryEntry } from "./job";

/** Maps the id of each chat that a job posts to, to the job runs that were sent to that chat, oldest first. */
export function getPostsByChat(ledger: Ledger, jobs: Job[]): Map<string, JobHistoryEntry[]> {
  const chats = new Map(jobs.map(({ id, chatId }) => [id, chatId]));
  const target = ({ chatId, jobId }: JobHistoryEntry): string =>
    (ledger.generation.recordsJobDelivery ? chatId : chats.get(jobId)) ?? "";
  const posts = groupBy(getJobHistoryInPeriod(ledger, -Infinity, Infinity), target);
  for (const { chatId } of jobs) if (chatId && !posts.has(chatId)) posts.set(chatId, []);
  posts.delete("");
  return posts;
}
