import type { Certainty, Finding, NextStep, Severity } from "@/lib/base/findings";
import { type Phrase, type Sentences, say } from "@/lib/i18n/phrase";
import { anchors, collieLinks } from "../links";
import type { LogLine } from "../log";

/**
 * The names of the cases in Collie's troubleshooting guide, in the guide's order. A finding that matches a case uses
 * the case's name as its `code`.
 */
export const KNOWN_FAULT_CASES = [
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
export type Step = { text: UntranslatedText; command?: string };
/**
 * A link to evidence on the /collie page. `label` is either a `Phrase` to translate, or a string that is shown
 * unchanged, such as a file name.
 */
export type CollieCitation = { label: string | Phrase; href: string };

/** A finding about Collie whose text has not been translated into the user's language yet. */
export interface UntranslatedFinding extends Pick<Finding, "code" | "severity" | "certainty"> {
  text: UntranslatedText;
  evidence: CollieCitation[];
  steps: Step[];
}

export const finding = (
  code: string,
  [severity, certainty]: [Severity, Certainty],
  text: UntranslatedText,
  evidence: CollieCitation[],
  ...steps: Step[]
): UntranslatedFinding => ({ code, severity, certainty, text, evidence, steps });

export const citeDoctorCheck = (check: string): CollieCitation => ({
  label: check,
  href: collieLinks.at(anchors.check(check)),
});

export const citeFile = (file: string): CollieCitation => ({ label: file, href: collieLinks.at("files") });

export const citeAgent = (name: string): CollieCitation => ({ label: name, href: collieLinks.at(anchors.agent(name)) });

export const citeLine = (line: LogLine | null): CollieCitation[] =>
  line ? [{ label: say("collie.cite.log"), href: collieLinks.at(anchors.line(line.index)) }] : [];
