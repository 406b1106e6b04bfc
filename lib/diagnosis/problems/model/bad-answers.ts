// Detects a model endpoint that responds to every call with something unusable, such as an error page.
import { takeWhile, uniq } from "es-toolkit";
import { adapterNamed } from "@/lib/hermit/adapters";
import type { Exchange } from "@/lib/hermit/exchanges";
import { toChatId } from "@/lib/hermit/markup";
import { causeOfModelError } from "../../causes";
import { flawInAnswer } from "../../outcomes/request";
import { badAnswerRemedy, quoteAnswerAsError } from "../requests/no-answer";
import { type Case, cite, type Rule, say, summarizeError, timePhraseValue } from "../rule";
import { MODEL_SUBJECT, PROBLEM_CODE_BY_MODEL_CAUSE, tasksSinceBlockedToolCall } from "./failing";

const MIN_CONSECUTIVE_BAD_ANSWERS = 3;
/**
 * Words typical of an API relay's error notice. Such text counts as an error only if different questions all got it as
 * their answer.
 */
const API_RELAY_ERROR_PATTERN =
  /expired|quota|limit (?:reached|exceeded)|rate.limit|insufficient|top up|maintenance|unavailable|(?:server|internal|upstream|an) error|try again later|过期|额度|余额不足|维护|繁忙|稍后[再重]试|(?:发生|内部|未知)错误|请求失败/i;

const answerText = ({ answer }: Exchange): string => answer?.text?.text ?? "";
const countChats = (tasks: Exchange[]): number =>
  uniq(tasks.map(({ conversationId }) => toChatId(conversationId))).length;

/**
 * The newest consecutive tasks that got the same error-like answer. A task that called a tool ends the series, since
 * the model worked for it.
 */
function tasksWithSameAnswer({ ledger }: Case, finished: Exchange[], text: string): Exchange[] {
  const tasks = takeWhile(
    finished,
    (task) =>
      answerText(task) === text &&
      task.state === "completed" &&
      !ledger?.lastCalls.some(({ taskId }) => taskId === task.taskId),
  );
  return API_RELAY_ERROR_PATTERN.test(text) &&
    uniq(tasks.map(({ request }) => request.text)).length >= MIN_CONSECUTIVE_BAD_ANSWERS
    ? tasks
    : [];
}

export const modelGivesBadAnswers: Rule = (c) => {
  const finished = tasksSinceBlockedToolCall(c);
  const [newest] = finished;
  if (!newest) return null;
  const known = flawInAnswer(newest);
  const tasks = known
    ? takeWhile(finished, (task) => flawInAnswer(task) === known)
    : tasksWithSameAnswer(c, finished, answerText(newest));
  const flaw = known ?? "error";
  if (tasks.length < MIN_CONSECUTIVE_BAD_ANSWERS && countChats(tasks) < 2) return null;
  // A job may answer with nothing on purpose, so empty answers count only if a chat got one.
  if (flaw === "nothing" && !tasks.some(({ channel }) => adapterNamed(channel))) return null;
  const [text, since] = [answerText(newest), tasks.at(-1)?.askedAt ?? 0];
  const cause = flaw === "error" ? causeOfModelError(text) : "other";
  const isKnown = cause !== "other" && cause !== "context";
  return {
    ...{ severity: "down", subject: MODEL_SUBJECT, certainty: "inferred", since, tasks, revision: newest.taskId },
    code: isKnown ? PROBLEM_CODE_BY_MODEL_CAUSE[cause] : "model-bad-answers",
    title: isKnown
      ? say(`model.${cause}`)
      : say(`bad-answers.${flaw}`, { error: { ...summarizeError(text), isMessage: true } }),
    detail: [
      say("bad-answers.detail", { flaw, count: tasks.length, time: timePhraseValue(since) }),
      flaw === "error" && say("problem.error", { error: quoteAnswerAsError(text) }),
    ],
    error: flaw === "error" && quoteAnswerAsError(text, true),
    facts: ["model"],
    evidence: tasks.slice(0, 5).map(cite.task),
    steps: badAnswerRemedy(c, newest, flaw),
  };
};
