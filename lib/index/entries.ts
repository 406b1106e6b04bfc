// What the index keeps of a task, and of a message that joined no task.
import type { Exchange } from "@/lib/hermit/exchanges";
import type { IngressRow } from "@/lib/hermit/ledger/conversations";
import { TEXT_LIMIT } from "@/lib/hermit/ledger/tasks";
import { withoutMarkup } from "@/lib/hermit/markup";
import { present } from "@/lib/values/collections";
import { links } from "@/lib/values/links";
import { type Excerpt, excerpt, oneLine } from "@/lib/values/text";
import { fold, plain } from "./fold";
import type { DocumentKind, LedgerLane } from "./kinds";
import type { documents, moments } from "./tables";

const LINE = 200;

export interface Entries {
  documents: Omit<typeof documents.$inferSelect, "id" | "owner">[];
  moments: Omit<typeof moments.$inferSelect, "owner">[];
}

/** Where and when a piece of evidence is. */
interface Place {
  id: string;
  at: number;
  taskId: string | null;
  href: string;
}

function document(kind: DocumentKind, { id, at, taskId, href }: Place, content: Excerpt | null | undefined) {
  if (!content?.text.trim()) return null;
  const text = plain(content.text);
  return {
    key: `${id} ${kind}`,
    at: Math.floor(at),
    taskId,
    kind,
    href,
    cut: Number(content.cut),
    text,
    folded: fold(text),
  };
}

function moment(lane: LedgerLane, { id, at, taskId, href }: Place, state: string, text: string, length?: number) {
  return {
    key: `${id} ${lane}`,
    at: Math.floor(at),
    taskId,
    lane,
    state,
    length: length === undefined ? null : Math.max(0, Math.round(length)),
    messageId: null,
    href,
    text: oneLine(plain(text.slice(0, LINE * 16)), LINE),
  };
}

const whole = (text: string | null): Excerpt | null => (text === null ? null : excerpt(text, TEXT_LIMIT));

export interface TaskFacts {
  exchange: Exchange;
  title: string | null;
  messageId: string | null;
}

export function taskEntries({ exchange, title, messageId }: TaskFacts): Entries {
  const { taskId, askedAt, request, answer, reason, state, lastEvent } = exchange;
  const task = { id: taskId, at: askedAt, taskId, href: links.task(taskId) };
  const ended = { ...task, at: answer?.at ?? lastEvent?.at ?? askedAt };
  const messages = [{ at: askedAt, text: request }, ...exchange.followUps].map(({ at, text }, n) => ({
    place: { ...task, id: `${taskId}/${n}`, at },
    text,
  }));
  const inChat = answer?.delivery.basis !== "not-a-chat";
  return {
    documents: [
      ...messages.map(({ place, text }) => document("message", place, text)),
      document("title", task, whole(title)),
      // A failed task's answer is its error.
      document("answer", ended, state === "failed" ? null : answer?.text),
      document("error", ended, (state === "failed" && answer?.text) || whole(reason)),
    ].filter(present),
    moments: [
      ...messages.map(({ place, text }, n) => moment("message", place, n === 0 ? "request" : "follow-up", text.text)),
      moment("task", task, state, title ?? request.text, ended.at - askedAt),
      answer && {
        ...moment("answer", ended, inChat ? "chat" : "other", answer.text?.text ?? "", answer.at - askedAt),
        messageId,
      },
    ].filter(present),
  };
}

export function looseEntries(ingress: IngressRow): Entries {
  if (ingress.taskId) return { documents: [], moments: [] };
  const place = { id: ingress.id, at: ingress.at, taskId: null, href: links.conversation(ingress.conversationId) };
  const text = withoutMarkup(ingress.text);
  return {
    documents: [document("message", place, whole(text))].filter(present),
    moments: [moment("message", place, "no-task", text)],
  };
}
