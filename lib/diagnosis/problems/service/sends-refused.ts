import { groupBy } from "@/lib/base/collections";
import { countMarkOccurrences } from "@/lib/hermit/logs/marks";
import { isAnswered } from "../../outcomes/request";
import { describeSendRefusal } from "../requests/refusal";
import { cite, type FoundProblem, hasAnsweredSinceLogLine, type Rule, say } from "../rule";

/**
 * Reports that the chat platform refuses the bot's messages in every chat, because of the bot's credentials,
 * permissions or quota.
 */
export const platformRejectsBot: Rule = (c) => {
  const refused = c.marks
    .filter(({ kind }) => kind === "send-failed")
    .map((mark) => ({ mark, ...describeSendRefusal(c, c.adapter, mark) }));
  return [...groupBy(refused, ({ cause }) => cause)].map(([cause, own]): FoundProblem | null => {
    const last = own.at(-1);
    if (!last || (cause !== "token" && cause !== "scope" && cause !== "quota")) return null;
    return {
      code: cause === "quota" ? "quota-spent" : "send-refused",
      severity: c.state === "down" || hasAnsweredSinceLogLine(c, last.mark) ? "note" : "down",
      title: say("bot-refused.title", { reason: last.reason }),
      detail: [say("send-refused.count", { count: countMarkOccurrences(own.map(({ mark }) => mark)) }), last.words],
      ...{ about: cause, closes: "answered", error: last.error, steps: last.steps, lastAt: last.mark.before },
      facts: own.map(({ mark }) => mark),
      evidence: [cite.line(last.mark)],
    };
  });
};

/**
 * Reports outgoing messages that the chat platform refused and that no earlier rule has explained. Hermit logs a line
 * for each attempt, so the lines are grouped by error.
 */
export const sendRefused: Rule = (c, isNew) => {
  const lines = c.marks.filter((mark) => mark.kind === "send-failed" && isNew(mark));
  const lastSent = c.marks.findLast(({ kind }) => kind === "received");
  // If the last received message has a task, that task's delivery status already shows whether a retry succeeded.
  const isJudgedByTask = c.tasks.some(({ messageId }) => messageId !== null && messageId === lastSent?.id);
  const isRetry = c.tasks.some(({ outcome, answer }) => answer && !isAnswered(outcome));
  const hasFailedPost = c.marks.some(({ kind }) => kind === "job-failed" || kind === "push-failed");
  return [...groupBy(lines.toReversed(), ({ id, cause }) => cause ?? id)].slice(0, 3).map(([about, own]) => {
    const [last] = own;
    if (!last) return null;
    const { reason, words, error, steps } = describeSendRefusal(c, c.adapter, last);
    const isKnown = last.chat !== null || isRetry || (last.text.startsWith("send") ? hasFailedPost : isJudgedByTask);
    return {
      ...{
        code: "send-refused",
        about: about ?? "",
        closes: "answered",
        error,
        steps,
        facts: own,
        lastAt: last.before,
      },
      severity: isKnown || c.state === "down" || hasAnsweredSinceLogLine(c, last) ? "note" : "risk",
      title: say("send-refused.title", { reason }),
      detail: [say("send-refused.count", { count: countMarkOccurrences(own) }), words],
      evidence: [cite.line(last)],
    };
  });
};
