// A problem is one thing that is or was wrong. Each kind has a file in the folders beside this one.
import type { Certainty } from "@/lib/base/findings";
import type { LogMark } from "@/lib/hermit/logs/marks";
import type { Phrase, Quotation, Sentences } from "@/lib/i18n/phrase";
import type { Case } from "../case";
import type { EvidenceRef } from "../cite";
import type { RemedyStep } from "../verdict";
import type { RecoveryCheckName } from "./closing";

/**
 * `down`: nobody can be answered. `owed`: someone is waiting for an answer. `risk`: nobody is waiting yet. `note`:
 * history or context.
 */
export const SEVERITIES = ["down", "owed", "risk", "note"] as const;
export type ProblemSeverity = (typeof SEVERITIES)[number];

export const SUBJECT_KINDS = ["service", "model", "part", "job", "webhook", "chat"] as const;

export interface ProblemSubject {
  kind: (typeof SUBJECT_KINDS)[number];
  id: string;
  name: string | null;
}

export type OrFalsy<T> = T | null | undefined | false;

/** A log line, a task or a named piece of evidence. Each is reported by at most one problem. */
export type ClaimableFact = Pick<LogMark, "file" | "offset"> | { taskId: string } | string;

/** A problem as a rule returns it. `withProblemDefaults` fills in the optional fields. */
export interface FoundProblem {
  code: string;
  severity: ProblemSeverity;
  /** Plain words with no id, at most 100 characters, and no full stop. */
  title: Phrase;
  detail?: Phrase | Sentences;
  /** The error as the evidence has it. */
  error?: OrFalsy<Quotation>;
  evidence: OrFalsy<EvidenceRef>[];
  steps?: OrFalsy<RemedyStep>[];
  /** How certain the problem is. Defaults to `recorded`. */
  certainty?: Certainty;
  /** What has the problem, such as a chat or a job. Defaults to the service. */
  subject?: ProblemSubject;
  /** Distinguishes problems with the same code and subject, which are otherwise merged into the newest. */
  about?: string;
  /** The evidence that this problem explains. If an earlier rule has claimed the first item, the problem is dropped. */
  facts?: OrFalsy<ClaimableFact>[];
  /** When it began, if the evidence says. */
  since?: number | null;
  /**
   * The last time that the problem may have happened. A chat's, job's or webhook's problem expires a week after this.
   */
  lastAt?: number;
  /** When the evidence showed that the problem had ended. */
  until?: number;
  /** The kind of evidence that shows recovery. By default, the problem is over when its rule no longer finds it. */
  closes?: RecoveryCheckName;
  /** Whether this problem is a consequence of `other`. */
  follows?(other: Problem): boolean;
  /** The requests that failed because of this problem. */
  tasks?: { taskId: string; conversationId: string }[];
  /**
   * A value that changes when there is new evidence. A dismissed problem reappears when its revision changes. If
   * omitted, the revision changes at each start of the service.
   */
  revision?: string;
  /** Replaces `code` in the fingerprint, so that two codes for the same fault share one history. */
  fingerprintCode?: string;
  /** The code to show among the findings of `diagnose`, if it differs from `code`. */
  findingCode?: string;
  /**
   * How the problem affects the verdict. A `state` problem becomes the verdict. An `explanation` is shown as part of
   * the service's `state` problem, if there is one. A `doubt` warns that the verdict may be wrong, and its steps
   * replace the verdict's steps.
   */
  role?: "state" | "explanation" | "doubt";
}

/**
 * A function that finds problems in one service's `Case`. `isNew` returns true if no earlier rule has claimed a fact.
 */
export type Rule = (
  c: Case,
  isNew: (fact: ClaimableFact) => boolean,
) => OrFalsy<FoundProblem> | OrFalsy<FoundProblem>[];

export interface Problem extends Pick<FoundProblem, "code" | "severity" | "title" | "role" | "lastAt"> {
  /** Identifies the problem within its home, for as long as it is open. */
  key: string;
  subject: ProblemSubject;
  /** The service that has it. Null for what the whole home shares: the model, jobs and webhooks. */
  adapter: string | null;
  certainty: Certainty;
  detail: Sentences;
  error: Quotation | null;
  evidence: EvidenceRef[];
  steps: RemedyStep[];
  facts: string[];
  since: number | null;
  until: number | null;
  /** True if the problem was never resolved, but is too old to need attention. */
  lapsed: boolean;
  closes: RecoveryCheckName;
  /** The key of the problem that caused this one. */
  cause: string | null;
  /** The key of the problem whose description includes this one. */
  partOf: string | null;
  /** The requests that failed because of this problem. */
  impact: NonNullable<FoundProblem["tasks"]>;
  /** Equal for recurrences of the same fault, so that they share a history. */
  fingerprint: string;
  revision: string;
  findingCode: string;
  dismissed: boolean;
  /** If several problems were merged into this one, the originals. */
  merged?: Problem[];
}

export const needsAttention = ({ severity }: Pick<Problem, "severity">): boolean => severity !== "note";

/** Whether the subject sends requests (a chat, job or webhook), as opposed to serving them. */
export const isChatJobOrWebhook = ({ kind }: ProblemSubject): boolean => ["chat", "job", "webhook"].includes(kind);
