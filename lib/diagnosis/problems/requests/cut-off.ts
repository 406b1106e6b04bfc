import { say } from "../rule";
import { askAgainStep, type DescribeRequestProblem, newSessionStep, requesterPhraseValues } from "./request";

export const describeCutOffRequest: DescribeRequestProblem = (request, c) => {
  const { subject, stage, interruption, cited, state } = request;
  const isDown = c.services.every(
    (service) => service.state === "down" || (subject.kind === "chat" && service.adapter !== c.adapter),
  );
  return {
    code: "cut-off",
    findingCode: interruption ? "task-interrupted" : isDown ? "task-cut-off" : "task-orphaned",
    certainty: interruption ? "recorded" : "inferred",
    title: say("cut-off.title", requesterPhraseValues(subject)),
    detail: interruption || !stage ? say("cut-off.restart") : say("cut-off.detail", { where: say(`where.${stage}`) }),
    // If a chat's task is still unfinished, suggest starting a new conversation. Otherwise Hermit would append the
    // chat's next messages to that task instead of answering them.
    steps: [
      { text: say("step.seeWhatItDid"), at: cited },
      subject.kind === "chat" && state === "open" && newSessionStep(request),
      askAgainStep(request),
    ],
    follows: ({ role, adapter }) => isDown && role === "state" && (subject.kind !== "chat" || adapter === c.adapter),
  };
};
