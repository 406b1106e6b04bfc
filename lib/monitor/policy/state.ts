// Defines the types of the notice policy, which decides what to announce: its input, its saved state and its output.
import type { AbnormalRunEnd, ObservedServiceRun } from "@/lib/diagnosis/deaths";
import type { RecoveryCheckName } from "@/lib/diagnosis/problems/closing";
import type { ProblemSeverity, ProblemSubject } from "@/lib/diagnosis/problems/problem";

/** Identifies the problem that a notice is about. A fault's notice and its recovery notice carry the same identity. */
export interface ProblemIdentity {
  id: string;
  code: string;
  subject: ProblemSubject;
  adapter: string;
}

export interface OpenProblem extends ProblemIdentity {
  key: string;
  /** The name under which problems with the same cause are grouped into one notice. */
  topic: string;
  severity: ProblemSeverity;
  /** How many milliseconds the problem must last before it is announced. Null if it gets no notice of its own. */
  grace: number | null;
  /** The key of the problem that caused this one, if any. */
  cause: string | null;
  dismissed: boolean;
  closes: RecoveryCheckName;
  revision: string;
  since: number | null;
  /** Only evidence later than this time can show that the problem is over. */
  seenAt: number;
  /** How many requests the problem has affected. */
  cost: number;
}

export interface NoticePolicyService {
  adapter: string;
  /** The `key` and `id` that every problem about whether this service is running shares, such as a crash or a stop. */
  key: string;
  id: string;
  /** The label of the service's verdict. Null while the service is starting or stopping. */
  verdict: string | null;
  run: ObservedServiceRun | null;
  findEnd(run: ObservedServiceRun): AbnormalRunEnd | "stopped" | "running";
  /** Returns the time at which the evidence shows that `problem` ended, or null if no evidence shows that yet. */
  findRecovery(problem: TrackedProblem): number | null;
}

/** A snapshot of one home's services and problems, from which the notice policy decides what to announce. */
export interface NoticePolicyInput {
  now: number;
  services: NoticePolicyService[];
  /** The home's unresolved problems, most severe first. */
  problems: OpenProblem[];
  muted: boolean;
}

export interface TrackedProblem
  extends ProblemIdentity,
    Pick<OpenProblem, "closes" | "revision" | "seenAt" | "dismissed"> {
  /** When to announce the problem, if it is still open then. Null once it has been announced, or needs no notice. */
  dueAt: number | null;
  /** `goneAt` is when the rules stopped finding the problem. `closedAt` is when evidence confirmed the recovery. */
  goneAt: number | null;
  closedAt: number | null;
}

/**
 * A topic groups the problems that have one cause, so that they share notices. It exists from the first problem until
 * some time after the last one is over.
 */
export interface NoticeTopic {
  /** The topic's problems, by key. */
  problems: Record<string, TrackedProblem>;
  since: number;
  /**
   * `times` counts how often this topic's fault has begun, and `deaths` how often `hermit serve` has died. `cost` is
   * the largest number of requests that were affected at once.
   */
  times: number;
  deaths: number;
  cost: number;
  /** A death of `hermit serve` that has not been announced yet. It is announced even if the service restarts first. */
  death: (AbnormalRunEnd & { dueAt: number }) | null;
  /** The service's verdict just before this topic's latest problem began. */
  previous: string;
  /**
   * `relapses` counts the notices sent to say that this fault keeps happening. `followUps` counts the extra fault
   * notices that were sent after the first, with no recovery notice in between.
   */
  relapses: number;
  followUps: number;
  told: LastSentNotice | null;
}

/** Records the last notice that a recipient, such as a webhook, was sent about one group of related problems. */
export interface LastSentNotice {
  state: "open" | "repeating" | "over";
  at: number;
  item: ProblemIdentity;
  /** The problem's title, saved for the recovery notice. Null until the caller fills it in: see `listNoticesMissingTitle`. */
  title: string | null;
  /** The service's verdict during the fault. */
  verdict: string;
  /** How many problems the notice covered. */
  count: number;
}

/**
 * What the policy remembers about one home for one recipient of notices. For a webhook it is stored as JSON, so a
 * change to this type needs a migration.
 */
export interface NoticePolicyMemory {
  services: Record<string, { verdict: string; run: ObservedServiceRun | null }>;
  topics: Record<string, NoticeTopic>;
  /** Non-null while notices are muted. `deaths` counts how often `hermit serve` has died during the mute. */
  mute: { deaths: number } | null;
}

export interface TopicAnnouncement {
  /**
   * What is being announced. `opened` is a new fault, and `repeating` a fault that keeps happening. `recovered` is the
   * recovery after `opened`, and `steady` the recovery after `repeating`. `restarted` reports both a death of `hermit
   * serve` and its recovery.
   */
  kind: "opened" | "repeating" | "restarted" | "recovered" | "steady";
  at: number;
  topic: NoticeTopic & { told: LastSentNotice };
  /** The problems that the notice is about, if they are still open. */
  open: OpenProblem[];
  death: AbnormalRunEnd | null;
}

export interface MuteEndedAnnouncement {
  kind: "unmuted";
  at: number;
  deaths: number;
  /** One announcement for each group of problems that is still unresolved when the mute ends, most severe first. */
  open: TopicAnnouncement[];
}

export type Announcement = TopicAnnouncement | MuteEndedAnnouncement;
