// Reports webhook routes whose newest call failed or never became a task.
import { groupBy } from "@/lib/base/collections";

import { toWebhookRoute } from "@/lib/hermit/markup";
import {
  cite,
  formatErrorForDisplay,
  formatLoggedError,
  type ProblemSubject,
  quotedText,
  type Rule,
  say,
} from "../rule";
import { requesterPhraseValues } from "./request";
import { describeRequest } from "./requests";

const MAX_WEBHOOK_ROUTES = 50;

const webhookSubject = (id: string): ProblemSubject => ({ kind: "webhook", id, name: id });

export const webhookCallProblems: Rule = (c) => {
  const tasks = c.ledger?.webhooks ?? [];
  const errors = c.marks.filter(({ kind }) => kind === "webhook-failed").reverse();
  const untasked = [...groupBy(errors, ({ id }) => id ?? "?")].slice(0, MAX_WEBHOOK_ROUTES).map(([id, facts]) => {
    const [last] = facts;
    if (!last || tasks.some((task) => toWebhookRoute(task.conversationId) === id && task.askedAt > last.before))
      return null;
    return {
      ...{
        code: "webhook-no-task",
        severity: "owed" as const,
        subject: webhookSubject(id),
        facts,
        lastAt: last.before,
      },
      title: say("webhook-no-task.title", requesterPhraseValues(webhookSubject(id))),
      detail: say("problem.error", { error: formatErrorForDisplay(formatLoggedError(last), 360) }),
      error: quotedText(formatLoggedError(last), 2000),
      evidence: [cite.line(last)],
      steps: [{ text: say("step.resend", { inChat: false }) }],
      revision: `${last.file} ${last.origin.offset}`,
    };
  });
  const requests = tasks.map((task) => ({
    ...c.judge(task),
    subject: webhookSubject(toWebhookRoute(task.conversationId)),
    cited: cite.task(task),
  }));
  return [...untasked, ...requests.map((request) => describeRequest(request, c))];
};
