// Reads an agent's conversations. They come from the agent if it responds, and otherwise from Collie's cache.
import type { CachedConversation } from "./cache";
import {
  type AgentReply,
  type AgentRequestResult,
  type AgentRequestSender,
  type FailedRequest,
  fetchConversationHistory,
  fetchConversationTranscript,
  fetchOpenConversations,
  fetchOpenConversationTranscript,
  type ListedConversation,
  type OpenConversationsSnapshot,
} from "./live";
import { isQuestionOpen, type Question, type Transcript, type TranscriptItem } from "./transcript";
import { type AgentStatus, parseSingleLineText } from "./wire";

const MAX_LISTED_CONVERSATIONS = 400;
const MAX_TRANSCRIPT_ITEMS_SHOWN = { byDefault: 30, whenChosen: 2000 };

export interface ConversationOrigin {
  from: "agent" | "cache";
  /** When the agent replied, or when Collie last wrote its cached copy. */
  at: number;
}

export interface Conversation extends ListedConversation {
  origin: ConversationOrigin;
}

export interface ConversationDetail {
  id: string;
  origin: ConversationOrigin;
  /** The conversation's messages and other entries, oldest first. */
  items: TranscriptItem[];
  /** How many older items were read but are not included in `items`. */
  earlier: number;
  missing: "earlier" | "later" | null;
  /** True if the user chose this conversation, in which case more of its history is shown. */
  whole: boolean;
  lastReply: TranscriptItem | null;
  closedQuestions: Question[];
}

export interface ConversationListAndSelection {
  /** The conversations: first those with an unanswered question, then the rest by most recent activity. */
  list: Conversation[];
  more: boolean;
  /** Whether the list of open conversations came from the agent, and not only from Collie's cache. */
  listed: boolean;
  /** The id of the requested conversation, or else of the first in the list. */
  chosen: string | null;
  shown: ConversationDetail | null;
}

const replyOrNull = <T>(live: AgentRequestResult<T>): AgentReply<T> | null => (live && "value" in live ? live : null);

function conversationFromCache({ id, modifiedAt, transcript }: CachedConversation, now: number): Conversation {
  const firstMessage = transcript?.items.find((item) => item.kind === "user");
  return {
    id,
    paneId: null,
    title: (firstMessage?.kind === "user" && parseSingleLineText(firstMessage.text.text, 60)) || id,
    state: transcript?.state ?? null,
    activeAt: transcript?.items.at(-1)?.at ?? modifiedAt,
    questions: transcript?.questions.filter((question) => isQuestionOpen(question, now)) ?? [],
    origin: { from: "cache", at: modifiedAt },
  };
}

function toConversationDetail(
  id: string,
  transcript: Transcript,
  origin: ConversationOrigin,
  whole: boolean,
): Omit<ConversationDetail, "missing"> {
  const limit = whole ? MAX_TRANSCRIPT_ITEMS_SHOWN.whenChosen : MAX_TRANSCRIPT_ITEMS_SHOWN.byDefault;
  const items = transcript.items.slice(-limit);
  return {
    id,
    origin,
    items,
    earlier: transcript.items.length - items.length,
    whole,
    lastReply: transcript.items.findLast((item) => item.kind === "reply") ?? null,
    closedQuestions: transcript.questions.filter((question) => question.closed).slice(-limit),
  };
}

/**
 * Whether Collie's cached conversation is newer than the agent's response received at `at`. For an agent reached by
 * URL, that response may have been saved minutes ago.
 */
const isCachedCopyNewer = (copy: CachedConversation | undefined, at: number, now: number): boolean =>
  Boolean(copy?.transcript && copy.modifiedAt > at && copy.modifiedAt <= now);

const findCachedConversation = (
  copies: CachedConversation[],
  { id, paneId }: ListedConversation,
): CachedConversation | undefined => copies.find((copy) => copy.id === id || copy.id === paneId);

/**
 * Merges Collie's cached conversations (`copies`) with the agent's lists of `open` and `past` conversations, using the
 * newest source for each. Conversations with an unanswered question come first in the result.
 */
function mergeConversations(
  copies: CachedConversation[],
  open: AgentReply<OpenConversationsSnapshot> | null,
  past: AgentReply<{ rows: ListedConversation[] }> | null,
  now: number,
): Conversation[] {
  const byId = new Map<string, Conversation>();
  for (const copy of copies) {
    // The agent's response lists all of its open conversations. So mark each cached conversation as closed, unless the
    // cache is newer than that response. The ones that are still open are overwritten below.
    const closed = open && !isCachedCopyNewer(copy, open.at, now) ? { state: "closed", questions: [] } : {};
    byId.set(copy.id, { ...conversationFromCache(copy, now), ...closed });
  }
  for (const row of past?.value.rows ?? []) {
    const origin: ConversationOrigin = { from: "agent", at: past?.at ?? now };
    const cached = byId.get(row.id);
    const keepCopy =
      cached && (row.state !== "closed" || isCachedCopyNewer(findCachedConversation(copies, row), origin.at, now));
    byId.set(row.id, keepCopy ? { ...cached, title: row.title } : { ...row, origin });
  }
  for (const pane of open?.value.panes ?? []) {
    const { id, paneId, title } = pane;
    const origin: ConversationOrigin = { from: "agent", at: open?.at ?? now };
    const copy = findCachedConversation(copies, pane);
    const cached = copy?.transcript?.questions;
    const questions = pane.questions
      .filter((question) => isQuestionOpen(question, now))
      .map((question) => ({ ...question, raisedAt: cached?.find((one) => one.id === question.id)?.raisedAt ?? null }));
    byId.delete(paneId ?? id);
    byId.set(
      id,
      copy && isCachedCopyNewer(copy, origin.at, now)
        ? { ...conversationFromCache(copy, now), id, paneId, title }
        : { ...pane, questions, origin },
    );
  }
  return [...byId.values()].sort(
    (a, b) => Math.sign(b.questions.length) - Math.sign(a.questions.length) || (b.activeAt ?? 0) - (a.activeAt ?? 0),
  );
}

export interface AgentConversations {
  conversations: ConversationListAndSelection;
  /** Why reading conversations failed, although the agent answered the status request. */
  failed: FailedRequest | null;
  discarded: OpenConversationsSnapshot["discarded"];
  /** The transcript of the chosen conversation, if the agent returned it. */
  read: Transcript | null;
}

/**
 * Lists an agent's conversations and reads the chosen one. Pass null as `agent` if the agent is down or must not be
 * contacted: only the cached `copies` are then used.
 */
export async function readConversations(
  agent: { ask: AgentRequestSender; hello: AgentStatus } | null,
  copies: CachedConversation[],
  wanted: string | undefined,
  now: number,
): Promise<AgentConversations> {
  const [snapshot, history] = agent
    ? await Promise.all([
        fetchOpenConversations(agent.ask),
        agent.hello.history ? fetchConversationHistory(agent.ask) : null,
      ])
    : [null, null];
  const [open, past] = [replyOrNull(snapshot), replyOrNull(history)];
  const all = mergeConversations(copies, open, past, now);
  const chosen = wanted === undefined ? all[0] : all.find(({ id }) => id === wanted);
  const list = all.filter((conversation, index) => index < MAX_LISTED_CONVERSATIONS || conversation === chosen);

  const events =
    agent && chosen?.paneId ? await fetchOpenConversationTranscript(agent.ask, chosen.paneId, agent.hello.epoch) : null;
  const needsHistory = !replyOrNull(events)?.value.transcript.items.length;
  const items =
    agent?.hello.history && chosen && needsHistory ? await fetchConversationTranscript(agent.ask, chosen.id) : null;
  const live = replyOrNull(items) ?? replyOrNull(events);
  const copy = chosen && findCachedConversation(copies, chosen);
  const whole = wanted !== undefined;
  let shown: ConversationDetail | null = null;
  if (chosen && live && !isCachedCopyNewer(copy, live.at, now)) {
    const { transcript, missing } = live.value;
    shown = { ...toConversationDetail(chosen.id, transcript, { from: "agent", at: live.at }, whole), missing };
    const closed = live.at >= chosen.origin.at ? shown.closedQuestions.map(({ id }) => id) : [];
    chosen.questions = chosen.questions.filter(({ id }) => !closed.includes(id));
  } else if (chosen && copy?.transcript) {
    shown = {
      ...toConversationDetail(chosen.id, copy.transcript, { from: "cache", at: copy.modifiedAt }, whole),
      missing: null,
    };
  }
  // Collect the requests whose failure is reported as a fault. The request for the conversation's history (`items`)
  // counts only if the agent itself listed that conversation, and not if only Collie's cache did.
  const attempts = [snapshot, history, events, chosen?.origin.from === "agent" ? items : null];
  return {
    conversations: {
      list,
      more: list.length < all.length || past?.value.more === true,
      listed: open !== null,
      chosen: chosen?.id ?? null,
      shown,
    },
    failed: attempts.find((attempt) => attempt !== null && "fault" in attempt) ?? null,
    discarded: open?.value.discarded ?? [],
    read: live?.value.transcript ?? null,
  };
}
