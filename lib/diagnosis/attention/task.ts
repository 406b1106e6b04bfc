// What is wrong with one task, for a chat or a webhook.
import { present } from "@/lib/base/collections";
import { MINUTE } from "@/lib/base/durations";
import type { Exchange } from "@/lib/hermit/exchanges";
import type { LogMark, MarkKind } from "@/lib/hermit/logs/marks";
import { chatOf } from "@/lib/hermit/markup";
import { duration, quoted, quotedCommand, quotedWaitingReason, type Sentences, say } from "@/lib/i18n/phrase";
import { refusalIn } from "../alive";
import { awaitsPlan, type Case, isDown, isOrphan, lastProgress, quotedReason, STALL } from "../case";
import { modelCauseOf } from "../causes";
import { cite } from "../cite";
import { runawayOf } from "../findings/own-doing";
import { taskSteps } from "../task-steps";
import { DISPATCHER, MODEL, type Opened } from "./item";

const REASON = 260;

export interface Trouble extends Omit<Opened, "subject" | "adapter"> {
  /** When it happened, or the latest that it can have. */
  at: number;
}

/** It is unfinished, and it is too early to call that a fault. */
export const isInProgress = (c: Case, task: Exchange): boolean =>
  (task.state === "open" || task.state === "awaiting-approval") && stateOf(c, task) === null;

function stateOf(c: Case, task: Exchange): [code: string, text: Sentences] | null {
  const { state, stage, answer, pendingApproval, reason, interruption } = task;
  const waited = c.now - (pendingApproval?.at ?? lastProgress(task));
  const long = duration(waited);
  if (pendingApproval)
    return waited < STALL
      ? null
      : [
          "approval",
          [
            say("attention.approval", {
              duration: long,
              subject: quotedCommand(pendingApproval.subject, REASON),
              id: pendingApproval.id,
            }),
          ],
        ];
  if (awaitsPlan(task))
    return waited < STALL ? null : ["plan", [say("attention.plan", { duration: long }), say("awaiting-plan.detail")]];
  if (state === "failed" || (state === "cancelled" && interruption)) {
    const why = reason ?? interruption;
    return [
      "failed",
      [why ? say("attention.failed", { reason: quotedReason(task, why) }) : say("attention.failed.noReason")],
    ];
  }
  if (stage) {
    const where = say(`where.${stage}`);
    if (stage !== "blocked" && (isDown(c) || isOrphan(c, task)))
      return ["cut-off", [say("attention.cutOff", { where })]];
    return waited < STALL
      ? null
      : [
          "stalled",
          [
            say("attention.stalled", { duration: long, where }),
            reason !== null && say("unfinished.reason", { reason: quotedWaitingReason(reason, REASON) }),
          ],
        ];
  }
  if (answer?.delivery.state !== "undelivered") return null;
  const { basis, refusal } = answer.delivery;
  if (basis === "empty") return ["empty", [say("basis.empty")]];
  return ["undelivered", [say("attention.undelivered"), say(`basis.${basis}`), refusal && refusalIn(refusal)]];
}

function blamesOf(c: Case, task: Exchange, code: string): Opened["blames"] {
  const cause = modelCauseOf(task);
  if (cause) return cause === "context" ? [] : [MODEL];
  if (code === "cut-off" && isDown(c)) return [{ kind: "service", id: c.adapter }];
  return task.stage === "unclaimed" ? [DISPATCHER] : [];
}

const OF_NO_SUBJECT: MarkKind[] = ["error", "raised", "thread-died", "send-trouble"];

/** The first exception that follows a task in the log: in its chat, under its message, or just after its last step. */
function exceptionAfter(c: Case, task: Exchange): LogMark | undefined {
  const [chat, from] = [chatOf(task.conversationId), lastProgress(task)];
  let heard: LogMark | undefined;
  return c.marks.find((mark) => {
    if (mark.kind === "received") heard = mark;
    // What Hermit tries to remember afterwards has no bearing on the answer.
    if (!mark.cause || !OF_NO_SUBJECT.includes(mark.kind) || mark.before < from || /\bmemory_/.test(mark.text))
      return false;
    if (mark.chat) return mark.chat === chat;
    return (heard?.file === mark.file && heard.id === task.messageId) || mark.before - from < MINUTE;
  });
}

export function troubleOf(c: Case, task: Exchange): Trouble | null {
  const [code, text] = stateOf(c, task) ?? [];
  if (!code) return null;
  const refusal = task.answer?.delivery.refusal;
  const lacksCause = (code === "undelivered" && !refusal) || (["stalled", "failed"].includes(code) && !task.reason);
  const exception = lacksCause ? exceptionAfter(c, task) : undefined;
  const since = task.pendingApproval?.at ?? task.answer?.at ?? lastProgress(task);
  return {
    code,
    since,
    at: since,
    text: [
      text,
      exception && say("attention.errorAfter", { error: quoted(exception.cause ?? "", REASON) }),
      runawayOf(c, task)?.text,
    ],
    steps: taskSteps(c, task),
    evidence: [cite.task(task), refusal && cite.line(refusal), exception && cite.line(exception)].filter(present),
    revision: `${task.taskId} ${task.pendingApproval?.id ?? ""}`,
    blames: blamesOf(c, task, code),
  };
}
