// Types and helpers shared by the rules about requests. A request is a chat message, a job run or a webhook call.
import { MINUTE } from "@/lib/base/durations";
import { adapterNamed } from "@/lib/hermit/adapters";
import type { LogMark } from "@/lib/hermit/logs/marks";
import { toChatId } from "@/lib/hermit/markup";
import { chatListPhraseValue, type Phrase } from "@/lib/i18n/phrase";
import type { EvidenceRef } from "../../cite";
import type { JudgedJob } from "../../jobs/judge";
import type { JudgedJobRun } from "../../outcomes/job-run";
import { type JudgedTask, lastProgressAt } from "../../outcomes/request";
import type { RemedyStep } from "../../verdict";
import { type Case, cite, type FoundProblem, type ProblemSubject, quotedText, say } from "../rule";

export interface Request extends JudgedTask, Partial<Pick<JudgedJobRun, "record">> {
  subject: ProblemSubject;
  /** The evidence to link to: the request's task, or its job if it has no task. */
  cited: EvidenceRef;
  job?: JudgedJob;
}

export const taskToChatRequest = (task: JudgedTask): Request => ({
  ...task,
  subject: { kind: "chat", id: toChatId(task.conversationId), name: null },
  cited: cite.task(task),
});

export const jobRunToRequest = (run: JudgedJobRun, job: JudgedJob): Request => ({
  ...{ ...run, job },
  subject: { kind: "job", id: job.id, name: job.name },
  cited: run.hasTask ? cite.task(run) : cite.job(job),
});

/**
 * Describes the problem for one kind of outcome. The caller prefixes `code` with the subject's kind, as in
 * `chat-failed`.
 */
export type DescribeRequestProblem = (
  request: Request,
  c: Case,
) => Pick<FoundProblem, "code" | "title"> & Partial<FoundProblem>;

/** Returns the translation parameters that name, in a title, the chat, job or webhook that made a request. */
export function requesterPhraseValues({ kind, id, name }: ProblemSubject): Phrase["values"] {
  const values = { kind, name: kind === "chat" ? chatListPhraseValue(id) : quotedText(name ?? id, 40) };
  return { ...values, request: say("request.of", values) };
}

export const askAgainStep = ({ subject, job, cited }: Request): RemedyStep =>
  job
    ? // Hermit turns a one-off job off as soon as it fires.
      { text: say(job.enabled ? "job.step.nextRun" : "job.step.again"), at: cited }
    : { text: say("step.resend", { inChat: subject.kind === "chat" }), at: cited };

/**
 * The step that starts a new conversation. Where slash commands never reach Hermit, it gives the Chinese phrase for
 * /new, since Hermit accepts no English one.
 */
export const newSessionStep = ({ channel }: Request): RemedyStep =>
  adapterNamed(channel)?.losesSlashCommands
    ? { text: say("step.newInWords"), command: "新开会话" }
    : { text: say("step.new"), command: "/new" };

/**
 * Finds the first logged exception after a task's last progress that seems to belong to the task: it names the task's
 * chat, follows the line that logged the task's message, or occurred within a minute.
 */
export function findExceptionAfterTask(c: Case, task: JudgedTask): LogMark | undefined {
  const [chat, from] = [toChatId(task.conversationId), lastProgressAt(task)];
  let heard: LogMark | undefined;
  return c.marks.find((mark) => {
    if (mark.kind === "received") heard = mark;
    const isException = mark.cause && ["error", "raised", "thread-died", "send-trouble"].includes(mark.kind);
    // Skip errors from saving memories, which happens after the task and cannot affect its answer.
    if (!isException || mark.before < from || /\bmemory_/.test(mark.text)) return false;
    if (mark.chat) return mark.chat === chat;
    return (heard?.file === mark.file && heard.id === task.messageId) || mark.before - from < MINUTE;
  });
}
