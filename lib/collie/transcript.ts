// One conversation, rebuilt from an agent's events or from the rows of Collie's cached copy, which look alike.
import { present } from "@/lib/base/collections";
import { type Fields, fields, list, number, string } from "@/lib/base/json";
import type { Excerpt } from "@/lib/base/text";
import { id, label, text, time } from "./wire";

const TEXT_LIMIT = 16_384;
const TEXT_KINDS = ["user", "reply", "thinking", "notice", "markdown", "code"] as const;

export type Item = { id: string; at: number | null } & (
  | { kind: (typeof TEXT_KINDS)[number] | "link"; text: Excerpt; partial: boolean }
  | { kind: "tool"; name: string; summary: string | null; output: Excerpt; status: string }
  | { kind: "unanswered"; reason: string | null }
);

export interface Question {
  id: string;
  kind: string;
  toolCallId: string | null;
  revision: number;
  title: string;
  reason: string | null;
  tool: string | null;
  /** The options of a permission or a choice, or the fields of a form. */
  options: { id: string; label: string }[];
  raisedAt: number | null;
  expiresAt: number | null;
  closed: { by: string; at: number | null } | null;
}

export interface Transcript {
  /** Oldest first. */
  items: Item[];
  questions: Question[];
  state: string | null;
  /** The ids of the phone's requests that the agent is known to have taken. */
  requestIds: Set<string>;
}

function readItem(written: Fields, seenAt: number | null): Item | null {
  const itemId = id(written.id);
  if (!itemId) return null;
  const common = { id: itemId, at: time(written.ts) ?? seenAt };
  const kind = TEXT_KINDS.find((candidate) => candidate === written.kind);
  if (kind) return { ...common, kind, text: text(written.text, TEXT_LIMIT), partial: written.partial === true };
  if (written.kind === "link") {
    const both = [string(written.label), string(written.href)].filter(present).join(" ");
    return { ...common, kind: "link", text: text(both, TEXT_LIMIT), partial: false };
  }
  if (written.kind !== "tool") return null;
  const tool = fields(written.tool);
  return {
    ...common,
    kind: "tool",
    name: label(tool.name) ?? "?",
    summary: label(tool.summary, 1024),
    output: text(tool.output, TEXT_LIMIT),
    status: label(written.status, 32) ?? "unknown",
  };
}

export function readQuestion(value: unknown, raisedAt: number | null = null): Question | null {
  const written = fields(value);
  const questionId = id(written.id);
  if (!questionId) return null;
  const tool = fields(written.tool);
  const options = [...list(written.options), ...list(written.fields)].slice(0, 8).map(fields);
  return {
    id: questionId,
    kind: label(written.kind, 32) ?? "?",
    toolCallId: id(written.toolCallId),
    revision: number(written.revision) ?? 1,
    title: label(written.title) ?? questionId,
    reason: label(written.reason, 2048),
    tool: [label(tool.name), label(tool.summary, 1024)].filter(present).join(" ") || null,
    options: options.map((option) => ({ id: label(option.id) ?? "", label: label(option.label) ?? "?" })),
    raisedAt,
    expiresAt: time(written.expiresAt),
    closed: null,
  };
}

export const isOpen = (question: Question, now: number): boolean =>
  !question.closed && (question.expiresAt === null || question.expiresAt > now);

/** An event names its kind in `type`, and a cached row in `k`. */
export function foldTranscript(records: Fields[]): Transcript {
  const items = new Map<string, Item>();
  const questions = new Map<string, Question>();
  const requestIds = new Set<string>();
  let state: string | null = null;
  for (const record of records) {
    const at = time(record.at);
    const requestId = string(record.requestId) ?? string(fields(record.item).requestId);
    if (requestId) requestIds.add(requestId);
    switch (record.type ?? record.k) {
      case "item": {
        const written = fields(record.item);
        const item = readItem(written, items.get(string(written.id) ?? "")?.at ?? at);
        if (item) items.set(item.id, item);
        break;
      }
      case "remove":
        items.delete(string(record.id) ?? "");
        break;
      case "ask": {
        const question = readQuestion(record.ask, at);
        const earlier = question && questions.get(question.id);
        if (question && (!earlier || earlier.closed || earlier.revision < question.revision)) {
          questions.set(question.id, { ...question, raisedAt: earlier?.raisedAt ?? at });
        }
        break;
      }
      case "ask-closed": {
        const question = questions.get(string(record.askId) ?? "");
        const by = label(record.decidedBy ?? record.by, 32) ?? "?";
        if (question) question.closed = { by, at: time(record.decidedAt) ?? at };
        break;
      }
      case "settled": {
        // Item ids contain no spaces, so this key cannot collide with one.
        const key = `settled ${id(record.inputId)}`;
        const reason = label(record.reason);
        if (record.status === "unanswered") items.set(key, { id: key, at, kind: "unanswered", reason });
        break;
      }
      case "state":
        state = label(record.state, 32);
        break;
      case "reset":
        items.clear();
        questions.clear();
    }
  }
  return { items: [...items.values()], questions: [...questions.values()], state, requestIds };
}
