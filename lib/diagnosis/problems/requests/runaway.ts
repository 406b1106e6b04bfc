// Hermit answers whatever the platform delivers, another bot's message too. Two bots can go on without end.
import { takeWhile, unique } from "@/lib/base/collections";
import { MINUTE, SECOND } from "@/lib/base/durations";
import type { Exchange } from "@/lib/hermit/exchanges";
import { cite, message, type Rule, say, when } from "../rule";
import { chatRequest, requester } from "./request";

/** `suspect` turns with no pause are enough with a second sign of a machine, and `sure` turns by themselves. */
const TURNS = { suspect: 10, sure: 30, pause: 45 * SECOND };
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
  return turns.length >= TURNS.sure || repeats || typed / seconds > BYTES_A_SECOND;
}

export const runaway: Rule = (c) =>
  (c.ledger?.chats ?? []).map((stretch) => {
    const turns = takeWhile(stretch, ({ askedAt }, n) => (stretch[n - 1]?.askedAt ?? askedAt) - askedAt <= TURNS.pause);
    const [last, first] = [turns[0], turns.at(-1)];
    if (!last || !first || turns.length < TURNS.suspect) return null;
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
