// A quoted value may be an excerpt of an error or a name, in which a search for the withheld text would find nothing.
// So any word that is removed from the value's source is removed from the excerpt too.
import { type Incident, mapTexts } from "./format/incident";
import type { TextRewriteFn } from "./format/parts";
import { WITHHELD_PLACEHOLDERS } from "./format/phrase";

const LEFT_OUT_TEXT = WITHHELD_PLACEHOLDERS.leftOut;
/** Chinese has no spaces, so each of its characters counts as a word. */
const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu;

/** Replaces with "[left out]" the stretch of the excerpt that covers all the words removed from its source. */
function withoutWordsCutFromSource(excerpt: string, sourceBefore: string, sourceAfter: string): string {
  const left = sourceAfter.replaceAll(LEFT_OUT_TEXT, " ");
  const words = Array.from(excerpt.replaceAll(LEFT_OUT_TEXT, ({ length }) => " ".repeat(length)).matchAll(WORD));
  const lost = words.filter(([word]) => sourceBefore.includes(word) && !left.includes(word));
  const [first, last] = [lost[0], lost.at(-1)];
  if (!first || !last) return excerpt;
  const [before, after] = [excerpt.slice(0, first.index), excerpt.slice(last.index + last[0].length)];
  return (before.split(LEFT_OUT_TEXT)[0] ?? "") + LEFT_OUT_TEXT + (after.split(LEFT_OUT_TEXT).at(-1) ?? "");
}

/**
 * Like `mapTexts`, for a function that removes text. It also applies to `fix`, unlike the other notes, because that may
 * have been written elsewhere by someone who did not know what this incident leaves out.
 */
export const removeTexts = <T extends Incident>(incident: T, remove: TextRewriteFn): T => ({
  ...mapTexts(incident, remove, (before, after) =>
    before.source === after.source
      ? after
      : { ...after, text: withoutWordsCutFromSource(after.text, before.source ?? "", after.source ?? "") },
  ),
  fix: remove(incident.fix, "text"),
});
