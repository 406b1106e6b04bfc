// Fetches conversations by sending requests to a running agent, as opposed to reading Collie's cache.
import { isPresent } from "@/lib/base/collections";
import { asArray, asJsonObject, asNumber, asString, type JsonObject } from "@/lib/base/json";
import type { Fault } from "./reasons";
import type { RequestKind } from "./request";
import { buildTranscript, parseAgentQuestion, type Question, type Transcript } from "./transcript";
import {
  type AgentResponse,
  parseResponseJson,
  parseSingleLineText,
  parseWireId,
  parseWireTime,
  unreadableFieldFault,
} from "./wire";

const MAX_TRANSCRIPT_PAGES = 5;

/** Sends a request to an agent. Resolves to null if the request is not allowed now and no earlier reply is saved. */
export type AgentRequestSender = (subject: RequestKind, route: string) => Promise<AgentResponse | null>;

export interface FailedRequest {
  fault: Fault;
  at: number;
}

export interface AgentReply<T> {
  value: T;
  at: number;
}

export type AgentRequestResult<T> = AgentReply<T> | FailedRequest | null;

export interface ListedConversation {
  id: string;
  /** The id that Collie uses for the conversation while it is open (Collie calls it a pane). Null once it is closed. */
  paneId: string | null;
  title: string;
  state: string | null;
  activeAt: number | null;
  questions: Question[];
}

/** Maps each field that an agent's response must have to a function that validates the field's value. */
type RequiredFields = Record<string, (value: unknown) => unknown>;

async function requestValidatedJson<T>(
  ask: AgentRequestSender,
  subject: RequestKind,
  route: string,
  required: RequiredFields,
  shape: (document: JsonObject) => T,
): Promise<AgentRequestResult<T>> {
  const reply = await ask(subject, route);
  if (!reply) return null;
  const { at } = reply;
  const result = parseResponseJson(reply);
  if ("fault" in result) return { at, ...result };
  const bad = Object.entries(required).find(([field, isValid]) => !isValid(result.document[field]));
  return bad ? { at, ...unreadableFieldFault(bad[0]) } : { at, value: shape(result.document) };
}

function toListedConversation(
  written: JsonObject,
  own: Omit<ListedConversation, "id" | "title">,
): ListedConversation | null {
  const conversationId = parseWireId(written.sessionId) ?? parseWireId(written.id);
  return conversationId
    ? { ...own, id: conversationId, title: parseSingleLineText(written.title) ?? conversationId }
    : null;
}

function parseOpenConversation(pane: JsonObject): ListedConversation | null {
  const paneId = parseWireId(pane.id);
  if (!paneId) return null;
  const questions = asArray(pane.openAsks)
    .slice(0, 50)
    .map((written) => parseAgentQuestion(written));
  const state = parseSingleLineText(pane.state, 32);
  return toListedConversation(pane, {
    paneId,
    state,
    activeAt: parseWireTime(pane.lastActiveAt),
    questions: questions.filter(isPresent),
  });
}

const parsePastConversation = (row: JsonObject): ListedConversation | null =>
  toListedConversation(row, {
    paneId: null,
    state: row.state === "closed" ? "closed" : null,
    activeAt: parseWireTime(row.endedAt) ?? parseWireTime(row.startedAt),
    questions: [],
  });

/** An agent's open conversations. */
export interface OpenConversationsSnapshot {
  panes: ListedConversation[];
  /**
   * The titles of the open conversations that Collie rejects because of an invalid or missing id. The user's phone
   * never shows those conversations.
   */
  discarded: string[];
}

const REQUIRED_SNAPSHOT_FIELDS: RequiredFields = {
  rev: Number.isFinite,
  epoch: parseWireId,
  workspaces: Array.isArray,
  tabs: Array.isArray,
  panes: Array.isArray,
};

/**
 * Whether a value is a valid id for one of the workspaces, tabs or panes in which an agent arranges its conversations.
 * An id that starts with `trick:` is invalid, because Collie reserves that prefix.
 */
const isValidWorkspaceTabOrPaneId = (value: unknown): boolean => parseWireId(value)?.startsWith("trick:") === false;
const collectWorkspaceOrTabIds = (written: unknown): Set<unknown> =>
  new Set(
    asArray(written)
      .map((one) => asJsonObject(one).id)
      .filter(isValidWorkspaceTabOrPaneId),
  );

function parseSnapshot(document: JsonObject): OpenConversationsSnapshot {
  const [workspaces, tabs] = [collectWorkspaceOrTabIds(document.workspaces), collectWorkspaceOrTabIds(document.tabs)];
  const panes = asArray(document.panes).slice(0, 256).map(asJsonObject);
  const isKept = (pane: JsonObject) =>
    isValidWorkspaceTabOrPaneId(pane.id) &&
    parseWireId(pane.turnId) &&
    workspaces.has(pane.workspaceId) &&
    tabs.has(pane.tabId);
  return {
    panes: panes.map(parseOpenConversation).filter(isPresent),
    discarded: panes
      .filter((pane) => !isKept(pane))
      .map((pane) => parseSingleLineText(pane.title) ?? parseSingleLineText(pane.id) ?? "?"),
  };
}

export const fetchOpenConversations = (
  ask: AgentRequestSender,
): Promise<AgentRequestResult<OpenConversationsSnapshot>> =>
  requestValidatedJson(ask, "snapshot", "/snapshot", REQUIRED_SNAPSHOT_FIELDS, parseSnapshot);

export const fetchConversationHistory = (
  ask: AgentRequestSender,
): Promise<AgentRequestResult<{ rows: ListedConversation[]; more: boolean }>> =>
  requestValidatedJson(
    ask,
    "conversations",
    "/conversations?limit=100",
    { items: Array.isArray },
    ({ items, next }) => ({
      rows: asArray(items).slice(0, 100).map(asJsonObject).map(parsePastConversation).filter(isPresent),
      more: asString(next) !== null,
    }),
  );

export interface LiveTranscript {
  transcript: Transcript;
  /** Set if the transcript is incomplete: `earlier` if its start is missing, and `later` if its end is missing. */
  missing: "earlier" | "later" | null;
}

async function fetchTranscriptPages(
  ask: AgentRequestSender,
  routeFrom: (cursor: string | null) => string,
  field: "events" | "items",
): Promise<AgentRequestResult<LiveTranscript>> {
  const required = { [field]: Array.isArray };
  let records: JsonObject[] = [];
  let result: AgentRequestResult<{ missing: LiveTranscript["missing"] }> = null;
  let cursor: string | null = null;
  for (let count = 0; count < MAX_TRANSCRIPT_PAGES; count++) {
    const page: AgentRequestResult<JsonObject> = await requestValidatedJson(
      ask,
      "conversation",
      routeFrom(cursor),
      required,
      (document) => document,
    );
    if (!page || "fault" in page) {
      result ??= page;
      break;
    }
    const { more, next, trimmed }: JsonObject = page.value;
    const written = asArray(page.value[field]);
    records = records.concat(
      field === "items" ? written.map((item) => ({ type: "item", item })) : written.map(asJsonObject),
    );
    result = { at: page.at, value: { missing: more === true ? "later" : asNumber(trimmed) ? "earlier" : null } };
    cursor = String(asString(next) ?? asNumber(next) ?? "");
    if (more !== true || !/^[ -~]{1,512}$/.test(cursor)) break;
  }
  if (!result || "fault" in result) return result;
  return { at: result.at, value: { ...result.value, transcript: buildTranscript(records) } };
}

/**
 * Fetches the recent events of an open conversation from the agent, and builds a transcript from them. The transcript
 * includes questions that are already closed, if the agent still stores them.
 */
export const fetchOpenConversationTranscript = (
  ask: AgentRequestSender,
  paneId: string,
  epoch: string,
): Promise<AgentRequestResult<LiveTranscript>> =>
  fetchTranscriptPages(
    ask,
    (cursor) =>
      `/pane/${encodeURIComponent(paneId)}/events?after=${encodeURIComponent(cursor ?? 0)}&epoch=${encodeURIComponent(epoch)}`,
    "events",
  );

export const fetchConversationTranscript = (
  ask: AgentRequestSender,
  conversationId: string,
): Promise<AgentRequestResult<LiveTranscript>> =>
  fetchTranscriptPages(
    ask,
    (cursor) =>
      `/conversation/${encodeURIComponent(conversationId)}/items?limit=1000${cursor ? `&after=${encodeURIComponent(cursor)}` : ""}`,
    "items",
  );
