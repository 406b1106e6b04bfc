import type { Phrase } from "@/lib/i18n/phrase";
import { type Case, cite, quotedCommand, type Rule, say } from "../rule";
import { requesterPhraseValues, taskToChatRequest } from "./request";

const MIN_REPEATED_CALLS = 5;

/** A sentence about a task's last tool call, if the task made it at least `least` times in a row. Otherwise null. */
export function describeRepeatedCall({ ledger }: Case, taskId: string, least = MIN_REPEATED_CALLS): Phrase | null {
  const { call = "", repeats = 0, calls, cut = false } = ledger?.endings.get(taskId) ?? {};
  return repeats < least
    ? null
    : say("call-loop.detail", { call: quotedCommand(call, 160), repeats, atLeast: cut && repeats === calls });
}

/**
 * Notes that the last task kept repeating a tool call. If the task also went wrong, that problem mentions the loop
 * instead.
 */
export const taskRepeatsToolCall: Rule = (c) => {
  const { lastTask } = c;
  const detail = lastTask && describeRepeatedCall(c, lastTask.taskId);
  if (!detail) return null;
  const { subject } = taskToChatRequest(lastTask);
  return {
    ...{ code: "call-loop", severity: "note", subject, detail, facts: [lastTask], lastAt: lastTask.askedAt },
    title: say("call-loop.title", requesterPhraseValues(subject)),
    evidence: [cite.task(lastTask)],
  };
};
