// Rebuilds what the model was sent at the start of a task, and lists what a user might expect it to have been sent but
// was not. This quotes other chats, so incidents never include it.
import { isSentPack } from "@/lib/actions/context";
import { parseTruncatedJson, readStoredArtifact } from "@/lib/actions/stored";
import { present } from "@/lib/base/collections";
import { type Fields, fields, list, string } from "@/lib/base/json";
import { linkById, links } from "@/lib/base/links";
import { excerpt } from "@/lib/base/text";
import { servicesForChannel } from "@/lib/diagnosis/outcomes/request";
import { adapterForConversation } from "@/lib/hermit/adapters";
import { type Exchange, exchangeContext, readExchanges } from "@/lib/hermit/exchanges";
import { listAdapters } from "@/lib/hermit/homes";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getPackIds } from "@/lib/hermit/ledger/packs";
import { getArtifact } from "@/lib/hermit/ledger/records";
import { getTaskPage, getTasksById, type TaskFilter } from "@/lib/hermit/ledger/tasks";
import { toChatId, withoutMarkup } from "@/lib/hermit/markup";
import { getMemory, getStandingMemories } from "@/lib/hermit/memory";
import { JOB_CONVERSATION, toJobId } from "@/lib/hermit/schedules/job";
import { maskQuotation } from "../audit/leaks";
import { findOriginatingRequest } from "../memory";
import type { People } from "../people";
import {
  type Claim,
  parseClaims,
  readContextFile,
  readSystemPrompt,
  type SystemPrompt,
  standingState,
} from "./system-prompt";

const PACKS_TRIED = 8;
const TEXT_LIMIT = 4000;
const CONTEXT_LIMIT = 20_000;
const MESSAGE_LIMIT = 600;
const LISTED = { runs: 3, memories: 20 };

/** In the order in which the model reads them. */
export const GIVEN_KINDS = [
  ...(["context-file", "standing", "summary", "open-task"] as const),
  ...(["earlier", "belief", "recalled", "request"] as const),
];
export type GivenKind = (typeof GIVEN_KINDS)[number];

/** The likeliest reasons for a forgotten instruction come first. */
const NOT_GIVEN_KINDS = [
  "waiting",
  "context-edit",
  "surplus",
  "unreachable",
  "message",
  "group-message",
  "run",
  "left-out",
] as const;
type NotGivenKind = (typeof NOT_GIVEN_KINDS)[number];

/** The request in which something was said, or taught. */
export interface Origin {
  taskId: string;
  conversationId: string;
  at: number;
  person: string | null;
}

export interface Item<Kind = GivenKind | NotGivenKind> {
  kind: Kind;
  text: string;
  /** The bot's answer, if `text` is an earlier request. */
  answer?: string;
  href: string | null;
  origin?: Origin;
  /** Hermit's reason for leaving a memory out. */
  reason?: string;
}

/** What cannot be recovered, beyond the rest of the system prompt, which is never stored. */
export type Gap = "no-pack" | "damaged" | "start" | "context-edited" | "context-unreadable" | "summary";

export interface ModelInput {
  given: (Item<GivenKind> & { certainty: "recorded" | "inferred" })[];
  notGiven: Item<NotGivenKind>[];
  /** The kinds of which `notGiven` lists only the newest. */
  cutShort: NotGivenKind[];
  gaps: Gap[];
  /** When the system prompt was built. */
  startedAt: number | null;
  /** The stored files that all this was read from. */
  artifactIds: string[];
}

type Part = Partial<ModelInput>;

function shortened(value: unknown, limit = TEXT_LIMIT): string {
  const { text, cut } = excerpt(withoutMarkup(string(value) ?? ""), limit);
  return cut ? `${text} […]` : text;
}

function findOrigin(ledger: Ledger, taskId: string | null): Origin | undefined {
  const [task] = getTasksById(ledger, taskId ? [taskId] : []);
  return task && { taskId: task.id, conversationId: task.conversationId, at: task.createdAt, person: null };
}

function memoryItem<Kind>(ledger: Ledger, kind: Kind, { id, text }: Claim): Item<Kind> {
  const writer = getMemory(ledger, id)?.taskId;
  const origin = findOrigin(ledger, writer ? findOriginatingRequest(ledger, writer) : null);
  return { kind, text: shortened(text), href: linkById(id), origin };
}

function fromMessage(ledger: Ledger, task: Exchange, pack: Fields, packId: string): Part & { quoted: string[] } {
  const summaryId = string(pack.session_projection_ref);
  const stored = summaryId ? readStoredArtifact(ledger, summaryId) : null;
  const projection = fields(stored && !stored.damage && parseTruncatedJson(stored));
  const summary = string(projection.summary);
  const carried = fields(pack.carry_forward);
  const earlierId = string(carried.anchor_task_id);
  const openTasks = list(projection.open_tasks)
    .map(fields)
    .flatMap(({ task_id, title }) =>
      typeof task_id === "string" && task_id !== task.taskId ? { task_id, title } : [],
    );
  const followUps = list(pack.bound_ingress_deltas)
    .map(fields)
    .filter(({ resolution }) => resolution === "append_note");
  const fromTask = (kind: GivenKind, id: string, text: unknown): Item<GivenKind> => ({
    ...{ kind, text: shortened(text), href: links.task(id) },
    origin: findOrigin(ledger, id),
  });
  const items: (Item<GivenKind> | null)[] = [
    summary && summaryId ? { kind: "summary", text: shortened(summary), href: links.artifact(summaryId) } : null,
    ...openTasks.map(({ task_id, title }) => fromTask("open-task", task_id, title)),
    earlierId
      ? {
          ...fromTask("earlier", earlierId, carried.anchor_goal || carried.anchor_user_request || carried.anchor_title),
          answer: shortened(carried.outcome_summary),
        }
      : null,
    ...parseClaims(pack.selected_beliefs).map((claim) => memoryItem(ledger, "belief" as const, claim)),
    ...parseClaims(pack.retrieval_memory).map((claim) => memoryItem(ledger, "recalled" as const, claim)),
    ...[fields(pack.task_summary).goal || task.request.text, ...followUps.map(({ raw_excerpt }) => raw_excerpt)].map(
      (text) => ({ kind: "request" as const, text: shortened(text), href: links.artifact(packId) }),
    ),
  ];
  return {
    given: items.filter(present).map((item) => ({ ...item, certainty: "recorded" })),
    gaps: stored && summary === null ? ["summary"] : [],
    artifactIds: [packId, summaryId].filter(present),
    quoted: [earlierId, ...openTasks.map(({ task_id }) => task_id)].filter(present),
  };
}

function fromContextFile(ledger: Ledger, prompt: SystemPrompt, askedAt: number): Part {
  const file = readContextFile(ledger.home, prompt.at);
  if (!("text" in file)) return { gaps: file.state === "unreadable" ? ["context-unreadable"] : [] };
  const item = { text: shortened(file.text, CONTEXT_LIMIT), href: links.settings };
  if (file.state === "unchanged")
    return { given: file.text ? [{ kind: "context-file", ...item, certainty: "inferred" }] : [] };
  return { gaps: ["context-edited"], notGiven: file.editedAt < askedAt ? [{ kind: "context-edit", ...item }] : [] };
}

function fromStandingMemories(ledger: Ledger, prompt: SystemPrompt | null, pack: Fields, at: number): Part {
  const inScope = new Set(parseClaims(pack.static_memory).map(({ id }) => id));
  const missed = getStandingMemories(ledger).flatMap((memory) => {
    const state = standingState(memory, prompt);
    const wasInForce = memory.at <= at && Math.min(memory.endedAt ?? Infinity, memory.expiresAt ?? Infinity) > at;
    const isExpected = state === "unreachable" ? inScope.has(memory.id) : wasInForce;
    return state && state !== "given" && isExpected ? { state, memory } : [];
  });
  const certainty = prompt?.isCertain ? "recorded" : "inferred";
  return {
    given: prompt?.standing?.map((claim) => ({ ...memoryItem(ledger, "standing" as const, claim), certainty })),
    notGiven: missed.slice(0, LISTED.memories).map(({ state, memory }) => memoryItem(ledger, state, memory)),
    cutShort: missed.slice(LISTED.memories).map(({ state }) => state),
    gaps: prompt?.standing ? [] : ["start"],
    artifactIds: prompt ? [prompt.id] : [],
  };
}

function leftOutMemories(ledger: Ledger, pack: Fields): Part {
  const reasons = Object.entries(fields(pack.excluded_reasons));
  return {
    notGiven: reasons.slice(0, LISTED.memories).flatMap(([id, reason]) => {
      const memory = getMemory(ledger, id);
      return memory ? { ...memoryItem(ledger, "left-out" as const, memory), reason: shortened(reason, 100) } : [];
    }),
    cutShort: reasons.length > LISTED.memories ? ["left-out"] : [],
  };
}

type EarlierMessageKind = "message" | "group-message" | "run";

/** Where to find what was said before a task, and how much of it to list. The asker's own words matter the most. */
function earlierSources({ conversationId }: Exchange, messages: number): [EarlierMessageKind, TaskFilter, number][] {
  const jobId = toJobId(conversationId);
  if (jobId) return [["run", { chat: JOB_CONVERSATION + jobId }, LISTED.runs]];
  if (!adapterForConversation(conversationId)) return [];
  return [
    ["message", { conversationId }, messages],
    ["group-message", { chat: toChatId(conversationId), outside: conversationId }, messages >> 1],
  ];
}

/** Lists earlier messages that the model was not sent, newest first. `quoted` are the tasks that it was sent. */
function earlierMessages(
  ledger: Ledger,
  task: Exchange,
  [kind, filter, limit]: [EarlierMessageKind, TaskFilter, number],
  quoted: string[],
  summary: string,
): Part {
  const { rows, next } = getTaskPage(ledger, { ...filter, askedFor: true, before: task.row }, limit);
  const notGiven = readExchanges(ledger, rows, exchangeContext(task.askedAt)).flatMap((earlier) => {
    const { taskId, conversationId, askedAt, request, followUps, answer } = earlier;
    const item = (at: number, text: string): Item<EarlierMessageKind> => ({
      ...{ kind, text: shortened(text, MESSAGE_LIMIT), href: links.task(taskId) },
      origin: { taskId, conversationId, at, person: null },
    });
    // Hermit's summary quotes the newest follow-ups.
    const missed = followUps.filter(({ at, text }) => at < task.askedAt && !summary.includes(text.text.slice(0, 200)));
    const answered = answer && answer.at < task.askedAt ? shortened(answer.text?.text, MESSAGE_LIMIT) : "";
    return [
      ...missed.map(({ at, text }) => item(at, text.text)).reverse(),
      ...(quoted.includes(taskId) ? [] : [{ ...item(askedAt, request.text), answer: answered }]),
    ];
  });
  return { notGiven, cutShort: next === null ? [] : [kind] };
}

const inOrder = <T extends { kind: string }>(items: T[], kinds: readonly string[]): T[] =>
  items.toSorted((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));

function combine(parts: Part[], startedAt: number | null = null): ModelInput {
  return {
    given: inOrder(
      parts.flatMap(({ given }) => given ?? []),
      GIVEN_KINDS,
    ),
    notGiven: inOrder(
      parts.flatMap(({ notGiven }) => notGiven ?? []),
      NOT_GIVEN_KINDS,
    ),
    cutShort: parts.flatMap(({ cutShort }) => cutShort ?? []),
    gaps: parts.flatMap(({ gaps }) => gaps ?? []),
    artifactIds: parts.flatMap(({ artifactIds }) => artifactIds ?? []),
    startedAt,
  };
}

function rebuild(ledger: Ledger, task: Exchange, packId: string, pack: Fields, messages: number): ModelInput {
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
  const message = fromMessage(ledger, task, pack, packId);
  const summary = message.given?.find(({ kind }) => kind === "summary")?.text ?? "";
  const parts = [
    message,
    fromStandingMemories(ledger, prompt, pack, at),
    prompt ? fromContextFile(ledger, prompt, at) : {},
    ...earlierSources(task, messages).map((source) => earlierMessages(ledger, task, source, message.quoted, summary)),
    leftOutMemories(ledger, pack),
  ];
  return combine(parts, prompt?.at);
}

/** `messages` is how many of the asker's earlier requests are listed. Of the group's others, half as many are. */
export function readModelInput(ledger: Ledger, task: Exchange, people: People, messages = 20): ModelInput {
  for (const packId of getPackIds(ledger, task.taskId, PACKS_TRIED)) {
    const stored = readStoredArtifact(ledger, packId);
    if (stored.damage || stored.cut) return combine([{ gaps: ["damaged"], artifactIds: [packId] }]);
    const pack = fields(parseTruncatedJson(stored));
    if (!isSentPack(pack)) continue;
    const input = rebuild(ledger, task, packId, pack, messages);
    const origins = [...input.given, ...input.notGiven].map(({ origin }) => origin).filter(present);
    const askers = people.askers(
      ledger,
      origins.map(({ taskId }) => taskId),
    );
    for (const origin of origins) origin.person = askers.get(origin.taskId) ?? null;
    for (const item of [...input.given, ...input.notGiven]) {
      if (!item.origin) continue;
      item.text = maskQuotation(ledger, item.origin.taskId, item.text);
      item.answer &&= maskQuotation(ledger, item.origin.taskId, item.answer);
    }
    return input;
  }
  return combine([{ gaps: ["no-pack"] }]);
}
