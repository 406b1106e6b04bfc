// Detects a chat in which Hermit and another bot keep answering each other. Hermit does not ignore bots' messages.
import { takeWhile, uniq } from "es-toolkit";
import { MINUTE, SECOND } from "@/lib/base/durations";
import type { Exchange } from "@/lib/hermit/exchanges";
import { toChatId } from "@/lib/hermit/markup";
import { outcomeTime } from "../../outcomes/request";
import { cite, quotedMessage, type Rule, say, timePhraseValue } from "../rule";
import { requesterPhraseValues, taskToChatRequest } from "./request";

/**
 * Thresholds for detecting a loop between two bots. A loop has at least `several` messages, each sent within `pause`
 * milliseconds of the previous answer. Reaching `many` messages is itself a sign that the sender is a bot.
 */
const BOT_LOOP_THRESHOLDS = { several: 10, many: 30, pause: 45 * SECOND };
/**
 * Text that arrives faster than this many UTF-8 bytes a second suggests a bot. A fast typist manages about half of it.
 */
const MAX_HUMAN_BYTES_PER_SECOND = 15;
/** Repeated requests shorter than this many bytes do not suggest a bot: a person may send "next" many times. */
const SHORT_REQUEST_BYTES = 20;
const BOT_LOOP_EXPIRY_AGE = 30 * MINUTE;

const requestBytes = ({ request }: Exchange): number => new TextEncoder().encode(request.text).length;
const isMostlyRepeats = (texts: (string | undefined)[]): boolean => uniq(texts).length <= texts.length / 3;

/**
 * Whether the messages seem to come from another bot, by their repetition, number and speed. `turns` are newest first.
 */
function looksLikeBotSender(turns: Exchange[], seconds: number): boolean {
  const typed = turns.slice(0, -1).reduce((sum, turn) => sum + requestBytes(turn), 0);
  const repeats =
    isMostlyRepeats(turns.map(({ request }) => request.text)) &&
    (typed / turns.length >= SHORT_REQUEST_BYTES || isMostlyRepeats(turns.map(({ answer }) => answer?.text?.text)));
  const signs = [turns.length >= BOT_LOOP_THRESHOLDS.many, typed / seconds > MAX_HUMAN_BYTES_PER_SECOND];
  // In a group chat, either of the two `signs` (many messages, or fast typing) is enough. A direct chat needs both,
  // since a person may answer a long quiz or paste many texts.
  const inGroup = turns.some(({ conversationId }) => toChatId(conversationId) !== conversationId);
  return repeats || (inGroup ? signs.some(Boolean) : signs.every(Boolean));
}

export const chatInBotLoop: Rule = (c) =>
  (c.ledger?.chats ?? []).map((stretch) => {
    const turns = takeWhile(
      stretch,
      (turn, n) => (stretch[n - 1]?.askedAt ?? 0) - outcomeTime(turn) <= BOT_LOOP_THRESHOLDS.pause,
    );
    const [last, first] = [turns[0], turns.at(-1)];
    if (!last || !first || turns.length < BOT_LOOP_THRESHOLDS.several) return null;
    const seconds = (last.askedAt - first.askedAt) / SECOND;
    // Ignore a series in which most requests failed: that is probably a person retrying.
    if (
      turns.filter(({ state }) => state === "completed").length < turns.length / 2 ||
      !looksLikeBotSender(turns, seconds)
    )
      return null;
    const { subject } = taskToChatRequest(c.judge(last));
    return {
      ...{ code: "chat-runaway", certainty: "inferred", subject, about: "runaway", revision: "runaway" },
      ...{
        severity: c.now - last.askedAt < BOT_LOOP_EXPIRY_AGE ? "risk" : "note",
        since: first.askedAt,
        lastAt: last.askedAt,
      },
      title: say("runaway.title", requesterPhraseValues(subject)),
      detail: say("runaway.detail", {
        ...{ count: turns.length, seconds: Math.ceil(seconds / (turns.length - 1)) },
        ...{ time: timePhraseValue(last.askedAt), text: quotedMessage(last.request.text) },
      }),
      evidence: [cite.chat(last.conversationId), cite.task(last)],
      steps: [{ text: say("step.breakLoop"), at: cite.chat(last.conversationId) }],
    };
  });
