export type Severity = "error" | "warning" | "info";

/** How sure a statement is: a file records it, it is inferred from the files, or the files are not enough to decide. */
export type Certainty = "recorded" | "inferred" | "unknown";

/**
 * Selects the colour in which a status is shown. `neutral` is for something routine, `good` for success, `accent` for
 * something in progress, `warn` for something to check, and `bad` for a failure.
 */
export type Tone = "neutral" | "good" | "accent" | "warn" | "bad";

export interface Citation {
  /** Names the file, log line or id that is cited, so that a reader can find it without following the link. */
  label: string;
  /** The link text to show on a page, when `label` is too technical. */
  name?: string;
  /** The link to the evidence, relative to the console's root. */
  href: string;
}

export interface Finding {
  code: string;
  severity: Severity;
  certainty: Certainty;
  text: string;
  evidence: Citation[];
}

/** A suggested action, perhaps with a command to copy. The console never runs the command. */
export interface NextStep {
  text: string;
  command?: string;
  /** The console page on which to take this step. */
  href?: string;
}

const SEVERITIES: Severity[] = ["error", "warning", "info"];

/** Sorts errors first. */
export const bySeverity = (a: { severity: Severity }, b: { severity: Severity }): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
