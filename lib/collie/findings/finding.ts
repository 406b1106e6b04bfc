import type { Certainty, Finding, NextStep, Severity } from "@/lib/base/findings";
import { type Phrase, type Sentences, say } from "@/lib/i18n/phrase";
import { collieLinks, colliePageAnchors } from "../links";
import type { LogLine } from "../log";

/**
 * The names of the cases in Collie's troubleshooting guide, in the guide's order. A finding that matches a case uses
 * the case's name as its `code`.
 */
export const TROUBLESHOOTING_GUIDE_CASES = [
  "sources-typo",
  "not-loaded",
  "socket-not-private",
  "stale-socket",
  "name-clash",
  "stays-starting",
  "descendant-check",
  "question-returned",
  "caller-refused",
  "maybe-applied",
  "token-refused",
  "flipped",
  "old-crew",
] as const;

/** A finding, translated into the user's language. */
export interface CollieFinding extends Finding {
  steps: NextStep[];
}

/** The text of a finding or a step, as message keys and values that have not been translated yet. */
export type UntranslatedText = Phrase | Sentences;
export type UntranslatedRemedyStep = { text: UntranslatedText; command?: string };
/**
 * A link to evidence on the /collie page. `label` is either a `Phrase` to translate, or a string that is shown
 * unchanged, such as a file name.
 */
export type CollieCitation = { label: string | Phrase; href: string };

/** A finding about Collie whose text has not been translated into the user's language yet. */
export interface UntranslatedFinding extends Pick<Finding, "code" | "severity" | "certainty"> {
  text: UntranslatedText;
  evidence: CollieCitation[];
  steps: UntranslatedRemedyStep[];
}

export const createFinding = (
  code: string,
  [severity, certainty]: [Severity, Certainty],
  text: UntranslatedText,
  evidence: CollieCitation[],
  ...steps: UntranslatedRemedyStep[]
): UntranslatedFinding => ({ code, severity, certainty, text, evidence, steps });

export const citeDoctorCheck = (check: string): CollieCitation => ({
  label: check,
  href: collieLinks.at(colliePageAnchors.check(check)),
});

export const citeFile = (file: string): CollieCitation => ({ label: file, href: collieLinks.at("files") });

export const citeAgent = (name: string): CollieCitation => ({
  label: name,
  href: collieLinks.at(colliePageAnchors.agent(name)),
});

export const citeLogLine = (line: LogLine | null): CollieCitation[] =>
  line ? [{ label: say("collie.cite.log"), href: collieLinks.at(colliePageAnchors.line(line.index)) }] : [];
