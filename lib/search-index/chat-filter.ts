// The index does not store each row's chat, so a filter by chat is turned into task ids from the ledger.
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getTaskIds } from "@/lib/hermit/ledger/tasks";
import { JOB_CONVERSATION_PREFIX } from "@/lib/hermit/schedules/job";
import { getJobs } from "@/lib/hermit/schedules/jobs";

/** Returns the ids of the tasks requested in a chat, and of the runs of jobs that post to that chat. */
export function getTaskIdsInChat(ledger: Ledger, chat: string): string[] {
  const jobs = getJobs(ledger).jobs.filter(({ chatId }) => chatId === chat);
  return [chat, ...jobs.map(({ id }) => JOB_CONVERSATION_PREFIX + id)].flatMap((id) =>
    getTaskIds(ledger, { chat: id }),
  );
}
