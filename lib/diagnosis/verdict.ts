// The words of a verdict: its codes, and what each means for the reader.
import type { Certainty } from "@/lib/base/findings";
import type { Phrase, Sentences } from "@/lib/i18n/phrase";
import type { Cited } from "./cite";

/** In the order in which they are tried: for a service that is not running, and then for one that is. */
export const VERDICT_CODES = [
  ...["never-started", "start-refused", "crash-loop", "crashed", "stopped", "adapter-stopped", "killed"],
  ...["exit-unknown", "stuck-stopping", "starting", "stuck-starting", "ledger-unreadable", "connection-lost"],
  ...["awaiting-approval", "task-failed", "task-stalled", "working", "reply-undelivered", "no-fault-found"],
  "cannot-verify",
] as const;

export type VerdictCode = (typeof VERDICT_CODES)[number];

/** A verdict before it is worded. */
export interface Ruling {
  code: VerdictCode;
  signal?: string;
  certainty: Certainty;
  /** One sentence. */
  headline: Phrase | Sentences;
  /** Why we think so, and what cannot be known. */
  detail: Phrase | Sentences;
  evidence: Cited[];
  /** The code names no fault, but something in the home needs attention. */
  troubled: boolean;
  /** The key of the problem that it leads with. */
  lead: string | null;
}

export interface Step {
  text: Phrase;
  command?: string;
  /** Where in the console the step is taken. */
  at?: Cited;
}

type Judged = { code: string; troubled?: boolean };

export const isFault = (code: string): boolean => !["no-fault-found", "working", "starting"].includes(code);

/** A restart overwrites the status and truncates the log, so keeping the evidence comes first. */
export const keepsEvidenceFirst = ({ code, troubled }: Judged): boolean =>
  troubled || (isFault(code) && code !== "never-started");

/** What to call a verdict. One that is troubled must not read as all clear. */
export const labelOf = <Code extends string>({ code, troubled }: Judged & { code: Code }): Code | "troubled" =>
  troubled ? "troubled" : code;
