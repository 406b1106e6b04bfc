// Finds who requested a task and who approved its tool calls. People are returned as the chat platform's user ids;
// `createChatAndPersonLabels(...).person` turns an id into a name.

import { uniq } from "es-toolkit";
import { groupBy, isPresent } from "@/lib/base/collections";
import { adapterForConversation } from "@/lib/hermit/adapters";
import type { Home } from "@/lib/hermit/homes";
import { getChatConversationIds, getIncomingMessagesForTasks } from "@/lib/hermit/ledger/conversations";
import type { Ledger } from "@/lib/hermit/ledger/open";
import {
  type ApprovalDecision,
  getApprovalDecisions,
  getApprovalTaskIds,
  getUserRequestedTasks,
  wasMessageTakenAsRequest,
} from "@/lib/hermit/ledger/people";
import type { TaskFilter } from "@/lib/hermit/ledger/tasks";
import { readHomeLogs } from "@/lib/hermit/logs/files";
import { findSenders, type SenderAttribution } from "@/lib/hermit/logs/senders";
import { extractPlatformMessageId, groupMemberId } from "@/lib/hermit/markup";
import type { ServiceScope } from "@/lib/hermit/scope";
import { filterUnrecordedSenders, readSenders } from "@/lib/store/senders";
import { buildFilterChoices, createChatAndPersonLabels, type FilterChoices } from "./chat-names";

/**
 * Looks up the users behind conversations, tasks and approvals. Each method maps the given ids to user ids, and omits
 * those whose user is unknown. The number of database queries does not grow with the number of ids.
 */
export interface PeopleLookup {
  /** Maps each conversation id to its user: the group member, or the person in the direct chat. */
  inConversations(conversationIds: string[]): Map<string, string>;
  /** Maps each task id to the user who asked for it. Job runs and Hermit's internal tasks are omitted. */
  askers(ledger: Ledger, taskIds: string[]): Map<string, string>;
  /**
   * Maps each approval id to the user who granted or denied it. That is known only for decisions typed in a chat, from
   * Feishu's log.
   */
  approvers(ledger: Ledger, approvalIds: string[]): Map<string, string>;
}

const personInConversationId = (conversationId: string): string | null =>
  groupMemberId(conversationId) ??
  adapterForConversation(conversationId)?.directChatUser?.exec(conversationId)?.[1] ??
  null;

/**
 * Returns the user who first made an approval decision. `typed` are the decisions sent as chat messages, and `decided`
 * are all those in the ledger. If `decided` is longer, returns undefined, because the first decision may have come from
 * a button or a terminal, where no sender is recorded.
 */
function findFirstDecisionSender(typed: SenderAttribution[], decided: ApprovalDecision[]): string | undefined {
  return typed.length >= decided.length ? typed[0]?.person : undefined;
}

/** Creates a `PeopleLookup`. It reads nothing until one of its methods is called. */
export function createPeopleLookup(home: Home): PeopleLookup {
  let logged: Map<string, SenderAttribution[]> | undefined;

  /**
   * Maps each of `subjects` (ids of chats, approvals or messages) to records of who sent the related messages. Records
   * saved in the console's database come first, followed by any that are only in Hermit's log.
   */
  function sendersAbout(subjects: string[]): Map<string, SenderAttribution[]> {
    if (subjects.length === 0) return new Map();
    logged ??= groupBy(readHomeLogs(home).flatMap(findSenders), ({ subject }) => subject);
    const kept = readSenders(home, subjects);
    const seen = subjects.flatMap((subject) => logged?.get(subject) ?? []);
    return groupBy([...kept, ...filterUnrecordedSenders(seen, kept)], ({ subject }) => subject);
  }

  function inConversations(conversationIds: string[]): Map<string, string> {
    const ids = uniq(conversationIds).filter(adapterForConversation);
    const senders = sendersAbout(ids.filter((id) => !personInConversationId(id)));
    return new Map(
      ids.flatMap((id) => {
        const person = personInConversationId(id) ?? senders.get(id)?.[0]?.person;
        return person ? [[id, person] as const] : [];
      }),
    );
  }

  function askers(ledger: Ledger, taskIds: string[]): Map<string, string> {
    const tasks = getUserRequestedTasks(ledger, taskIds);
    const people = inConversations(tasks.map(({ conversationId }) => conversationId));
    return new Map(
      tasks.flatMap(({ id, conversationId }) => {
        const person = people.get(conversationId);
        return person ? [[id, person] as const] : [];
      }),
    );
  }

  function approvers(ledger: Ledger, approvalIds: string[]): Map<string, string> {
    const taskIds = approvalIds.length === 0 ? [] : getApprovalTaskIds(ledger, approvalIds);
    if (taskIds.length === 0) return new Map();
    const decisions = getApprovalDecisions(ledger, taskIds);
    const ingresses = groupBy(getIncomingMessagesForTasks(ledger, taskIds), ({ taskId }) => taskId);
    const requests = [...ingresses.values()].flat().map(({ prompt }) => extractPlatformMessageId(prompt));
    const senders = sendersAbout(
      uniq([...decisions.map(({ approvalId }) => approvalId), ...requests.filter(isPresent)]),
    );
    const found = new Map<string, string>();

    for (const [approvalId, own] of groupBy(decisions, (one) => one.approvalId)) {
      const isLikeLast = ({ action }: SenderAttribution | ApprovalDecision): boolean => action === own.at(-1)?.action;
      const person = findFirstDecisionSender(
        (senders.get(approvalId) ?? []).filter(isLikeLast),
        own.filter(isLikeLast),
      );
      if (person) found.set(approvalId, person);
    }

    // A user can grant approvals by typing just "approve", with no approval id. Credit a task's remaining grants to the
    // first such sender, but only if there are at least as many of these messages as grants.
    const unexplained = decisions.filter(({ approvalId, action }) => action === "granted" && !senders.has(approvalId));
    for (const [taskId, grants] of groupBy(unexplained, (one) => one.taskId)) {
      const typed = (ingresses.get(taskId) ?? []).flatMap(({ prompt, conversationId }) =>
        (senders.get(extractPlatformMessageId(prompt) ?? "") ?? []).filter(
          ({ messageId }) => !wasMessageTakenAsRequest(ledger, conversationId, messageId),
        ),
      );
      const person = findFirstDecisionSender(typed, grants);
      if (person) for (const { approvalId } of grants) found.set(approvalId, person);
    }
    return found;
  }

  return { inConversations, askers, approvers };
}

export interface TaskRequesterAndApprovers {
  /** What started the task: a chat message, Hermit itself, or (`automatic`) a job, a webhook or a command. */
  origin: "chat" | "hermit" | "automatic";
  askedBy: string | null;
  /** The last decision on each of the task's approvals, and the id of the user who made it, if known. */
  decisions: { id: string; resolution: ApprovalDecision["action"]; by: string | null }[];
}

/**
 * Reads who asked for a task and who decided its approvals. Pass `withDecisions` as false to skip the decisions, which
 * need a scan of the task's events.
 */
export function readRequesterAndApprovers(
  ledger: Ledger,
  people: PeopleLookup,
  taskId: string,
  withDecisions = true,
): TaskRequesterAndApprovers {
  const [asked] = getUserRequestedTasks(ledger, [taskId]);
  const decided = withDecisions ? getApprovalDecisions(ledger, [taskId]) : [];
  const last = new Map(decided.map(({ approvalId, action }) => [approvalId, action]));
  const approvers = people.approvers(ledger, [...last.keys()]);
  return {
    origin: !asked ? "hermit" : adapterForConversation(asked.conversationId) ? "chat" : "automatic",
    askedBy: people.askers(ledger, [taskId]).get(taskId) ?? null,
    decisions: [...last].map(([id, resolution]) => ({ id, resolution, by: approvers.get(id) ?? null })),
  };
}

/** Builds a filter that selects the tasks that one user requested, in any chat. */
export function buildRequesterFilter(ledger: Ledger, person: string): TaskFilter {
  const people = createPeopleLookup(ledger.home).inConversations(getChatConversationIds(ledger));
  return { askedFor: true, conversationIds: [...people].flatMap(([id, own]) => (own === person ? id : [])) };
}

/**
 * Lists the options of the "person" filter, with people who have a display name first. The currently selected id,
 * `chosen`, is always included.
 */
export function listPersonFilterChoices({ home, t }: ServiceScope, chosen: string | undefined): FilterChoices {
  const labels = createChatAndPersonLabels(home, t);
  const { chats, members } = labels.known();
  const people = createPeopleLookup(home).inConversations([...members, ...chats]);
  return buildFilterChoices(uniq([...people.values()]), chosen, labels.person, labels.isNamed);
}
