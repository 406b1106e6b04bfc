// Reads conversations from the agent itself.
import { present } from "@/lib/base/collections";
import { type Fields, fields, list, number, string } from "@/lib/base/json";
import type { Fault } from "./reasons";
import type { RequestKind } from "./request";
import { foldTranscript, type Question, readQuestion, type Transcript } from "./transcript";
import { type AgentResponse, badField, id, label, readDocument, time } from "./wire";

const PAGE_LIMIT = 5;

/** Sends a request to an agent. Resolves to null if the request is not allowed now and no earlier reply is saved. */
export type Ask = (subject: RequestKind, route: string) => Promise<AgentResponse | null>;

export interface Failed {
  fault: Fault;
  at: number;
}

export interface Answered<T> {
  value: T;
  at: number;
}

export type Live<T> = Answered<T> | Failed | null;

export interface Listed {
  id: string;
  /** A pane is Collie's name for an open conversation, so a closed one has no pane id. */
  paneId: string | null;
  title: string;
  state: string | null;
  activeAt: number | null;
  questions: Question[];
}

/** The fields without which a reply is invalid, each with its test. */
type RequiredFields = Record<string, (value: unknown) => unknown>;

async function read<T>(
  ask: Ask,
  subject: RequestKind,
  route: string,
  required: RequiredFields,
  shape: (document: Fields) => T,
): Promise<Live<T>> {
  const reply = await ask(subject, route);
  if (!reply) return null;
  const { at } = reply;
  const result = readDocument(reply);
  if ("fault" in result) return { at, ...result };
  const bad = Object.entries(required).find(([field, isValid]) => !isValid(result.document[field]));
  return bad ? { at, ...badField(bad[0]) } : { at, value: shape(result.document) };
}

function listedConversation(written: Fields, own: Omit<Listed, "id" | "title">): Listed | null {
  const conversationId = id(written.sessionId) ?? id(written.id);
  return conversationId ? { ...own, id: conversationId, title: label(written.title) ?? conversationId } : null;
}

function readPane(pane: Fields): Listed | null {
  const paneId = id(pane.id);
  if (!paneId) return null;
  const questions = list(pane.openAsks)
    .slice(0, 50)
    .map((written) => readQuestion(written));
  const state = label(pane.state, 32);
  return listedConversation(pane, {
    paneId,
    state,
    activeAt: time(pane.lastActiveAt),
    questions: questions.filter(present),
  });
}

const readRow = (row: Fields): Listed | null =>
  listedConversation(row, {
    paneId: null,
    state: row.state === "closed" ? "closed" : null,
    activeAt: time(row.endedAt) ?? time(row.startedAt),
    questions: [],
  });

/** An agent's open conversations. */
export interface Snapshot {
  panes: Listed[];
  /** The titles of the panes that Collie discards, so that the phone never shows them. */
  discarded: string[];
}

const SNAPSHOT_FIELDS: RequiredFields = {
  rev: Number.isFinite,
  epoch: id,
  workspaces: Array.isArray,
  tabs: Array.isArray,
  panes: Array.isArray,
};

/** Collie reserves the ids that start with `trick:`. */
const isLayoutId = (value: unknown): boolean => id(value)?.startsWith("trick:") === false;
const layoutIds = (written: unknown): Set<unknown> =>
  new Set(
    list(written)
      .map((one) => fields(one).id)
      .filter(isLayoutId),
  );

function shapeSnapshot(document: Fields): Snapshot {
  const [workspaces, tabs] = [layoutIds(document.workspaces), layoutIds(document.tabs)];
  const panes = list(document.panes).slice(0, 256).map(fields);
  const isKept = (pane: Fields) =>
    isLayoutId(pane.id) && id(pane.turnId) && workspaces.has(pane.workspaceId) && tabs.has(pane.tabId);
  return {
    panes: panes.map(readPane).filter(present),
    discarded: panes.filter((pane) => !isKept(pane)).map((pane) => label(pane.title) ?? label(pane.id) ?? "?"),
  };
}

export const readSnapshot = (ask: Ask): Promise<Live<Snapshot>> =>
  read(ask, "snapshot", "/snapshot", SNAPSHOT_FIELDS, shapeSnapshot);

export const readHistory = (ask: Ask): Promise<Live<{ rows: Listed[]; more: boolean }>> =>
  read(ask, "conversations", "/conversations?limit=100", { items: Array.isArray }, ({ items, next }) => ({
    rows: list(items).slice(0, 100).map(fields).map(readRow).filter(present),
    more: string(next) !== null,
  }));

export interface LiveTranscript {
  transcript: Transcript;
  /** Which end of the conversation was not read, if any. */
  missing: "earlier" | "later" | null;
}

async function readPages(
  ask: Ask,
  routeFrom: (cursor: string | null) => string,
  field: "events" | "items",
): Promise<Live<LiveTranscript>> {
  const required = { [field]: Array.isArray };
  let records: Fields[] = [];
  let result: Live<{ missing: LiveTranscript["missing"] }> = null;
  let cursor: string | null = null;
  for (let count = 0; count < PAGE_LIMIT; count++) {
    const page: Live<Fields> = await read(ask, "conversation", routeFrom(cursor), required, (document) => document);
    if (!page || "fault" in page) {
      result ??= page;
      break;
    }
    const { more, next, trimmed }: Fields = page.value;
    const written = list(page.value[field]);
    records = records.concat(field === "items" ? written.map((item) => ({ type: "item", item })) : written.map(fields));
    result = { at: page.at, value: { missing: more === true ? "later" : number(trimmed) ? "earlier" : null } };
    cursor = String(string(next) ?? number(next) ?? "");
    if (more !== true || !/^[ -~]{1,512}$/.test(cursor)) break;
  }
  if (!result || "fault" in result) return result;
  return { at: result.at, value: { ...result.value, transcript: foldTranscript(records) } };
}

/** The newest part of an open conversation, with its closed questions where the agent still has them. */
export const readEvents = (ask: Ask, paneId: string, epoch: string): Promise<Live<LiveTranscript>> =>
  readPages(
    ask,
    (cursor) =>
      `/pane/${encodeURIComponent(paneId)}/events?after=${encodeURIComponent(cursor ?? 0)}&epoch=${encodeURIComponent(epoch)}`,
    "events",
  );

export const readItems = (ask: Ask, conversationId: string): Promise<Live<LiveTranscript>> =>
  readPages(
    ask,
    (cursor) =>
      `/conversation/${encodeURIComponent(conversationId)}/items?limit=1000${cursor ? `&after=${encodeURIComponent(cursor)}` : ""}`,
    "items",
  );
