// Hermit records nothing when the model stops at its limit of output tokens. Only the conversation's total can show it.
import type { Exchange } from "@/lib/hermit/exchanges";
import { isAnswered } from "../../outcomes/request";
import { type Case, cite, type Rule, say } from "../rule";
import { chatRequest, requesterPhraseValues } from "./request";

/** The default of HERMIT_MAX_TOKENS. People who change it tend to choose a multiple of this. */
const DEFAULT_TOKEN_LIMIT = 2048;
/** An allowance, in tokens, for the turns of a task that came before the truncated one. */
const EARLIER_TURNS_TOKENS = 200;

export function hitTokenLimit({ ledger }: Case, { conversationId, answer }: Exchange): boolean {
  const total = ledger?.outputTokens.get(conversationId) ?? 0;
  // The allowance applies only to a conversation's first request. Later, one total in ten would fall within it by
  // chance.
  const isFirst = ledger?.chats.some((own) => own.length === 1 && own[0]?.conversationId === conversationId);
  return (
    total >= DEFAULT_TOKEN_LIMIT && total % DEFAULT_TOKEN_LIMIT <= (isFirst && !answer?.text ? EARLIER_TURNS_TOKENS : 0)
  );
}

export const answerCutByTokenLimit: Rule = (c) =>
  (c.ledger?.chats ?? []).map(([last]) => {
    if (!last || !isAnswered(c.judge(last).outcome) || !hitTokenLimit(c, last)) return null;
    const { subject } = chatRequest(c.judge(last));
    return {
      ...{ code: "answer-cut", severity: "note", certainty: "inferred", subject, facts: [last], lastAt: last.askedAt },
      title: say("answer-cut.title", requesterPhraseValues(subject)),
      detail: say("answer-cut.detail", { tokens: c.ledger?.outputTokens.get(last.conversationId) ?? 0 }),
      evidence: [cite.task(last)],
      steps: [{ text: say("step.maxTokens") }],
    };
  });
