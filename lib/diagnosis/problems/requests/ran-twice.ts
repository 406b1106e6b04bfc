// Reports messages that Hermit handled twice. Feishu redelivers an unacknowledged message, and Hermit forgets at each
// start which messages it has seen.
import { DAY } from "@/lib/base/durations";
import { isAnswered } from "../../outcomes/request";
import { cite, quotedCommand, quotedMessage, type Rule, say, timePhraseValue } from "../rule";
import { requesterPhraseValues, taskToChatRequest } from "./request";

export const requestRanTwice: Rule = (c) =>
  (c.ledger?.repeats ?? []).map(({ tasks, calls }) => {
    const [again, first] = [tasks[0], tasks.at(-1)];
    if (!again || !first) return null;
    const { subject } = taskToChatRequest(c.judge(again));
    const wentOn = c.tasks.some(
      ({ conversationId, row, outcome }) =>
        conversationId === again.conversationId && row > again.row && isAnswered(outcome),
    );
    // Decide whether this duplicate task needs attention, which it does for at most a day. If it made tool calls, it
    // always does, since nothing can show that their effects were undone. If it made none, it does only until the chat
    // gets a later answer, and only if no other duplicate made tool calls.
    const isOpen =
      c.now - again.askedAt < DAY &&
      (calls.length > 0 || (!wentOn && !c.ledger?.repeats.some((other) => other.calls.length > 0)));
    const commands = calls
      .map(({ text }) => text)
      .reverse()
      .join("; ");
    return {
      ...{ code: "chat-ran-twice", severity: isOpen ? "risk" : "note", subject, about: again.taskId, tasks: [again] },
      ...{ since: again.askedAt, lastAt: again.askedAt, revision: again.taskId },
      closes: calls.length > 0 ? "never" : "resumed",
      title: say("ran-twice.title", { ...requesterPhraseValues(subject), count: tasks.length }),
      detail: [
        say("ran-twice.detail", {
          text: quotedMessage(first.request.text),
          first: timePhraseValue(first.askedAt),
          again: timePhraseValue(again.askedAt),
        }),
        calls.length > 0 ? say("ran-twice.calls", { calls: quotedCommand(commands, 300) }) : say("ran-twice.noCalls"),
      ],
      evidence: [...tasks.slice(0, 5).map(cite.task), cite.chat(again.conversationId)],
      steps: [{ text: say(calls.length > 0 ? "step.undoRepeat" : "step.explainRepeat"), at: cite.task(again) }],
    };
  });
