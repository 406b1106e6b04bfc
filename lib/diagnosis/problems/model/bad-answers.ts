// The model's address answers every call, with something that is no answer. Asking again would only get the same.
import { takeWhile, unique } from "@/lib/base/collections";
import { adapterNamed } from "@/lib/hermit/adapters";
import type { Exchange } from "@/lib/hermit/exchanges";
import { chatOf } from "@/lib/hermit/markup";
import { causeOfModelError } from "../../causes";
import { flawInAnswer } from "../../outcomes/request";
import { answerAsError, badAnswerRemedy } from "../requests/no-answer";
import { cite, errorGist, type Rule, say, when } from "../rule";
import { MODEL, MODEL_CODES } from "./failing";

const IN_A_ROW = 3;
/** A relay's notice in unknown words is told by these, and by its being the answer to every question. */
const TROUBLE =
  /error|expired|quota|limit|credit|balance|maintenance|unavailable|try again|错误|失败|过期|额度|余额|维护|繁忙|稍后/i;

const textOf = ({ answer }: Exchange): string => answer?.text?.text ?? "";
const countChats = (tasks: Exchange[]): number =>
  unique(tasks.map(({ conversationId }) => chatOf(conversationId))).length;

function sameNotice(finished: Exchange[], text: string): Exchange[] {
  const tasks = takeWhile(finished, (task) => task.state === "completed" && textOf(task) === text);
  const questions = unique(tasks.map(({ request }) => request.text));
  return TROUBLE.test(text) && questions.length >= IN_A_ROW && countChats(tasks) > 1 ? tasks : [];
}

export const badAnswers: Rule = (c) => {
  const finished = c.ledger?.finished ?? [];
  const [newest] = finished;
  if (!newest) return null;
  const known = flawInAnswer(newest);
  const tasks = known
    ? takeWhile(finished, (task) => flawInAnswer(task) === known)
    : sameNotice(finished, textOf(newest));
  const flaw = known ?? "error";
  if (tasks.length < IN_A_ROW && countChats(tasks) < 2) return null;
  // A job may be meant to have nothing to say.
  if (flaw === "nothing" && !tasks.some(({ channel }) => adapterNamed(channel))) return null;
  const [text, since] = [textOf(newest), tasks.at(-1)?.askedAt ?? 0];
  const cause = flaw === "error" ? causeOfModelError(text) : "other";
  const isKnown = cause !== "other" && cause !== "context";
  return {
    ...{ severity: "down", subject: MODEL, certainty: "inferred", since, tasks, revision: newest.taskId },
    code: isKnown ? MODEL_CODES[cause] : "model-bad-answers",
    title: isKnown
      ? say(`model.${cause}`)
      : say(`bad-answers.${flaw}`, { error: { ...errorGist(text), isMessage: true } }),
    detail: [
      say("bad-answers.detail", { flaw, count: tasks.length, time: when(since) }),
      flaw === "error" && say("problem.error", { error: answerAsError(text) }),
    ],
    error: flaw === "error" && answerAsError(text, true),
    facts: ["model"],
    evidence: tasks.slice(0, 5).map(cite.task),
    steps: badAnswerRemedy(c, newest, flaw),
  };
};
