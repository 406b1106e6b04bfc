// Finds where one piece of evidence quotes another, such as an exception whose text contains a user's chat message.
import { KnownStringMatcher } from "@/lib/redaction/known";
import { blankOutMaskPlaceholders, type Range } from "@/lib/redaction/spans";
import type { HermitEvidence } from "./format/incident";
import { anchors } from "./rows";

/**
 * Whether a chat message is long enough that finding its text inside other evidence must be a quotation. A shorter
 * message, such as "failed", counts as quoted only where it appears between quotation marks.
 */
const isLongEnoughToMatchUnquoted = (message: string): boolean => Buffer.byteLength(message) >= 12;
const QUOTED_TEXT_PATTERN = /(?<=“)[^“”]{1,500}(?=”)|(?<=')[^'\n]{1,500}(?=')/g;
/** Matches the time and level at the start of a structlog line, even if part of them has been masked. */
const LOG_TIME_AND_LEVEL_PATTERN = /^\S+ \[[^\]]*\] /;

export function createQuotedMessageFinder(messages: string[]): (text: string) => Range[] {
  const long = new KnownStringMatcher();
  for (const text of messages.filter(isLongEnoughToMatchUnquoted)) {
    for (const spelling of [text, text.replace(/\s+/g, " "), JSON.stringify(text).slice(1, -1)]) long.add(spelling);
  }
  const lines = messages
    .flatMap((text) => text.split("\n").map((line) => line.trim()))
    .filter(isLongEnoughToMatchUnquoted);
  const quotable = new Set([...messages, ...lines]);
  return (text) => [
    ...long.find(text),
    ...Array.from(text.matchAll(QUOTED_TEXT_PATTERN)).flatMap(({ 0: inner, index }) =>
      quotable.has(inner) ? { start: index, end: index + inner.length } : [],
    ),
  ];
}

type DiagnosisPartsWithCitations = Pick<HermitEvidence, "verdict" | "findings" | "attention">;

export const listCitedRowAnchors = ({ verdict, findings, attention }: DiagnosisPartsWithCitations): (string | null)[] =>
  [verdict, ...findings, ...attention].flatMap(({ evidence }) => evidence.map(({ row }) => row));

/**
 * Builds a matcher that finds quotations of certain log lines: those that the diagnosis cites, but that match none of
 * the console's known patterns. Each line's leading time and level are left out of the match.
 */
export function createCitedLineMatcher(
  evidence: DiagnosisPartsWithCitations & Pick<HermitEvidence, "logs">,
): KnownStringMatcher {
  const cited = new Set(listCitedRowAnchors(evidence));
  const known = new KnownStringMatcher();
  for (const [log, { lines }] of evidence.logs.entries()) {
    for (const { kind, text, offset } of lines) {
      const isUnknown = kind === "other" && cited.has(anchors.line(log, offset));
      const lead = isUnknown && LOG_TIME_AND_LEVEL_PATTERN.exec(blankOutMaskPlaceholders(text));
      if (lead) known.add(text.slice(lead[0].length).replace(/\s+/g, " "));
    }
  }
  return known;
}
