// Builds the index entries for a task, or for a message that belongs to no task.

import type { Action } from "@/lib/actions/action";
import { listCallEvidenceIds } from "@/lib/actions/assemble";
import type { Call } from "@/lib/actions/calls";
import { buildCallChain } from "@/lib/actions/chain";
import { readContextSentToModel } from "@/lib/actions/context";
import { callOutcome } from "@/lib/actions/outcome";
import { readPlan } from "@/lib/actions/plan";
import { findArtifactDamage } from "@/lib/actions/stored";
import { readCallTexts } from "@/lib/actions/texts";
import { isPresent } from "@/lib/base/collections";
import { links } from "@/lib/base/links";
import { excerpt, withoutMarkdown } from "@/lib/base/text";
import { deliveryOutcome, judgeTask, type Outcome } from "@/lib/diagnosis/outcomes/request";
import type { DeliveryStateReason } from "@/lib/hermit/delivery";
import type { Exchange } from "@/lib/hermit/exchanges";
import type { IncomingMessageRow } from "@/lib/hermit/ledger/conversations";
import type { LedgerEvent } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { MAX_TASK_TEXT_LENGTH } from "@/lib/hermit/ledger/tasks";
import { withoutMarkup } from "@/lib/hermit/markup";
import { hasMemories } from "@/lib/hermit/memory";
import { isJobRunConversation } from "@/lib/hermit/schedules/job";
import {
  buildKeyTimeAndTaskColumns,
  buildMissingAnswerDocument,
  buildSearchDocument,
  buildTimelineRow,
  type IndexRowsByTable,
  type PartialIndexRows,
} from "./entries";
import type { ToolCallTimelineState } from "./kinds";

/** Commands are cut to this length so that they fit in a spreadsheet cell when exported. */
const MAX_INDEXED_COMMAND_LENGTH = 32_000;
/**
 * Only this many characters of an answer are stripped of Markdown. That is enough, because its timeline row shows even
 * fewer.
 */
const MAX_ANSWER_LENGTH_FOR_TIMELINE = 1000;

/**
 * The kinds of evidence about an answer's delivery that come from the adapter's own record of what it sent. That record
 * can change without a ledger event, so the index must not store a conclusion drawn from it.
 */
const DELIVERY_EVIDENCE_FROM_ADAPTER: DeliveryStateReason[] = [
  "flag",
  "sending",
  "not-sent",
  "card-posted",
  "card-maybe-updated",
];

interface TaskTitleAndRequestFlag {
  title: string | null;
  /**
   * True if a user requested the task. False for Hermit's internal tasks, such as memory upkeep, where no person wrote
   * the request or waits for the answer.
   */
  askedFor: boolean;
}

/**
 * Returns the outcome to store in the index for a task, judged only from its ledger events. Two things can change
 * without an event, so they get provisional outcomes that the timeline resolves at query time: an answer's delivery is
 * stored as `unconfirmed`, and an unfinished task as `working`.
 */
function taskOutcomeToStoreInIndex(exchange: Exchange): Outcome {
  const { outcome } = judgeTask(exchange, 0, () => []);
  const basis = exchange.answer?.delivery.basis;
  return basis && DELIVERY_EVIDENCE_FROM_ADAPTER.includes(basis) && outcome === deliveryOutcome(basis)
    ? "unconfirmed"
    : outcome;
}

export function buildRequestAndAnswerIndexRows(
  exchange: Exchange,
  { title, askedFor }: TaskTitleAndRequestFlag,
): PartialIndexRows {
  const {
    taskId,
    conversationId,
    askedAt,
    request,
    answer,
    reason,
    state,
    lastEvent,
    messageId,
    channel,
    secondAnswer,
  } = exchange;
  const task = { id: taskId, at: askedAt, taskId, href: links.task(taskId) };
  const ended = { ...task, at: answer?.at ?? lastEvent?.at ?? askedAt };
  const messages = (askedFor ? [{ at: askedAt, text: request }, ...exchange.followUps] : []).map(({ at, text }, n) => ({
    place: { ...task, id: `${taskId} ${n}`, at },
    text,
  }));
  const outcome = taskOutcomeToStoreInIndex(exchange);
  return {
    documents: [
      ...messages.map(({ place, text }) => buildSearchDocument("message", place, text)),
      buildSearchDocument("title", task, askedFor ? title : [title, request.text].filter(isPresent).join("\n")),
      // Do not index a failed task's answer as an answer, because it is the error text.
      buildSearchDocument("answer", { ...ended, seq: exchange.answerSeq }, state === "failed" ? null : answer?.text),
      secondAnswer &&
        buildSearchDocument("answer", { ...task, id: `${taskId} again`, at: secondAnswer.at }, secondAnswer.text),
      askedFor && answer && !answer.text && buildMissingAnswerDocument(ended),
      buildSearchDocument("error", ended, (state === "failed" && answer?.text) || reason),
    ],
    timelineRows: [
      // Skip the first message: the task's own row already shows the request.
      ...messages
        .slice(1)
        .map(({ place, text }) => ({ ...buildTimelineRow("message", place, "follow-up", text.text), conversationId })),
      // A run of a scheduled job gets no task row, because the timeline shows job runs in a separate lane.
      !isJobRunConversation(conversationId) && {
        ...buildTimelineRow("task", task, outcome, askedFor ? request.text : (title ?? request.text), ended.at),
        // Leave the conversation null for an internal task, so that the timeline shows the task as Hermit's own.
        ...{ channel, conversationId: askedFor ? conversationId : null },
      },
      askedFor &&
        !isJobRunConversation(conversationId) &&
        answer && {
          ...buildTimelineRow(
            "answer",
            ended,
            outcome,
            withoutMarkdown(answer.text?.text.slice(0, MAX_ANSWER_LENGTH_FOR_TIMELINE) ?? ""),
          ),
          length: Math.max(0, Math.round(answer.at - askedAt)),
          messageId,
        },
    ],
    subjects: [
      { id: conversationId, type: "conversation", taskId: null, at: null, href: links.conversation(conversationId) },
      messageId === null ? null : { ...task, id: messageId, type: "message" },
    ],
  };
}

const buildUnreadableArtifactRows = (
  ledger: Ledger,
  ids: string[],
  kind: IndexRowsByTable["unread"][number]["kind"],
): IndexRowsByTable["unread"] =>
  ids.filter((id) => findArtifactDamage(ledger, id)).map((artifactId) => ({ artifactId, kind }));

function actionTimelineState(action: Action): ToolCallTimelineState {
  const outcome = callOutcome(action);
  return outcome === "succeeded" && action.effects.includes("deletes") ? "deletes" : outcome;
}

export function buildToolCallIndexRows(
  ledger: Ledger,
  owner: string,
  call: Call,
  texts = readCallTexts(ledger, owner, call),
): PartialIndexRows {
  const { action, input, output } = texts;
  const chain = buildCallChain(call, action);
  const sources = listCallEvidenceIds(call);
  const { id, at, taskId, tool, command, approval, effects, subject } = action;
  const outcome = callOutcome(action);
  const place = { id, at, taskId, href: links.action(id) };
  const reported = { ...place, at: action.endedAt ?? at };
  const errors = chain.map((link) => {
    if (link.kind === "execution") return link.error;
    if (link.kind === "approval") return link.state === "denied" ? link.note : null;
    return link.kind === "refusal" || (link.kind === "policy" && link.verdict === "deny") ? link.reason : null;
  });
  const kept = command === null ? null : excerpt(command, MAX_INDEXED_COMMAND_LENGTH);
  const listed = { ...action, command: kept && kept.text + (kept.cut ? " […]" : "") };
  return {
    actions: [
      {
        ...buildKeyTimeAndTaskColumns(place, "action"),
        tool,
        outcome,
        approval,
        effects: effects.join(" "),
        action: listed,
        sources,
      },
    ],
    unread: action.damage ? buildUnreadableArtifactRows(ledger, sources.artifactIds, "call") : [],
    documents: [
      buildSearchDocument("command", place, input),
      buildSearchDocument("output", reported, output),
      buildSearchDocument("error", reported, errors.filter(isPresent).join("\n")),
    ],
    timelineRows: [
      buildTimelineRow(
        "action",
        { ...place, at: action.startedAt ?? at },
        actionTimelineState(action),
        subject,
        action.endedAt,
      ),
      ...chain.map((link) =>
        link.kind === "approval"
          ? buildTimelineRow("approval", { ...place, id: link.id, at: link.at }, link.state, subject, link.resolvedAt)
          : null,
      ),
    ],
    subjects: chain.map((link) =>
      link.kind === "approval" || link.kind === "grant"
        ? { ...place, id: link.id, at: link.at, type: link.kind }
        : null,
    ),
  };
}

/** Builds the index rows for the plan that a task drafted, and for the memories that Hermit gave to the model. */
export function buildPlanAndMemoryIndexRows(ledger: Ledger, taskId: string, events: LedgerEvent[]): PartialIndexRows {
  const plan = readPlan(ledger, events, MAX_TASK_TEXT_LENGTH);
  const at = events.findLast(({ type }) => type.startsWith("plan."))?.at ?? 0;
  // Context packs are Hermit's records of what it gave the model. They are read here only to find memories, so skip
  // them if the home has no memories.
  const { items, packs } = readContextSentToModel(ledger, hasMemories(ledger) ? events : []);
  const damaged = packs.filter(({ damage }) => damage).map(({ artifactId }) => artifactId);
  return {
    documents: [buildSearchDocument("plan", { id: taskId, at, taskId, href: links.task(taskId) }, plan)],
    recalls: items.map(({ kind, id, at }) => kind === "recalled" && { memoryId: id, at: Math.floor(at) }),
    unread: [
      ...buildUnreadableArtifactRows(ledger, damaged, "context"),
      ...buildUnreadableArtifactRows(ledger, plan?.damage && plan.artifactId ? [plan.artifactId] : [], "plan"),
    ],
  };
}

export function buildTasklessMessageIndexRows(ingress: IncomingMessageRow): PartialIndexRows {
  const place = { id: ingress.id, at: ingress.at, taskId: null, href: links.conversation(ingress.conversationId) };
  const text = withoutMarkup(ingress.text);
  return {
    documents: [buildSearchDocument("message", place, text)],
    timelineRows: [{ ...buildTimelineRow("message", place, "no-task", text), conversationId: ingress.conversationId }],
  };
}
