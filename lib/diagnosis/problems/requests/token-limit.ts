// Detects answers truncated at the model's output token limit. Hermit does not record truncation, so it is inferred
// from the conversation's total of output tokens.
import type { Exchange } from "@/lib/hermit/exchanges";
import { isAnswered } from "../../outcomes/request";
import { type Case, cite, type Rule, say } from "../rule";
import { requesterPhraseValues, taskToChatRequest } from "./request";

/** The default of HERMIT_MAX_TOKENS. People who change it tend to choose a multiple of this. */
const DEFAULT_TOKEN_LIMIT = 2048;
/** How many output tokens a task's earlier model calls may have used before the call that hit the token limit. */
const EARLIER_CALLS_TOKEN_ALLOWANCE = 200;

export function hitTokenLimit({ ledger }: Case, { conversationId, answer }: Exchange): boolean {
  const total = ledger?.outputTokens.get(conversationId) ?? 0;
  // An output total that is a multiple of the limit suggests a truncated answer. Allow up to `EARLIER_CALLS_TOKEN_ALLOWANCE`
  // more only for a conversation's first request. For later requests, one total in ten would fall in that range by
  // chance.
  const isFirst = ledger?.chats.some((own) => own.length === 1 && own[0]?.conversationId === conversationId);
  return (
    total >= DEFAULT_TOKEN_LIMIT &&
    total % DEFAULT_TOKEN_LIMIT <= (isFirst && !answer?.text ? EARLIER_CALLS_TOKEN_ALLOWANCE : 0)
  );
}

export const answerCutByTokenLimit: Rule = (c) =>
  (c.ledger?.chats ?? []).map(([last]) => {
    if (!last || !isAnswered(c.judge(last).outcome) || !hitTokenLimit(c, last)) return null;
    const { subject } = taskToChatRequest(c.judge(last));
    return {
      ...{ code: "answer-cut", severity: "note", certainty: "inferred", subject, facts: [last], lastAt: last.askedAt },
      title: say("answer-cut.title", requesterPhraseValues(subject)),
      detail: say("answer-cut.detail", { tokens: c.ledger?.outputTokens.get(last.conversationId) ?? 0 }),
      evidence: [cite.task(last)],
      steps: [{ text: say("step.maxTokens") }],
    };
  });
