// A problem is one thing that is or was wrong. Each kind has a file in the folders beside this one.
import type { Certainty } from "@/lib/base/findings";
import type { LogMark } from "@/lib/hermit/logs/marks";
import type { Phrase, Quotation, Sentences } from "@/lib/i18n/phrase";
import type { Case } from "../case";
import type { Cited } from "../cite";
import type { Step } from "../verdict";
import type { Closing } from "./closing";

/** `down`: nobody can be answered. `owed`: someone waits. `risk`: nobody waits yet. `note`: history or context. */
export const SEVERITIES = ["down", "owed", "risk", "note"] as const;
export type ProblemSeverity = (typeof SEVERITIES)[number];

export const SUBJECT_KINDS = ["service", "model", "part", "job", "webhook", "chat"] as const;

export interface Subject {
  kind: (typeof SUBJECT_KINDS)[number];
  id: string;
  name: string | null;
}

export type Maybe<T> = T | null | undefined | false;

/** Something in the evidence that only one problem may account for: a log line, a task, or anything with a name. */
export type Fact = Pick<LogMark, "file" | "offset"> | { taskId: string } | string;

/** What a rule finds. */
export interface Found {
  code: string;
  severity: ProblemSeverity;
  /** Plain words with no id, at most 100 characters, and no full stop. */
  title: Phrase;
  detail?: Phrase | Sentences;
  /** The error as the evidence has it. */
  error?: Maybe<Quotation>;
  evidence: Maybe<Cited>[];
  steps?: Maybe<Step>[];
  /** By default, `recorded`. */
  certainty?: Certainty;
  /** By default, the service. */
  subject?: Subject;
  /** Tells apart several problems of one code and subject. Without it, those are merged into the newest. */
  about?: string;
  /** What it accounts for. If an earlier rule has accounted for the first of these, the problem is dropped. */
  facts?: Maybe<Fact>[];
  /** When it began, if the evidence says. */
  since?: number | null;
  /** The last time that it can have happened. A chat's, a job's or a webhook's problem lapses a week after this. */
  lastAt?: number;
  /** When evidence showed it over. */
  until?: number;
  /** What shows that it is over. By default, its rule no longer finds it. */
  closes?: Closing;
  /** Whether it follows from another problem. */
  follows?(other: Problem): boolean;
  /** The requests that it has cost. */
  tasks?: { taskId: string; conversationId: string }[];
  /** Changes with new evidence, which brings a dismissed problem back. By default, with each start of serve. */
  revision?: string;
  /** The code in its fingerprint, where it is the same trouble as another code's. */
  fingerprintCode?: string;
  /** Its code among the findings of `diagnose`, where that differs. */
  findingCode?: string;
  /**
   * Its part in the verdict. A `state` is the verdict. An `explanation` is told as a part of that state, if there is
   * one. A `doubt` says that the verdict may be wrong, and its steps replace the verdict's.
   */
  role?: "state" | "explanation" | "doubt";
}

/** `isNew` says whether no earlier rule has accounted for a fact. */
export type Rule = (c: Case, isNew: (fact: Fact) => boolean) => Maybe<Found> | Maybe<Found>[];

export interface Problem extends Pick<Found, "code" | "severity" | "title" | "role" | "lastAt"> {
  /** Names it within its home, for as long as it is open. */
  key: string;
  subject: Subject;
  /** The service that has it. Null for what the whole home shares: the model, jobs and webhooks. */
  adapter: string | null;
  certainty: Certainty;
  detail: Sentences;
  error: Quotation | null;
  evidence: Cited[];
  steps: Step[];
  facts: string[];
  since: number | null;
  until: number | null;
  /** It was never resolved, and is too old to need attention. */
  lapsed: boolean;
  closes: Closing;
  /** The key of the problem that it follows from. */
  cause: string | null;
  /** The key of the problem that it is told as a part of. */
  partOf: string | null;
  /** The requests that it has cost. */
  impact: NonNullable<Found["tasks"]>;
  /** The same for the same trouble on another day. */
  fingerprint: string;
  revision: string;
  findingCode: string;
  dismissed: boolean;
  /** If several problems have its key, each of them as it was before they were told as one. */
  merged?: Problem[];
}

export const needsAttention = ({ severity }: Pick<Problem, "severity">): boolean => severity !== "note";

/** Whether it is a chat, a job or a webhook, as opposed to something that serves them. */
export const makesRequests = ({ kind }: Subject): boolean => ["chat", "job", "webhook"].includes(kind);
