// Searches the ledger, within fixed limits, for older requests that may still be unanswered.
import { uniq } from "es-toolkit";
import { groupBy, isPresent } from "@/lib/base/collections";
import { adapterNamed } from "@/lib/hermit/adapters";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getMaybeUnansweredLastTaskIds, getTaskIdsWithUnsentAnswer } from "@/lib/hermit/ledger/owed";
import { getFirstTaskRowSince } from "@/lib/hermit/ledger/periods";
import { getTaskPage, getTasksById, type TaskRow } from "@/lib/hermit/ledger/tasks";
import { isErrorMark, type LogMark } from "@/lib/hermit/logs/marks";

export const UNANSWERED_REQUEST_SEARCH_LIMITS = { chats: 200, chatsInLog: 50, ofAKind: 30, ofAChat: 5 };

export interface PossiblyUnansweredRequests {
  /** For each conversation that may have an unanswered request, its latest requests, newest first. */
  chats: TaskRow[][];
  /** Other requests that failed, whose answer was not sent, or that are waiting for an approval. */
  others: TaskRow[];
  cut: boolean;
}

/**
 * Finds the chats for which the log shows an error. Each chat maps to true if the chat platform rejected an answer sent
 * to it. The chat with the most recent error comes first.
 */
function findChatsWithLoggedErrors(marks: LogMark[]): Map<string, boolean> {
  let lastHeard: string | null = null;
  const troubles = marks.flatMap((mark) => {
    if (mark.kind === "received") lastHeard = mark.chat;
    const refused = mark.kind === "send-failed";
    const chat = mark.chat ?? (refused ? lastHeard : null);
    return chat && (isErrorMark(mark) || mark.kind === "message-dropped") ? [{ chat, refused }] : [];
  });
  const groups = [...groupBy(troubles.reverse(), ({ chat }) => chat)].slice(
    0,
    UNANSWERED_REQUEST_SEARCH_LIMITS.chatsInLog,
  );
  return new Map(groups.map(([chat, own]) => [chat, own.some(({ refused }) => refused)]));
}

export function readPossiblyUnansweredRequests(
  ledger: Ledger,
  channel: string,
  from: number,
  marks: LogMark[],
): PossiblyUnansweredRequests {
  const asked = { channel, askedFor: true };
  const adapter = adapterNamed(channel);
  const unsent = adapter ? getTaskIdsWithUnsentAnswer(ledger, adapter) : [];
  const doubtful = getTasksById(
    ledger,
    getMaybeUnansweredLastTaskIds(ledger, { channel, from }, unsent, UNANSWERED_REQUEST_SEARCH_LIMITS.chats + 1),
  );
  // If a chat's newest request may be unanswered, its earlier requests may be too, so read those as well.
  const withEarlier = (last: TaskRow, index: number): TaskRow[] =>
    last.status === "failed" && index >= UNANSWERED_REQUEST_SEARCH_LIMITS.chatsInLog
      ? [last]
      : getTaskPage(ledger, { ...asked, conversationId: last.conversationId }, UNANSWERED_REQUEST_SEARCH_LIMITS.ofAChat)
          .rows;
  const logged = [...findChatsWithLoggedErrors(marks)].flatMap(([chat, refused]) => {
    const { rows } = getTaskPage(
      ledger,
      { ...asked, chat },
      refused ? UNANSWERED_REQUEST_SEARCH_LIMITS.ofAKind : UNANSWERED_REQUEST_SEARCH_LIMITS.ofAChat,
    );
    return [...groupBy(rows, ({ conversationId }) => conversationId).values()];
  });
  const firstRow = getFirstTaskRowSince(ledger, from);
  const kinds = [{ awaitingApproval: true }, { status: "failed" }, unsent.length > 0 && { ids: uniq(unsent) }]
    .filter(isPresent)
    .map((kind) =>
      getTaskPage(ledger, { ...asked, from, firstRow, ...kind }, UNANSWERED_REQUEST_SEARCH_LIMITS.ofAKind),
    );
  return {
    chats: [...doubtful.slice(0, UNANSWERED_REQUEST_SEARCH_LIMITS.chats).map(withEarlier), ...logged],
    others: kinds.flatMap(({ rows }) => rows),
    cut: doubtful.length > UNANSWERED_REQUEST_SEARCH_LIMITS.chats || kinds.some(({ next }) => next !== null),
  };
}
