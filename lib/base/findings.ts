export type Severity = "error" | "warning" | "info";

/** Whether a file says so, it follows from what the files say, or they cannot tell. */
export type Certainty = "recorded" | "inferred" | "unknown";

/** The colour of an outcome: routine, good, under way, worth a look, or wrong. */
export type Tone = "neutral" | "good" | "accent" | "warn" | "bad";

export interface Citation {
  /** The file, line or id, for someone who looks it up by hand. */
  label: string;
  /** What a page calls the link, where the label is not in plain words. */
  name?: string;
  /** Root-relative. */
  href: string;
}

export interface Finding {
  code: string;
  severity: Severity;
  certainty: Certainty;
  text: string;
  evidence: Citation[];
}

/** A remedy is a command to copy. The console never runs one. */
export interface NextStep {
  text: string;
  command?: string;
  /** Where in the console the step is taken. */
  href?: string;
}

const SEVERITIES: Severity[] = ["error", "warning", "info"];

/** Sorts errors first. */
export const bySeverity = (a: { severity: Severity }, b: { severity: Severity }): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
