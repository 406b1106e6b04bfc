// A problem's title and detail quote an error or a name in part: from its middle, or with its ids cut out. So a search
// for a text that is left out does not find them. Instead, each excerpt loses the words that its source has lost.
import { KnownTexts } from "@/lib/redaction/known";
import { replaceRanges } from "@/lib/redaction/spans";
import { type HermitIncident, mapTexts } from "./format/incident";

/** Chinese has no spaces, so each of its characters counts as a word. */
const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu;

/** The excerpt, with `gone` from the first to the last of its words that the source had and no longer has. */
function withoutLostWords(excerpt: string, sourceBefore: string, sourceAfter: string, gone: string): string {
  const left = sourceAfter.replaceAll(gone, " ");
  const words = Array.from(excerpt.replaceAll(gone, ({ length }) => " ".repeat(length)).matchAll(WORD));
  const lost = words.filter(([word]) => sourceBefore.includes(word) && !left.includes(word));
  const [first, last] = [lost[0], lost.at(-1)];
  if (!first || !last) return excerpt;
  const [before, after] = [excerpt.slice(0, first.index), excerpt.slice(last.index + last[0].length)];
  return (before.split(gone)[0] ?? "") + gone + (after.split(gone).at(-1) ?? "");
}

/** `copy` is `whole` with texts taken out of it. The result holds no excerpt's source, since no page shows one. */
export function withoutLostExcerpts(copy: HermitIncident, whole: HermitIncident, gone: string): HermitIncident {
  const excerpts = copy.evidence.excerpts.map(({ text, source }, index) => ({
    text,
    shortened: withoutLostWords(text, whole.evidence.excerpts[index]?.source ?? "", source, gone),
  }));
  // The same words stay if they are also quoted from something that stays.
  const intact = new Set(excerpts.flatMap(({ text, shortened }) => (text === shortened ? text : [])));
  const changed = new Map(excerpts.flatMap(({ text, shortened }) => (intact.has(text) ? [] : [[text, shortened]])));
  const bare = { ...copy, evidence: { ...copy.evidence, excerpts: [] } };
  if (changed.size === 0) return bare;

  const known = new KnownTexts();
  for (const text of changed.keys()) known.add(text);
  const { verdict, readings, nextSteps, findings, attention, rewordings } = mapTexts(bare, (text) =>
    replaceRanges(text, known.find(text), ({ start, end }) => changed.get(text.slice(start, end)) ?? gone),
  ).evidence;
  return { ...bare, evidence: { ...bare.evidence, verdict, readings, nextSteps, findings, attention, rewordings } };
}
