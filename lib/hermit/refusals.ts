// Finds the task behind each reply that a chat platform refused to deliver. For Slack and Telegram the log line names
// only the chat, so the task is matched by time.
import { MINUTE, SECOND } from "@/lib/base/durations";
import { adapterForConversation } from "./adapters";
import type { Ledger } from "./ledger/open";
import { getTaskPage, type TaskRow } from "./ledger/tasks";
import type { LogMark } from "./logs/marks";

/**
 * `longest` is the longest delay between sending a chat message and the creation of its task. `skew` is how far the
 * platform's clock may differ from Hermit's.
 */
const MESSAGE_TO_TASK_DELAY = { longest: 10 * MINUTE, skew: SECOND };

function findTaskForRefusedReply(ledger: Ledger, chat: string, { id, before }: LogMark): TaskRow | undefined {
  const sentAt = id && adapterForConversation(chat)?.sentAt?.(id);
  const soonAfter = sentAt && {
    from: sentAt - MESSAGE_TO_TASK_DELAY.skew,
    to: Math.min(before, sentAt + MESSAGE_TO_TASK_DELAY.longest),
  };
  const first = soonAfter ? getTaskPage(ledger, { chat, askedFor: true, ...soonAfter }, 50).rows.at(-1) : undefined;
  return first ?? getTaskPage(ledger, { chat, askedFor: true, updatedBy: before }, 1).rows[0];
}

/**
 * Finds the replies that the chat platform refused to deliver in `chats`. Returns a map from each affected task's id to
 * the mark that logs the refusal. `logMarks` is the result of `groupMarksByChatMessage`.
 */
export function readSendRefusalsByTask(
  ledger: Ledger,
  chats: string[],
  logMarks: Map<string, LogMark[]>,
): Map<string, LogMark> {
  return new Map(
    chats.flatMap((chat) =>
      (logMarks.get(chat) ?? []).flatMap((mark) => {
        const task = findTaskForRefusedReply(ledger, chat, mark);
        return task ? [[task.id, mark] as const] : [];
      }),
    ),
  );
}
