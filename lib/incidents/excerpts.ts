// A phrase's value may be a part of an error or a name: from its middle, or with its ids cut out. A search for a text
// that is left out would not find it there, so the value loses the words that its source has lost.
import { type Incident, mapTexts } from "./format/incident";
import type { Rewrite } from "./format/parts";
import { STAND_INS } from "./format/phrase";

const GONE = STAND_INS.leftOut;
/** Chinese has no spaces, so each of its characters counts as a word. */
const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu;

/** The excerpt, with a stand-in from the first to the last of its words that the source had and no longer has. */
function withoutLostWords(excerpt: string, sourceBefore: string, sourceAfter: string): string {
  const left = sourceAfter.replaceAll(GONE, " ");
  const words = Array.from(excerpt.replaceAll(GONE, ({ length }) => " ".repeat(length)).matchAll(WORD));
  const lost = words.filter(([word]) => sourceBefore.includes(word) && !left.includes(word));
  const [first, last] = [lost[0], lost.at(-1)];
  if (!first || !last) return excerpt;
  const [before, after] = [excerpt.slice(0, first.index), excerpt.slice(last.index + last[0].length)];
  return (before.split(GONE)[0] ?? "") + GONE + (after.split(GONE).at(-1) ?? "");
}

/**
 * As `mapTexts`, for a function that takes words out. What fixed it is no note here: it may have been written on the
 * problem's page or on another incident, by someone who could not see what this one leaves out.
 */
export const removeTexts = <T extends Incident>(incident: T, remove: Rewrite): T => ({
  ...mapTexts(incident, remove, (before, after) =>
    before.source === after.source
      ? after
      : { ...after, text: withoutLostWords(after.text, before.source ?? "", after.source ?? "") },
  ),
  fix: remove(incident.fix, "text"),
});
