// Removes withheld text from quotations. A quotation may be only an excerpt of a longer error or name (its `source`),
// so searching it for the whole withheld text could find nothing. Any word that is removed from the source is therefore
// removed from the excerpt too.
import { type Incident, mapTexts } from "./format/incident";
import type { TextRewriteFn } from "./format/parts";
import { WITHHELD_PLACEHOLDERS } from "./format/phrase";

const LEFT_OUT_TEXT = WITHHELD_PLACEHOLDERS.leftOut;
/** Matches one word. Chinese has no spaces, so each Chinese character counts as a word. */
const WORD_OR_HAN_CHARACTER_PATTERN = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu;

/**
 * Finds the words of `excerpt` that are in `sourceBefore` but no longer in `sourceAfter`, and replaces everything from
 * the first to the last of them with "[left out]".
 */
function withoutWordsCutFromSource(excerpt: string, sourceBefore: string, sourceAfter: string): string {
  const left = sourceAfter.replaceAll(LEFT_OUT_TEXT, " ");
  const words = Array.from(
    excerpt.replaceAll(LEFT_OUT_TEXT, ({ length }) => " ".repeat(length)).matchAll(WORD_OR_HAN_CHARACTER_PATTERN),
  );
  const lost = words.filter(([word]) => sourceBefore.includes(word) && !left.includes(word));
  const [first, last] = [lost[0], lost.at(-1)];
  if (!first || !last) return excerpt;
  const [before, after] = [excerpt.slice(0, first.index), excerpt.slice(last.index + last[0].length)];
  return (before.split(LEFT_OUT_TEXT)[0] ?? "") + LEFT_OUT_TEXT + (after.split(LEFT_OUT_TEXT).at(-1) ?? "");
}

/**
 * Applies `remove` to every text in the incident, and removes the same words from quoted excerpts of those texts. The
 * "what fixed it" note (`fix`) is filtered like evidence, unlike the title and notes, because its author may have
 * written it on another page without knowing what this incident withholds.
 */
export const applyTextRemover = <T extends Incident>(incident: T, remove: TextRewriteFn): T => ({
  ...mapTexts(incident, remove, (before, after) =>
    before.source === after.source
      ? after
      : { ...after, text: withoutWordsCutFromSource(after.text, before.source ?? "", after.source ?? "") },
  ),
  fix: remove(incident.fix, "text"),
});
