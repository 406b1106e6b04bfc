// Limits on the search for older requests that may still be unanswered.
import { uniq } from "es-toolkit";
import { groupBy, isPresent } from "@/lib/base/collections";
import { adapterNamed } from "@/lib/hermit/adapters";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getMaybeUnansweredLastTaskIds, getTaskIdsWithUnsentAnswer } from "@/lib/hermit/ledger/owed";
import { getFirstTaskRowSince } from "@/lib/hermit/ledger/periods";
import { getTaskPage, getTasksById, type TaskRow } from "@/lib/hermit/ledger/tasks";
import { isErrorMark, type LogMark } from "@/lib/hermit/logs/marks";

export const UNANSWERED_LIMITS = { chats: 200, chatsInLog: 50, ofAKind: 30, ofAChat: 5 };

export interface UnansweredCandidates {
  /** The newest requests of each conversation that needs a closer reading, newest first. */
  chats: TaskRow[][];
  /** Other requests that failed, were not sent or wait for an approval. */
  others: TaskRow[];
  cut: boolean;
}

/**
 * Maps each chat with an error in the log to whether the platform refused an answer there. The latest chat comes first.
 */
function findChatsWithLoggedErrors(marks: LogMark[]): Map<string, boolean> {
  let lastHeard: string | null = null;
  const troubles = marks.flatMap((mark) => {
    if (mark.kind === "received") lastHeard = mark.chat;
    const refused = mark.kind === "send-failed";
    const chat = mark.chat ?? (refused ? lastHeard : null);
    return chat && (isErrorMark(mark) || mark.kind === "message-dropped") ? [{ chat, refused }] : [];
  });
  const groups = [...groupBy(troubles.reverse(), ({ chat }) => chat)].slice(0, UNANSWERED_LIMITS.chatsInLog);
  return new Map(groups.map(([chat, own]) => [chat, own.some(({ refused }) => refused)]));
}

export function readUnansweredCandidates(
  ledger: Ledger,
  channel: string,
  from: number,
  marks: LogMark[],
): UnansweredCandidates {
  const asked = { channel, askedFor: true };
  const adapter = adapterNamed(channel);
  const unsent = adapter ? getTaskIdsWithUnsentAnswer(ledger, adapter) : [];
  const doubtful = getTasksById(
    ledger,
    getMaybeUnansweredLastTaskIds(ledger, { channel, from }, unsent, UNANSWERED_LIMITS.chats + 1),
  );
  // If a chat's newest request is still open, an earlier one may be unanswered too, so read those as well.
  const withEarlier = (last: TaskRow, index: number): TaskRow[] =>
    last.status === "failed" && index >= UNANSWERED_LIMITS.chatsInLog
      ? [last]
      : getTaskPage(ledger, { ...asked, conversationId: last.conversationId }, UNANSWERED_LIMITS.ofAChat).rows;
  const logged = [...findChatsWithLoggedErrors(marks)].flatMap(([chat, refused]) => {
    const { rows } = getTaskPage(
      ledger,
      { ...asked, chat },
      refused ? UNANSWERED_LIMITS.ofAKind : UNANSWERED_LIMITS.ofAChat,
    );
    return [...groupBy(rows, ({ conversationId }) => conversationId).values()];
  });
  const firstRow = getFirstTaskRowSince(ledger, from);
  const kinds = [{ awaitingApproval: true }, { status: "failed" }, unsent.length > 0 && { ids: uniq(unsent) }]
    .filter(isPresent)
    .map((kind) => getTaskPage(ledger, { ...asked, from, firstRow, ...kind }, UNANSWERED_LIMITS.ofAKind));
  return {
    chats: [...doubtful.slice(0, UNANSWERED_LIMITS.chats).map(withEarlier), ...logged],
    others: kinds.flatMap(({ rows }) => rows),
    cut: doubtful.length > UNANSWERED_LIMITS.chats || kinds.some(({ next }) => next !== null),
  };
}
