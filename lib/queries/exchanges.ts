import { type Excerpt, excerpt } from "@/lib/base/text";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";

export const ROWS_PER_PAGE = 40;
/** In a list of tasks, each request and answer is truncated to this many characters. */
export const MAX_TEXT_LENGTH_IN_LIST = 300;

const shortenExcerpt = ({ text, cut }: Excerpt, limit: number): Excerpt => ({
  text: excerpt(text, limit).text,
  cut: cut || text.length > limit,
});

/** Truncates each of a task's texts to `limit` characters, for display in a list. */
export function truncateTaskTexts(exchange: JudgedTask, limit: number): JudgedTask {
  const { request, answer, reason, followUps, secondAnswer } = exchange;
  return {
    ...exchange,
    request: shortenExcerpt(request, limit),
    answer: answer && { ...answer, text: answer.text && shortenExcerpt(answer.text, limit) },
    secondAnswer: secondAnswer && { ...secondAnswer, text: shortenExcerpt(secondAnswer.text, limit) },
    reason: reason && excerpt(reason, limit).text,
    followUps: followUps.map(({ at, text }) => ({ at, text: shortenExcerpt(text, limit) })),
  };
}
