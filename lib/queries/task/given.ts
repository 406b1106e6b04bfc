// Reconstructs what the model was sent at the start of a task. It also lists things that the model was not sent
// although a user might assume so, such as earlier messages. The result can quote other chats, so incidents never
// include it.
import { wasContextSentToModel } from "@/lib/actions/context";
import { parseTruncatedJson, readStoredArtifact } from "@/lib/actions/stored";
import { isPresent } from "@/lib/base/collections";
import { asArray, asJsonObject, asString, type JsonObject } from "@/lib/base/json";
import { linkById, links } from "@/lib/base/links";
import { excerpt } from "@/lib/base/text";
import { servicesForChannel } from "@/lib/diagnosis/outcomes/request";
import { adapterForConversation } from "@/lib/hermit/adapters";
import { buildExchangeLogContext, type Exchange, readExchanges } from "@/lib/hermit/exchanges";
import { listAdapters } from "@/lib/hermit/homes";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getContextPackIds } from "@/lib/hermit/ledger/packs";
import { getArtifact } from "@/lib/hermit/ledger/records";
import { getTaskPage, getTasksById, type TaskFilter } from "@/lib/hermit/ledger/tasks";
import { toChatId, withoutMarkup } from "@/lib/hermit/markup";
import { getMemory, getSystemPromptMemories } from "@/lib/hermit/memory";
import { JOB_CONVERSATION_PREFIX, toJobId } from "@/lib/hermit/schedules/job";
import { maskSecretsInTaskQuote } from "../audit/leaks";
import { findOriginatingRequest } from "../memory";
import type { PeopleLookup } from "../people";
import {
  getMemorySystemPromptStatus,
  type MemoryIdAndText,
  parseMemoryEntries,
  readContextFile,
  readSystemPrompt,
  type SystemPrompt,
} from "./system-prompt";

const MAX_MODEL_INPUT_RECORDS_TRIED = 8;
const MAX_INPUT_ITEM_LENGTH = 4000;
const MAX_CONTEXT_FILE_LENGTH = 20_000;
const MAX_MESSAGE_LENGTH = 600;
const OMITTED_ITEM_LIST_LIMITS = { runs: 3, memories: 20 };

/** The kinds of model input, in the order in which they appear in the prompt. */
export const MODEL_INPUT_KINDS = [
  ...(["context-file", "standing", "summary", "open-task"] as const),
  ...(["earlier", "belief", "recalled", "request"] as const),
];
export type ModelInputKind = (typeof MODEL_INPUT_KINDS)[number];

/**
 * The kinds of item that can be listed as not sent to the model, in display order. The kinds most likely to explain why
 * the bot forgot an instruction come first.
 */
const OMITTED_INPUT_KINDS = [
  "waiting",
  "context-edit",
  "surplus",
  "unreachable",
  "message",
  "group-message",
  "run",
  "left-out",
] as const;
type OmittedInputKind = (typeof OMITTED_INPUT_KINDS)[number];

/** Identifies the user request in which an earlier message was sent, or from which the bot learned a memory. */
export interface OriginatingRequest {
  taskId: string;
  conversationId: string;
  at: number;
  person: string | null;
}

export interface ModelInputItem<Kind = ModelInputKind | OmittedInputKind> {
  kind: Kind;
  text: string;
  /** The bot's answer, if `text` is an earlier request. */
  answer?: string;
  href: string | null;
  origin?: OriginatingRequest;
  /** For a memory that Hermit chose not to send to the model, the reason that Hermit recorded. */
  reason?: string;
}

/**
 * The reasons why part of the model's input cannot be reconstructed. There is no value for the fact that Hermit never
 * stores most of the system prompt, since that is true of every task.
 */
export type MissingModelInputReason =
  "no-pack" | "damaged" | "start" | "context-edited" | "context-unreadable" | "summary";

export interface ModelInput {
  given: (ModelInputItem<ModelInputKind> & { certainty: "recorded" | "inferred" })[];
  notGiven: ModelInputItem<OmittedInputKind>[];
  /** The kinds of item that had too many entries to list in full. `notGiven` holds only the newest of those kinds. */
  cutShort: OmittedInputKind[];
  gaps: MissingModelInputReason[];
  /**
   * When Hermit built the system prompt that this task used, which it does at each start or reload. Null if unknown.
   */
  startedAt: number | null;
  /** The ids of the artifacts (files that Hermit stored) from which this model input was reconstructed. */
  artifactIds: string[];
}

type PartialModelInput = Partial<ModelInput>;

function toShortText(value: unknown, limit = MAX_INPUT_ITEM_LENGTH): string {
  const { text, cut } = excerpt(withoutMarkup(asString(value) ?? ""), limit);
  return cut ? `${text} […]` : text;
}

function readRequestOrigin(ledger: Ledger, taskId: string | null): OriginatingRequest | undefined {
  const [task] = getTasksById(ledger, taskId ? [taskId] : []);
  return task && { taskId: task.id, conversationId: task.conversationId, at: task.createdAt, person: null };
}

function memoryToModelInputItem<Kind>(ledger: Ledger, kind: Kind, { id, text }: MemoryIdAndText): ModelInputItem<Kind> {
  const writer = getMemory(ledger, id)?.taskId;
  const origin = readRequestOrigin(ledger, writer ? findOriginatingRequest(ledger, writer) : null);
  return { kind, text: toShortText(text), href: linkById(id), origin };
}

function readPerRequestModelInput(
  ledger: Ledger,
  task: Exchange,
  pack: JsonObject,
  packId: string,
): PartialModelInput & { quoted: string[] } {
  const summaryId = asString(pack.session_projection_ref);
  const stored = summaryId ? readStoredArtifact(ledger, summaryId) : null;
  const projection = asJsonObject(stored && !stored.damage && parseTruncatedJson(stored));
  const summary = asString(projection.summary);
  const carried = asJsonObject(pack.carry_forward);
  const earlierId = asString(carried.anchor_task_id);
  const openTasks = asArray(projection.open_tasks)
    .map(asJsonObject)
    .flatMap(({ task_id, title }) =>
      typeof task_id === "string" && task_id !== task.taskId ? { task_id, title } : [],
    );
  const followUps = asArray(pack.bound_ingress_deltas)
    .map(asJsonObject)
    .filter(({ resolution }) => resolution === "append_note");
  const fromTask = (kind: ModelInputKind, id: string, text: unknown): ModelInputItem<ModelInputKind> => ({
    ...{ kind, text: toShortText(text), href: links.task(id) },
    origin: readRequestOrigin(ledger, id),
  });
  const items: (ModelInputItem<ModelInputKind> | null)[] = [
    summary && summaryId ? { kind: "summary", text: toShortText(summary), href: links.artifact(summaryId) } : null,
    ...openTasks.map(({ task_id, title }) => fromTask("open-task", task_id, title)),
    earlierId
      ? {
          ...fromTask("earlier", earlierId, carried.anchor_goal || carried.anchor_user_request || carried.anchor_title),
          answer: toShortText(carried.outcome_summary),
        }
      : null,
    ...parseMemoryEntries(pack.selected_beliefs).map((claim) =>
      memoryToModelInputItem(ledger, "belief" as const, claim),
    ),
    ...parseMemoryEntries(pack.retrieval_memory).map((claim) =>
      memoryToModelInputItem(ledger, "recalled" as const, claim),
    ),
    ...[
      asJsonObject(pack.task_summary).goal || task.request.text,
      ...followUps.map(({ raw_excerpt }) => raw_excerpt),
    ].map((text) => ({ kind: "request" as const, text: toShortText(text), href: links.artifact(packId) })),
  ];
  return {
    given: items.filter(isPresent).map((item) => ({ ...item, certainty: "recorded" })),
    gaps: stored && summary === null ? ["summary"] : [],
    artifactIds: [packId, summaryId].filter(isPresent),
    quoted: [earlierId, ...openTasks.map(({ task_id }) => task_id)].filter(isPresent),
  };
}

function readContextFileModelInput(ledger: Ledger, prompt: SystemPrompt, askedAt: number): PartialModelInput {
  const file = readContextFile(ledger.home, prompt.at);
  if (!("text" in file)) return { gaps: file.state === "unreadable" ? ["context-unreadable"] : [] };
  const item = { text: toShortText(file.text, MAX_CONTEXT_FILE_LENGTH), href: links.settings };
  if (file.state === "unchanged")
    return { given: file.text ? [{ kind: "context-file", ...item, certainty: "inferred" }] : [] };
  return { gaps: ["context-edited"], notGiven: file.editedAt < askedAt ? [{ kind: "context-edit", ...item }] : [] };
}

function readSystemPromptMemoryInput(
  ledger: Ledger,
  prompt: SystemPrompt | null,
  pack: JsonObject,
  at: number,
): PartialModelInput {
  const inScope = new Set(parseMemoryEntries(pack.static_memory).map(({ id }) => id));
  const missed = getSystemPromptMemories(ledger).flatMap((memory) => {
    const state = getMemorySystemPromptStatus(memory, prompt);
    const wasInForce = memory.at <= at && Math.min(memory.endedAt ?? Infinity, memory.expiresAt ?? Infinity) > at;
    const isExpected = state === "unreachable" ? inScope.has(memory.id) : wasInForce;
    return state && state !== "given" && isExpected ? { state, memory } : [];
  });
  const certainty = prompt?.isCertain ? "recorded" : "inferred";
  return {
    given: prompt?.standing?.map((claim) => ({
      ...memoryToModelInputItem(ledger, "standing" as const, claim),
      certainty,
    })),
    notGiven: missed
      .slice(0, OMITTED_ITEM_LIST_LIMITS.memories)
      .map(({ state, memory }) => memoryToModelInputItem(ledger, state, memory)),
    cutShort: missed.slice(OMITTED_ITEM_LIST_LIMITS.memories).map(({ state }) => state),
    gaps: prompt?.standing ? [] : ["start"],
    artifactIds: prompt ? [prompt.id] : [],
  };
}

function listMemoriesHermitExcluded(ledger: Ledger, pack: JsonObject): PartialModelInput {
  const reasons = Object.entries(asJsonObject(pack.excluded_reasons));
  return {
    notGiven: reasons.slice(0, OMITTED_ITEM_LIST_LIMITS.memories).flatMap(([id, reason]) => {
      const memory = getMemory(ledger, id);
      return memory
        ? { ...memoryToModelInputItem(ledger, "left-out" as const, memory), reason: toShortText(reason, 100) }
        : [];
    }),
    cutShort: reasons.length > OMITTED_ITEM_LIST_LIMITS.memories ? ["left-out"] : [],
  };
}

type EarlierMessageKind = "message" | "group-message" | "run";

/**
 * Says where to look for messages that came before a task, as `[kind, filter, limit]` entries. For a job, these are its
 * earlier runs. For a chat, they are up to `messages` from the same user and half as many from the rest of the group.
 */
function buildEarlierMessageQueries(
  { conversationId }: Exchange,
  messages: number,
): [EarlierMessageKind, TaskFilter, number][] {
  const jobId = toJobId(conversationId);
  if (jobId) return [["run", { chat: JOB_CONVERSATION_PREFIX + jobId }, OMITTED_ITEM_LIST_LIMITS.runs]];
  if (!adapterForConversation(conversationId)) return [];
  return [
    ["message", { conversationId }, messages],
    ["group-message", { chat: toChatId(conversationId), outside: conversationId }, messages >> 1],
  ];
}

/**
 * Lists earlier messages that the model was not sent, newest first. It skips the tasks whose ids are in `quoted` and
 * the follow-ups that appear in `summary`, because the model was sent both.
 */
function listMessagesNotSentToModel(
  ledger: Ledger,
  task: Exchange,
  [kind, filter, limit]: [EarlierMessageKind, TaskFilter, number],
  quoted: string[],
  summary: string,
): PartialModelInput {
  const { rows, next } = getTaskPage(ledger, { ...filter, askedFor: true, before: task.row }, limit);
  const notGiven = readExchanges(ledger, rows, buildExchangeLogContext(task.askedAt)).flatMap((earlier) => {
    const { taskId, conversationId, askedAt, request, followUps, answer } = earlier;
    const item = (at: number, text: string): ModelInputItem<EarlierMessageKind> => ({
      ...{ kind, text: toShortText(text, MAX_MESSAGE_LENGTH), href: links.task(taskId) },
      origin: { taskId, conversationId, at, person: null },
    });
    // Hermit's conversation summary, which the model is sent, quotes the newest follow-up messages. Skip those.
    const missed = followUps.filter(({ at, text }) => at < task.askedAt && !summary.includes(text.text.slice(0, 200)));
    const answered = answer && answer.at < task.askedAt ? toShortText(answer.text?.text, MAX_MESSAGE_LENGTH) : "";
    return [
      ...missed.map(({ at, text }) => item(at, text.text)).reverse(),
      ...(quoted.includes(taskId) ? [] : [{ ...item(askedAt, request.text), answer: answered }]),
    ];
  });
  return { notGiven, cutShort: next === null ? [] : [kind] };
}

const sortByKind = <T extends { kind: string }>(items: T[], kinds: readonly string[]): T[] =>
  items.toSorted((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));

function mergeModelInputs(parts: PartialModelInput[], startedAt: number | null = null): ModelInput {
  return {
    given: sortByKind(
      parts.flatMap(({ given }) => given ?? []),
      MODEL_INPUT_KINDS,
    ),
    notGiven: sortByKind(
      parts.flatMap(({ notGiven }) => notGiven ?? []),
      OMITTED_INPUT_KINDS,
    ),
    cutShort: parts.flatMap(({ cutShort }) => cutShort ?? []),
    gaps: parts.flatMap(({ gaps }) => gaps ?? []),
    artifactIds: parts.flatMap(({ artifactIds }) => artifactIds ?? []),
    startedAt,
  };
}

function rebuildModelInput(
  ledger: Ledger,
  task: Exchange,
  packId: string,
  pack: JsonObject,
  messages: number,
): ModelInput {
  const { row = Infinity, at = task.askedAt } = getArtifact(ledger, packId) ?? {};
  const services = servicesForChannel(
    listAdapters(ledger.home).map((adapter) => ({ adapter })),
    task.channel,
  );
  const prompt = readSystemPrompt(
    ledger,
    services.map(({ adapter }) => adapter),
    { row, at },
  );
  const message = readPerRequestModelInput(ledger, task, pack, packId);
  const summary = message.given?.find(({ kind }) => kind === "summary")?.text ?? "";
  const parts = [
    message,
    readSystemPromptMemoryInput(ledger, prompt, pack, at),
    prompt ? readContextFileModelInput(ledger, prompt, at) : {},
    ...buildEarlierMessageQueries(task, messages).map((source) =>
      listMessagesNotSentToModel(ledger, task, source, message.quoted, summary),
    ),
    listMemoriesHermitExcluded(ledger, pack),
  ];
  return mergeModelInputs(parts, prompt?.at);
}

/**
 * Reconstructs what the model was sent for a task, and what it was not. Among the items not sent, it lists up to
 * `messages` earlier requests by the same user, and half as many by other members of the group chat.
 */
export function readModelInput(ledger: Ledger, task: Exchange, people: PeopleLookup, messages = 20): ModelInput {
  for (const packId of getContextPackIds(ledger, task.taskId, MAX_MODEL_INPUT_RECORDS_TRIED)) {
    const stored = readStoredArtifact(ledger, packId);
    if (stored.damage || stored.cut) return mergeModelInputs([{ gaps: ["damaged"], artifactIds: [packId] }]);
    const pack = asJsonObject(parseTruncatedJson(stored));
    if (!wasContextSentToModel(pack)) continue;
    const input = rebuildModelInput(ledger, task, packId, pack, messages);
    const origins = [...input.given, ...input.notGiven].map(({ origin }) => origin).filter(isPresent);
    const askers = people.askers(
      ledger,
      origins.map(({ taskId }) => taskId),
    );
    for (const origin of origins) origin.person = askers.get(origin.taskId) ?? null;
    for (const item of [...input.given, ...input.notGiven]) {
      if (!item.origin) continue;
      item.text = maskSecretsInTaskQuote(ledger, item.origin.taskId, item.text);
      item.answer &&= maskSecretsInTaskQuote(ledger, item.origin.taskId, item.answer);
    }
    return input;
  }
  return mergeModelInputs([{ gaps: ["no-pack"] }]);
}
