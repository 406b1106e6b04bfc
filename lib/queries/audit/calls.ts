// Adds details that the search index lacks to the audit's tool calls: who made the request, who approved the call, and
// which calls a sub-agent tried to make.

import { uniq } from "es-toolkit";
import type { AuditedCall } from "@/lib/actions/audited";
import { maskSecrets } from "@/lib/actions/secrets";
import { groupBy, isPresent } from "@/lib/base/collections";
import { links } from "@/lib/base/links";
import { buildExchangeLogContext, readExchanges } from "@/lib/hermit/exchanges";
import { type Ledger, readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import { readHomeLogs } from "@/lib/hermit/logs/files";
import type { ServiceScope } from "@/lib/hermit/scope";
import { createChatAndPersonLabels } from "../chat-names";
import { createPeopleLookup } from "../people";
import { readSubagents } from "../task/background";

/** An open read blocks Hermit's WAL checkpoints, so rows are read in batches and the ledger is closed in between. */
export const ROWS_PER_READ = 2000;

export interface Person {
  /** The person's user id on the chat platform. */
  id: string;
  name: string;
}

export interface AuditCallWithDetails extends AuditedCall {
  /**
   * The link to the page of the tool call's receipt (Hermit's record of the result), or else to the call's own page.
   */
  href: string;
  chat: string | null;
  askedBy: Person | null;
  /** The person who granted or denied approval for this tool call. */
  decidedBy: Person | null;
  /**
   * For a call that started a sub-agent: the sub-agent's own calls, from the log. Null if the log does not show the
   * sub-agent.
   */
  attempts?: { call: string; refused: boolean }[] | null;
}

function readSubagentAttempts(ledger: Ledger, calls: AuditedCall[]): Map<string, AuditCallWithDetails["attempts"]> {
  const delegations = calls.filter(({ tool }) => tool.startsWith("delegate_"));
  const attempts = new Map<string, AuditCallWithDetails["attempts"]>(delegations.map(({ id }) => [id, null]));
  if (delegations.length === 0) return attempts;
  const byTask = groupBy(delegations.toReversed(), ({ taskId }) => taskId);
  const logs = readHomeLogs(ledger.home);
  for (const exchange of readExchanges(
    ledger,
    getTasksById(ledger, [...byTask.keys()]),
    buildExchangeLogContext(Date.now()),
  )) {
    const own = (byTask.get(exchange.taskId) ?? []).map((call) => ({ ...call, outcome: "ran" as const }));
    for (const { actionId, calls: made } of readSubagents(ledger, logs, exchange, own)) {
      attempts.set(
        actionId,
        made.map(({ call, failed }) => ({ call: maskSecrets(call), refused: failed })),
      );
    }
  }
  return attempts;
}

/**
 * Looks up the chat, people and sub-agent calls for `calls`. Returns a function that adds them to one of those calls.
 */
export function createAuditCallEnricher(
  { home, t }: ServiceScope,
  calls: AuditedCall[],
): (call: AuditedCall) => AuditCallWithDetails {
  const [people, labels] = [createPeopleLookup(home), createChatAndPersonLabels(home, t)];
  const person = (id: string | undefined): Person | null => (id ? { id, name: labels.person(id) } : null);
  const known = new Map<
    string,
    { chat?: string; asker?: string; decider?: string; attempts: AuditCallWithDetails["attempts"] }
  >();
  function readBatch(ledger: Ledger, batch: AuditedCall[]): void {
    const taskIds = uniq(batch.map(({ taskId }) => taskId));
    const chats = new Map(getTasksById(ledger, taskIds).map(({ id, conversationId }) => [id, conversationId]));
    const askers = people.askers(ledger, taskIds);
    const deciders = people.approvers(ledger, uniq(batch.map(({ approvalId }) => approvalId).filter(isPresent)));
    const attempts = readSubagentAttempts(ledger, batch);
    for (const { id, taskId, approvalId } of batch) {
      const decider = deciders.get(approvalId ?? "");
      known.set(id, { chat: chats.get(taskId), asker: askers.get(taskId), decider, attempts: attempts.get(id) });
    }
  }
  const distinct = [...new Map(calls.map((call) => [call.id, call])).values()];
  for (let from = 0; from < distinct.length; from += ROWS_PER_READ) {
    readLedgerOrThrow(home, (ledger) => readBatch(ledger, distinct.slice(from, from + ROWS_PER_READ)), undefined);
  }
  return (call) => {
    const { chat = null, asker, decider, attempts } = known.get(call.id) ?? {};
    const href = call.receiptId ? links.receipt(call.receiptId) : links.action(call.id);
    return { ...call, href, chat, askedBy: person(asker), decidedBy: person(decider), attempts };
  };
}
