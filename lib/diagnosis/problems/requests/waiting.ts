import { adapterNamed } from "@/lib/hermit/adapters";
import { outcomeTime, TASK_STALL_THRESHOLD_MS } from "../../outcomes/request";
import { durationPhraseValue, quotedCommand, quoteForShell, say } from "../rule";
import { type DescribeRequestProblem, requesterPhraseValues } from "./request";

/**
 * Describes a request that waits for an approval or a plan confirmation. For the first ten minutes it is only a note.
 */
export const describeWaitingRequest: DescribeRequestProblem = (request, c) => {
  const { pendingApproval: approval, subject, channel, cited, record } = request;
  const waited = c.now - outcomeTime(request);
  const severity = waited < TASK_STALL_THRESHOLD_MS ? "note" : "owed";
  if (!approval) {
    const command = adapterNamed(channel)?.losesSlashCommands ? "run the plan" : "/plan confirm";
    return {
      ...{ code: "plan", severity, steps: [{ text: say("step.plan"), command, at: cited }] },
      title: say("plan.title", requesterPhraseValues(subject)),
      detail: say("plan.detail", { duration: durationPhraseValue(waited) }),
    };
  }
  // Work out whether anyone was shown the approval request. A job run with a history row (`record`) may have shown it:
  // before schema 5, a job posts the approval request as its result.
  const shown = approval.cardPosted ? "card" : subject.kind === "chat" || record ? "unknown" : "nobody";
  return {
    ...{ code: subject.kind === "job" ? "awaiting-approval" : "approval", severity, findingCode: "approval-pending" },
    title: say("approval.title", requesterPhraseValues(subject)),
    detail: say("approval.detail", {
      duration: durationPhraseValue(waited),
      command: quotedCommand(approval.subject, 200),
      shown,
    }),
    // Suggest approving in the chat, because `hermit task approve` would finish the task without posting its answer.
    steps: [{ text: say("step.approve", { shown }), command: `approve ${quoteForShell(approval.id)}`, at: cited }],
  };
};
