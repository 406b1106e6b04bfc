// Brings the timeline's task outcomes up to date. The search index derives outcomes from ledger events alone, so they
// are corrected here using Hermit's logs and its records of whether each answer was delivered.
import { deliveryOutcome, type JudgedTask, type Outcome } from "@/lib/diagnosis/outcomes/request";
import { adapterForConversation } from "@/lib/hermit/adapters";
import { judgeDelivery } from "@/lib/hermit/delivery";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getTaskIdsApprovedAtCommandLine, getTasksById } from "@/lib/hermit/ledger/tasks";
import { getAllDeliveryRecords } from "@/lib/hermit/ledger/topics";
import { readSendRefusalsByTask } from "@/lib/hermit/refusals";
import { isLoggedNearTaskEnd } from "@/lib/hermit/turn-limit";
import type { Index } from "@/lib/search-index/file";
import {
  getTaskIdsAnsweringMessages,
  type TimelineRowSeries,
  UNFINISHED_STATES,
} from "@/lib/search-index/timeline-rows";
import type { OutcomeJudge } from "../outcomes";

/**
 * Tasks whose outcome in the search index may be out of date are read again from the ledger. This limits how many are
 * read from each group, such as the unfinished tasks. The newest are chosen.
 */
const MAX_TASKS_REREAD = 500;

export interface CurrentTaskOutcomes {
  /** The tasks that were read again from the ledger because their indexed outcome may be out of date, by task id. */
  tasks: Map<string, JudgedTask>;
  of(taskId: string, indexed: string, answeredAt: number): Outcome;
}

/**
 * Lists the ids of tasks whose outcome in the search index may be out of date: unfinished tasks, and tasks for which
 * the logs may show a failure that the ledger does not.
 */
function listTaskIdsWithStaleOutcome(
  ledger: Ledger,
  index: Index,
  series: TimelineRowSeries[],
  { context }: OutcomeJudge,
): string[] {
  const { logMarks, turnLimits, webhookPosts } = context;
  const refused = [...logMarks]
    .filter(([, marks]) => marks.some(({ kind }) => kind === "send-failed"))
    .map(([id]) => id);
  const hasFailedPost = webhookPosts.some(({ kind }) => kind === "push-failed");
  const indexed = series.flatMap(({ lane, state, channel, taskIds, times, lengths }) => {
    if (lane !== "task") return [];
    if (UNFINISHED_STATES.includes(state) || state === "empty" || (hasFailedPost && channel === "webhook"))
      return taskIds.slice(-MAX_TASKS_REREAD);
    // The index stores times in whole milliseconds, so add 1 ms to be sure to reach the task's real end.
    const fits = (at: number, n: number): boolean =>
      turnLimits.some((line) => isLoggedNearTaskEnd(line, at, at + (lengths[n] ?? 0) + 1));
    return turnLimits.length === 0 ? [] : taskIds.filter((_, n) => fits(times[n] ?? 0, n)).slice(-MAX_TASKS_REREAD);
  });
  const inChats = readSendRefusalsByTask(ledger, refused.filter(adapterForConversation), logMarks);
  return [...indexed, ...inChats.keys(), ...getTaskIdsAnsweringMessages(index, refused.slice(-MAX_TASKS_REREAD))];
}

export function readCurrentOutcomes(
  ledger: Ledger,
  index: Index,
  series: TimelineRowSeries[],
  judge: OutcomeJudge,
): CurrentTaskOutcomes {
  const { generation } = ledger;
  const read = judge.tasks(ledger, getTasksById(ledger, listTaskIdsWithStaleOutcome(ledger, index, series, judge)));
  const tasks = new Map(read.map((task) => [task.taskId, task]));
  const topics = getAllDeliveryRecords(ledger);
  const onCards = [...topics].flatMap(([id, { answerSent, cardPosted }]) => (!answerSent && cardPosted ? id : []));
  const elsewhere = getTaskIdsApprovedAtCommandLine(ledger, onCards);
  return {
    tasks,
    of(taskId, indexed, answeredAt) {
      const topic = indexed === "unconfirmed" && topics.get(taskId);
      if (!topic || tasks.has(taskId)) return tasks.get(taskId)?.outcome ?? (indexed as Outcome);
      const [approvedElsewhere, age] = [elsewhere.has(taskId), judge.context.now - answeredAt];
      return deliveryOutcome(
        judgeDelivery({ topic, marks: [], inChat: true, approvedElsewhere, age, generation }).basis,
      );
    },
  };
}
