// An agent's conversations: from the agent where it answers, and from Collie's cached copies where it does not.
import type { CachedCopy } from "./cache";
import { type Ask, type Listed, type Live, readEvents, readHistory, readItems, readPanes } from "./live";
import type { Fault } from "./reasons";
import { type Item, isOpen, type Question, type Transcript } from "./transcript";
import { type Hello, label } from "./wire";

const LIST_LIMIT = 400;
const ITEMS_SHOWN = { byDefault: 30, whenChosen: 2000 };

export interface Origin {
  from: "agent" | "cache";
  /** When the agent said so, or when Collie last wrote the copy. */
  at: number;
}

export interface Conversation extends Listed {
  origin: Origin;
}

export interface ShownConversation {
  id: string;
  origin: Origin;
  /** Oldest first. */
  items: Item[];
  /** How many older items were read and left out. */
  earlier: number;
  missing: "earlier" | "later" | null;
  /** Whether the user chose it, so that it is shown as far back as it can be. */
  whole: boolean;
  lastReply: Item | null;
  closedQuestions: Question[];
}

export interface Conversations {
  /** Those with an open question first, then the most recently active. */
  list: Conversation[];
  more: boolean;
  /** Whether the agent itself gave its open conversations. */
  listed: boolean;
  /** The one that was asked for, else the first. */
  chosen: string | null;
  shown: ShownConversation | null;
  /** Why an agent that answered hello did not give the rest. */
  fault: Fault | null;
}

const answered = <T>(live: Live<T>): { value: T; at: number } | null => (live && "value" in live ? live : null);

function fromCache({ id, modifiedAt, transcript }: CachedCopy, now: number): Conversation {
  const firstMessage = transcript?.items.find((item) => item.kind === "user");
  return {
    id,
    paneId: null,
    title: (firstMessage?.kind === "user" && label(firstMessage.text.text, 60)) || id,
    state: transcript?.state ?? null,
    activeAt: transcript?.items.at(-1)?.at ?? modifiedAt,
    questions: transcript?.questions.filter((question) => isOpen(question, now)) ?? [],
    origin: { from: "cache", at: modifiedAt },
  };
}

function show(id: string, transcript: Transcript, origin: Origin, whole: boolean): Omit<ShownConversation, "missing"> {
  const limit = whole ? ITEMS_SHOWN.whenChosen : ITEMS_SHOWN.byDefault;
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

/** `agent` is null for one that is down, or that is not to be asked. `read` is the live transcript, if one was read. */
export async function readConversations(
  agent: { ask: Ask; hello: Hello } | null,
  copies: CachedCopy[],
  wanted: string | undefined,
  now: number,
): Promise<{ conversations: Conversations; read: Transcript | null }> {
  const [panes, history] = agent
    ? await Promise.all([readPanes(agent.ask), agent.hello.history ? readHistory(agent.ask) : null])
    : [null, null];
  const [open, past] = [answered(panes), answered(history)];
  const byId = new Map(copies.map((copy) => [copy.id, fromCache(copy, now)]));
  // The snapshot lists every open conversation, so a copy that it leaves out has no open question any more.
  if (open) for (const copy of byId.values()) Object.assign(copy, { state: "closed", questions: [] });
  for (const row of past?.value.rows ?? []) {
    const copy = byId.get(row.id);
    const stillOpen = copy && row.state !== "closed";
    byId.set(
      row.id,
      stillOpen ? { ...copy, title: row.title } : { ...row, origin: { from: "agent", at: past?.at ?? now } },
    );
  }
  for (const pane of open?.value ?? []) {
    const cached = copies.find((copy) => copy.id === pane.id || copy.id === pane.paneId)?.transcript?.questions;
    const questions = pane.questions
      .filter((question) => isOpen(question, now))
      .map((question) => ({ ...question, raisedAt: cached?.find(({ id }) => id === question.id)?.raisedAt ?? null }));
    byId.delete(pane.paneId ?? pane.id);
    byId.set(pane.id, { ...pane, questions, origin: { from: "agent", at: open?.at ?? now } });
  }
  const all = [...byId.values()].sort(
    (a, b) => Math.sign(b.questions.length) - Math.sign(a.questions.length) || (b.activeAt ?? 0) - (a.activeAt ?? 0),
  );
  const chosen = wanted === undefined ? all[0] : byId.get(wanted);
  const list = all.filter((conversation, index) => index < LIST_LIMIT || conversation === chosen);

  const events = agent && chosen?.paneId ? await readEvents(agent.ask, chosen.paneId, agent.hello.epoch) : null;
  const needsHistory = !answered(events)?.value.transcript.items.length;
  const items = agent?.hello.history && chosen && needsHistory ? await readItems(agent.ask, chosen.id) : null;
  const live = answered(items) ?? answered(events);
  const copy = copies.find(({ id }) => id === chosen?.id || id === chosen?.paneId);
  const whole = wanted !== undefined;
  let shown: ShownConversation | null = null;
  if (chosen && live) {
    const { transcript, missing } = live.value;
    shown = { ...show(chosen.id, transcript, { from: "agent", at: live.at }, whole), missing };
  } else if (chosen && copy?.transcript) {
    shown = { ...show(chosen.id, copy.transcript, { from: "cache", at: copy.modifiedAt }, whole), missing: null };
  }
  // An agent need not know a conversation that only Collie has kept.
  const attempts = [panes, history, events, chosen?.origin.from === "agent" ? items : null];
  const fault = attempts.flatMap((attempt) => (attempt && "fault" in attempt ? attempt.fault : []))[0] ?? null;
  return {
    conversations: {
      list,
      more: list.length < all.length || past?.value.more === true,
      listed: open !== null,
      chosen: chosen?.id ?? null,
      shown,
      fault,
    },
    read: live?.value.transcript ?? null,
  };
}
