// Rules that report logged errors which no other rule has explained. They must run after all the other rules.
import { uniq } from "es-toolkit";
import { groupBy } from "@/lib/base/collections";
import { SECOND } from "@/lib/base/durations";
import { countMarkOccurrences, isErrorMark, type LogMark } from "@/lib/hermit/logs/marks";
import { errorFingerprint, summarizeLoggedError } from "../../errors";
import { TASK_STALL_THRESHOLD_MS } from "../../outcomes/request";
import {
  type Case,
  cite,
  formatErrorForDisplay,
  formatLoggedError,
  hasAnsweredSinceLogLine,
  quotedText,
  type Rule,
  remedyForPersistentError,
  say,
} from "../rule";

const MAX_ERROR_NOTES = 3;

/**
 * Whether work continued after a tool or model error. Hermit passes a tool error to the model, and fails the task on a
 * model error. In both cases, a task that ended later shows that Hermit handled the error.
 */
function didWorkContinueAfterError({ ledger, now }: Case, { kind, before }: LogMark): boolean {
  const endedAt = Math.max(0, ...(ledger?.finished ?? []).map(({ answer }) => answer?.at ?? 0));
  const mayBeAtWork = kind === "tool-error" && now >= before && now - before < TASK_STALL_THRESHOLD_MS;
  return endedAt >= before - SECOND || (ledger?.newestTask?.createdAt ?? 0) > before || mayBeAtWork;
}

/**
 * Whether the "session closed" lines that follow an error show that the bot kept working, which is useful in a log
 * without timestamps. After a tool error, one such line is enough. After any other error, the same chat must have
 * closed two sessions, because the first may have begun before the error.
 */
function doClosedSessionsShowRecovery(c: Case, mark: LogMark): boolean {
  const chats = c.marks
    .filter(({ kind, file, offset }) => kind === "session-closed" && file === mark.file && offset > mark.offset)
    .map(({ text }) => text);
  return mark.kind === "tool-error" ? chats.length > 0 : uniq(chats).length < chats.length;
}

/**
 * Whether a logged error may mean that the bot is broken: either it is a generic error that has no rule of its own, or
 * it is a model or tool error after which no work continued.
 */
function isUnexplainedError(c: Case, mark: LogMark): boolean {
  const { kind } = mark;
  if (kind === "model-error" || kind === "tool-error") return !didWorkContinueAfterError(c, mark);
  return kind === "error" || kind === "raised" || kind === "thread-died" || (kind === "handling-failed" && !mark.chat);
}

/** Reports the newest unexplained error in a log as a risk, unless the bot has shown since then that it still works. */
export const unexplainedError: Rule = (c, isNew) => {
  if (c.state === "down") return null;
  const errors = c.allMarks.filter((mark) => isNew(mark) && isUnexplainedError(c, mark));
  const mark = c.logs
    .flatMap(({ file }) => errors.findLast((one) => one.file === file) ?? [])
    .find((one) => !hasAnsweredSinceLogLine(c, one) && !doClosedSessionsShowRecovery(c, one));
  if (!mark) return null;
  const error = formatLoggedError(mark);
  return {
    ...{
      code: "unexplained-error",
      severity: "risk",
      closes: "answered",
      since: c.logLineTime(mark),
      lastAt: mark.before,
    },
    title: say("unexplained-error.title", { error: summarizeLoggedError(mark) }),
    detail: say("unexplained-error.detail", { error: formatErrorForDisplay(error, 360) }),
    error: quotedText(error, 2000),
    facts: [mark, ...errors.filter((other) => errorFingerprint(formatLoggedError(other)) === errorFingerprint(error))],
    evidence: [cite.line(mark), mark.chat !== null && cite.chat(mark.chat)],
    steps: [remedyForPersistentError(error), { text: say("step.readLog"), at: cite.line(mark) }],
    revision: `${c.latest?.pid} ${c.latest?.at} ${mark.file} ${mark.origin.offset}`,
  };
};

export const remainingLoggedErrorsRule: Rule = (c, isNew) => {
  // Stopping the service logs socket errors, and crashing logs a traceback. The stop or crash is already reported, so
  // skip those lines when the service is not running.
  const isPartOfExit = ({ kind }: LogMark): boolean =>
    (c.state !== "running" || c.latest?.phase !== "running") && /^(socket-|receiver-|raised)/.test(kind);
  const errors = c.allMarks.filter((mark) => isErrorMark(mark) && isNew(mark) && !isPartOfExit(mark));
  return [...groupBy(errors.reverse(), ({ kind }) => kind)].slice(0, MAX_ERROR_NOTES).map(([about, own]) => {
    const [last] = own;
    return (
      last && {
        ...{ code: "log-error", severity: "note", about, facts: own, lastAt: last.before, evidence: [cite.line(last)] },
        title: say("log-error.title", { error: summarizeLoggedError(last) }),
        detail: say("log-error.detail", {
          count: countMarkOccurrences(own),
          error: formatErrorForDisplay(formatLoggedError(last), 360),
        }),
        error: quotedText(formatLoggedError(last), 2000),
      }
    );
  });
};
