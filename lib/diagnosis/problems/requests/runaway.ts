// Hermit answers whatever the platform delivers, another bot's message too. Two bots can go on without end.
import { takeWhile, unique } from "@/lib/base/collections";
import { MINUTE, SECOND } from "@/lib/base/durations";
import type { Exchange } from "@/lib/hermit/exchanges";
import { chatOf } from "@/lib/hermit/markup";
import { outcomeTime } from "../../outcomes/request";
import { cite, message, type Rule, say, when } from "../rule";
import { chatRequest, requester } from "./request";

/** How many messages in a row are `several` and `many`, when each follows the answer before it within `pause`. */
const TURNS = { several: 10, many: 30, pause: 45 * SECOND };
/** In UTF-8, which counts a Chinese character as three. A fast typist manages about half of this. */
const BYTES_A_SECOND = 15;
/** A person may well send "next" again and again. */
const SHORT = 20;
const OVER_AFTER = 30 * MINUTE;

const size = ({ request }: Exchange): number => new TextEncoder().encode(request.text).length;
const repeatsItself = (texts: (string | undefined)[]): boolean => unique(texts).length <= texts.length / 3;

/** `turns` are newest first. */
function isMachine(turns: Exchange[], seconds: number): boolean {
  const typed = turns.slice(0, -1).reduce((sum, turn) => sum + size(turn), 0);
  const repeats =
    repeatsItself(turns.map(({ request }) => request.text)) &&
    (typed / turns.length >= SHORT || repeatsItself(turns.map(({ answer }) => answer?.text?.text)));
  const signs = [turns.length >= TURNS.many, typed / seconds > BYTES_A_SECOND];
  // Bots meet in groups. In a direct chat either sign alone is a person, who takes a quiz or pastes one text after another.
  const inGroup = turns.some(({ conversationId }) => chatOf(conversationId) !== conversationId);
  return repeats || (inGroup ? signs.some(Boolean) : signs.every(Boolean));
}

export const runaway: Rule = (c) =>
  (c.ledger?.chats ?? []).map((stretch) => {
    const turns = takeWhile(stretch, (turn, n) => (stretch[n - 1]?.askedAt ?? 0) - outcomeTime(turn) <= TURNS.pause);
    const [last, first] = [turns[0], turns.at(-1)];
    if (!last || !first || turns.length < TURNS.several) return null;
    const seconds = (last.askedAt - first.askedAt) / SECOND;
    // Someone who keeps asking after each failure is no machine.
    if (turns.filter(({ state }) => state === "completed").length < turns.length / 2 || !isMachine(turns, seconds))
      return null;
    const { subject } = chatRequest(c.judge(last));
    return {
      ...{ code: "chat-runaway", certainty: "inferred", subject, about: "runaway", revision: "runaway" },
      ...{ severity: c.now - last.askedAt < OVER_AFTER ? "risk" : "note", since: first.askedAt, lastAt: last.askedAt },
      title: say("runaway.title", requester(subject)),
      detail: say("runaway.detail", {
        ...{ count: turns.length, seconds: Math.ceil(seconds / (turns.length - 1)) },
        ...{ time: when(last.askedAt), text: message(last.request.text) },
      }),
      evidence: [cite.chat(last.conversationId), cite.task(last)],
      steps: [{ text: say("step.breakLoop"), at: cite.chat(last.conversationId) }],
    };
  });
