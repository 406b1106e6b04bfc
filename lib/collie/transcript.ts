// Rebuilds a conversation's transcript, either from the agent's events or from the rows of Collie's cache file. The two
// formats are nearly the same.
import { isPresent } from "@/lib/base/collections";
import { asArray, asJsonObject, asNumber, asString, type JsonObject } from "@/lib/base/json";
import type { Excerpt } from "@/lib/base/text";
import { parseExcerpt, parseSingleLineText, parseWireId, parseWireTime } from "./wire";

const MAX_TRANSCRIPT_TEXT_LENGTH = 16_384;
const TEXT_ITEM_KINDS = ["user", "reply", "thinking", "notice", "markdown", "code"] as const;

export type TranscriptItem = { id: string; at: number | null } & (
  | { kind: (typeof TEXT_ITEM_KINDS)[number] | "link"; text: Excerpt; partial: boolean }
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
  /** The conversation's messages and other entries, oldest first. */
  items: TranscriptItem[];
  questions: Question[];
  state: string | null;
  /** The request ids of the actions sent from the user's phone that this conversation shows the agent accepted. */
  requestIds: Set<string>;
}

function parseTranscriptItem(written: JsonObject, seenAt: number | null): TranscriptItem | null {
  const itemId = parseWireId(written.id);
  if (!itemId) return null;
  const common = { id: itemId, at: parseWireTime(written.ts) ?? seenAt };
  const kind = TEXT_ITEM_KINDS.find((candidate) => candidate === written.kind);
  if (kind)
    return {
      ...common,
      kind,
      text: parseExcerpt(written.text, MAX_TRANSCRIPT_TEXT_LENGTH),
      partial: written.partial === true,
    };
  if (written.kind === "link") {
    const both = [asString(written.label), asString(written.href)].filter(isPresent).join(" ");
    return { ...common, kind: "link", text: parseExcerpt(both, MAX_TRANSCRIPT_TEXT_LENGTH), partial: false };
  }
  if (written.kind !== "tool") return null;
  const tool = asJsonObject(written.tool);
  return {
    ...common,
    kind: "tool",
    name: parseSingleLineText(tool.name) ?? "?",
    summary: parseSingleLineText(tool.summary, 1024),
    output: parseExcerpt(tool.output, MAX_TRANSCRIPT_TEXT_LENGTH),
    status: parseSingleLineText(written.status, 32) ?? "unknown",
  };
}

export function parseAgentQuestion(value: unknown, raisedAt: number | null = null): Question | null {
  const written = asJsonObject(value);
  const questionId = parseWireId(written.id);
  if (!questionId) return null;
  const tool = asJsonObject(written.tool);
  const options = [...asArray(written.options), ...asArray(written.fields)].slice(0, 8).map(asJsonObject);
  return {
    id: questionId,
    kind: parseSingleLineText(written.kind, 32) ?? "?",
    toolCallId: parseWireId(written.toolCallId),
    revision: asNumber(written.revision) ?? 1,
    title: parseSingleLineText(written.title) ?? questionId,
    reason: parseSingleLineText(written.reason, 2048),
    tool: [parseSingleLineText(tool.name), parseSingleLineText(tool.summary, 1024)].filter(isPresent).join(" ") || null,
    options: options.map((option) => ({
      id: parseSingleLineText(option.id) ?? "",
      label: parseSingleLineText(option.label) ?? "?",
    })),
    raisedAt,
    expiresAt: parseWireTime(written.expiresAt),
    closed: null,
  };
}

export const isQuestionOpen = (question: Question, now: number): boolean =>
  !question.closed && (question.expiresAt === null || question.expiresAt > now);

/**
 * Builds a transcript from an agent's events or Collie's cached rows. A record's kind is in `type` for an event, and in
 * `k` for a cached row.
 */
export function buildTranscript(records: JsonObject[]): Transcript {
  const items = new Map<string, TranscriptItem>();
  const questions = new Map<string, Question>();
  const requestIds = new Set<string>();
  let state: string | null = null;
  for (const record of records) {
    const at = parseWireTime(record.at);
    const requestId = asString(record.requestId) ?? asString(asJsonObject(record.item).requestId);
    if (requestId) requestIds.add(requestId);
    switch (record.type ?? record.k) {
      case "item": {
        const written = asJsonObject(record.item);
        const item = parseTranscriptItem(written, items.get(asString(written.id) ?? "")?.at ?? at);
        if (item) items.set(item.id, item);
        break;
      }
      case "remove":
        items.delete(asString(record.id) ?? "");
        break;
      case "ask": {
        const question = parseAgentQuestion(record.ask, at);
        const earlier = question && questions.get(question.id);
        if (question && (!earlier || earlier.closed || earlier.revision < question.revision)) {
          questions.set(question.id, { ...question, raisedAt: earlier?.raisedAt ?? at });
        }
        break;
      }
      case "ask-closed": {
        const question = questions.get(asString(record.askId) ?? "");
        const by = parseSingleLineText(record.decidedBy ?? record.by, 32) ?? "?";
        if (question) question.closed = { by, at: parseWireTime(record.decidedAt) ?? at };
        break;
      }
      case "settled": {
        // Item ids contain no spaces, so this key cannot collide with one.
        const key = `settled ${parseWireId(record.inputId)}`;
        const reason = parseSingleLineText(record.reason);
        if (record.status === "unanswered") items.set(key, { id: key, at, kind: "unanswered", reason });
        break;
      }
      case "state":
        state = parseSingleLineText(record.state, 32);
        break;
      case "reset":
        items.clear();
        questions.clear();
    }
  }
  return { items: [...items.values()], questions: [...questions.values()], state, requestIds };
}
