// The verdict codes, and the types and helpers for showing a verdict.
import type { Certainty } from "@/lib/base/findings";
import type { Phrase, Sentences } from "@/lib/i18n/phrase";
import type { EvidenceRef } from "./cite";

/**
 * Every code that a verdict can have, in the order in which they are tried: first the codes for a service that is down,
 * then those for a running service.
 */
export const VERDICT_CODES = [
  ...["never-started", "start-refused", "crash-loop", "crashed", "stopped", "adapter-stopped", "killed"],
  ...["exit-unknown", "stuck-stopping", "starting", "stuck-starting", "ledger-unreadable", "connection-lost"],
  ...["awaiting-approval", "task-failed", "task-stalled", "working", "reply-undelivered", "no-fault-found"],
  "cannot-verify",
] as const;

export type VerdictCode = (typeof VERDICT_CODES)[number];

/** A verdict before it is translated into English or Chinese. */
export interface UntranslatedVerdict {
  code: VerdictCode;
  signal?: string;
  certainty: Certainty;
  /** The verdict in one sentence. */
  headline: Phrase | Sentences;
  /** The reasons for the verdict, and what cannot be known. */
  detail: Phrase | Sentences;
  evidence: EvidenceRef[];
  /** True if `code` is not a fault, but something else in the home needs attention. */
  troubled: boolean;
  /** The key of the problem that the headline describes. */
  lead: string | null;
}

export interface RemedyStep {
  text: Phrase;
  command?: string;
  /** The console page on which to take this step. */
  at?: EvidenceRef;
}

type VerdictSummary = { code: string; troubled?: boolean };

export const isFault = (code: string): boolean => !["no-fault-found", "working", "starting"].includes(code);

/** Whether to advise saving the evidence first, since a restart overwrites the status file and truncates the log. */
export const shouldSaveEvidenceFirst = ({ code, troubled }: VerdictSummary): boolean =>
  troubled || (isFault(code) && code !== "never-started");

/**
 * The label to show for a verdict: `troubled` if something needs attention despite a healthy code, otherwise the code.
 */
export const verdictLabel = <Code extends string>({
  code,
  troubled,
}: VerdictSummary & { code: Code }): Code | "troubled" => (troubled ? "troubled" : code);
