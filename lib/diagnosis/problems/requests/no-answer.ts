// Describes tasks that Hermit marked as completed although they gave no usable answer.
import type { AnswerFlaw } from "@/lib/hermit/answer-flaw";
import type { Exchange } from "@/lib/hermit/exchanges";
import type { Quotation } from "@/lib/i18n/phrase";
import { causeOfModelError } from "../../causes";
import { flawInAnswer } from "../../outcomes/request";
import { remedyStepsForModelError } from "../../remedies";
import type { RemedyStep } from "../../verdict";
import { type Case, cite, type FoundProblem, formatErrorForDisplay, quotedText, say } from "../rule";
import { askAgainStep, type DescribeRequestProblem, requesterPhraseValues } from "./request";
import { hitTokenLimit } from "./token-limit";

/**
 * Quotes a bot's answer as an error. It is flagged as a message, so that output which omits chat messages omits it too.
 */
export const quoteAnswerAsError = (text: string, raw = false): Quotation => ({
  ...(raw ? quotedText(text, 2000) : formatErrorForDisplay(text)),
  isMessage: true,
});

export function badAnswerRemedy(c: Case, task: Exchange, flaw: AnswerFlaw): RemedyStep[] {
  const cause = flaw === "error" ? causeOfModelError(task.answer?.text?.text ?? "") : "other";
  if (cause === "allowance" || cause === "name") return remedyStepsForModelError(c, cause);
  return [{ text: say(flaw === "nothing" && hitTokenLimit(c, task) ? "step.maxTokens" : `step.bad-answer.${flaw}`) }];
}

const isModelProblem: FoundProblem["follows"] = ({ subject }) => subject.kind === "model";

export const describeEmptyAnswer: DescribeRequestProblem = (request, c) => ({
  ...{ code: "empty", findingCode: "answer-undelivered", follows: isModelProblem },
  title: say("empty.title", requesterPhraseValues(request.subject)),
  detail: say("empty.detail", { kind: request.subject.kind }),
  steps: [
    { text: say("step.seeWhatItDid"), at: request.cited },
    ...(hitTokenLimit(c, request) ? badAnswerRemedy(c, request, "nothing") : []),
    askAgainStep(request),
  ],
});

export const describeUnusableAnswer: DescribeRequestProblem = (request, c) => {
  const flaw = flawInAnswer(request) === "markup" ? "markup" : "error";
  const text = request.answer?.text?.text ?? "";
  return {
    ...{ code: "unusable", certainty: "inferred", follows: isModelProblem, error: quoteAnswerAsError(text, true) },
    title: say(`unusable.${flaw}`, requesterPhraseValues(request.subject)),
    detail:
      flaw === "error" ? say("problem.error", { error: quoteAnswerAsError(text) }) : say("unusable.markup.detail"),
    steps: [...badAnswerRemedy(c, request, flaw), askAgainStep(request)],
  };
};

export const describeTurnLimitHit: DescribeRequestProblem = (request) => {
  const { subject, answer, turnLimit: line, cited } = request;

  const wasLost = answer?.delivery.state === "undelivered";
  return {
    ...{
      code: "turn-limit",
      findingCode: "turn-limit",
      certainty: "inferred",
      evidence: [cited, line && cite.line(line)],
    },
    // A chat user who received the model's summary knows that the task gave up, so the problem is only a note.
    severity: wasLost || subject.kind !== "chat" ? "owed" : "note",
    title: say("turn-limit.title", requesterPhraseValues(subject)),
    detail: say("turn-limit.detail", { turns: line?.id ?? "?", wasLost }),
    steps: [{ text: say("step.runaway"), at: cited }],
  };
};
