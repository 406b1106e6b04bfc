import { adapterNamed } from "@/lib/hermit/adapters";
import { quotedWaitingReason } from "@/lib/i18n/phrase";
import { lastProgressAt } from "../../outcomes/request";
import {
  cite,
  durationPhraseValue,
  formatErrorForDisplay,
  quotedText,
  remedyForPersistentError,
  restartStep,
  say,
} from "../rule";
import {
  askAgainStep,
  type DescribeRequestProblem,
  findExceptionAfterTask,
  newSessionStep,
  requesterPhraseValues,
} from "./request";

export const describeStalledRequest: DescribeRequestProblem = (request, c) => {
  const { subject, stage, reason, followUps, cited } = request;
  const line = reason ? undefined : findExceptionAfterTask(c, request);
  // On an adapter that handles one message at a time, a running task blocks every chat. If a later task exists, this
  // task is not blocking; it may have moved to the background.
  const holdsAll =
    !!adapterNamed(request.channel)?.handlesOneAtATime &&
    request.status === "running" &&
    c.lastTask?.taskId === request.taskId;
  const abandoned = [
    { text: say("step.seeWhatItDid"), at: cited },
    subject.kind === "chat" && newSessionStep(request),
    askAgainStep(request),
  ];
  return {
    ...{ code: "stalled", certainty: "inferred", facts: [line], evidence: [cited, line && cite.line(line)] },
    ...(holdsAll && { severity: "down" }),
    title: say(holdsAll ? "stalled.holdsAll" : "stalled.title", requesterPhraseValues(subject)),
    detail: [
      say("stalled.detail", {
        duration: durationPhraseValue(c.now - lastProgressAt(request)),
        where: say(`where.${stage ?? "model"}`),
      }),
      holdsAll && say("stalled.oneAtATime", { platform: say("platform", { adapter: request.channel }) }),
      reason !== null && say("stalled.reason", { reason: quotedWaitingReason(reason, 260) }),
      !!line?.cause && say("problem.errorAfter", { error: formatErrorForDisplay(line.cause) }),
      followUps.length > 0 && say("stalled.followUps", { count: followUps.length }),
    ],
    error: !!line?.cause && quotedText(line.cause, 2000),
    steps: stage === "blocked" ? abandoned : [remedyForPersistentError(line?.cause), restartStep(c)],
    follows: ({ severity, role, code, subject: other, adapter }) => {
      const holdsItUp =
        other.kind === "part" ? stage === "unclaimed" : code !== "connection-lost" && role !== undefined;
      return stage !== "blocked" && severity === "down" && adapter === c.adapter && holdsItUp;
    },
  };
};
