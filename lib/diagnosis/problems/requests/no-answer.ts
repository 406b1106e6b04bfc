// A task that Hermit calls completed, and that gave no real answer.
import { cite, say } from "../rule";
import { askAgain, type Describe, requester } from "./request";

export const empty: Describe = (request) => ({
  code: "empty",
  findingCode: "answer-undelivered",
  title: say("empty.title", requester(request.subject)),
  detail: say("empty.detail", { kind: request.subject.kind }),
  steps: [{ text: say("step.seeWhatItDid"), at: request.cited }, askAgain(request)],
});

export const turnLimit: Describe = (request) => {
  const { subject, answer, turnLimit: line, cited } = request;

  const wasLost = answer?.delivery.state === "undelivered";
  return {
    ...{
      code: "turn-limit",
      findingCode: "turn-limit",
      certainty: "inferred",
      evidence: [cited, line && cite.line(line)],
    },
    // A user who was sent the model's summary knows that it gave up, and waits for nothing.
    severity: wasLost || subject.kind !== "chat" ? "owed" : "note",
    title: say("turn-limit.title", requester(subject)),
    detail: say("turn-limit.detail", { turns: line?.id ?? "?", wasLost }),
    steps: [{ text: say("step.runaway"), at: cited }],
  };
};
