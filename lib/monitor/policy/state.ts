// The types of the notice policy's input, memory and output.
import type { AbnormalRunEnd, ObservedServiceRun } from "@/lib/diagnosis/deaths";
import type { RecoveryCheckName } from "@/lib/diagnosis/problems/closing";
import type { ProblemSeverity, ProblemSubject } from "@/lib/diagnosis/problems/problem";

/** What a notice is about. It stays the same from a fault to its recovery. */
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

export interface PolicyService {
  adapter: string;
  /** The key and id used for any problem with this service's running state. */
  key: string;
  id: string;
  /** The verdict's label. Null during a transition, such as a start. */
  verdict: string | null;
  run: ObservedServiceRun | null;
  findEnd(run: ObservedServiceRun): AbnormalRunEnd | "stopped" | "running";
  /** When evidence showed a problem to be over. Null if none does. */
  findRecovery(problem: TrackedProblem): number | null;
}

/** One home at one moment. */
export interface PolicyInput {
  now: number;
  services: PolicyService[];
  /** The gravest first. */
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
  /** How often the trouble has begun, how often serve has died, and the most requests affected at once. */
  times: number;
  deaths: number;
  cost: number;
  /** A death of serve that is still to be announced, even if serve has restarted by then. */
  death: (AbnormalRunEnd & { dueAt: number }) | null;
  /** The service's verdict just before this topic's latest problem began. */
  previous: string;
  /**
   * `relapses` counts the "keeps happening" notices. `followUps` counts further fault notices with no recovery between.
   */
  relapses: number;
  followUps: number;
  told: LastNotice | null;
}

/** The last notice that a listener was given about a topic. */
export interface LastNotice {
  state: "open" | "repeating" | "over";
  at: number;
  item: ProblemIdentity;
  /** The problem's title, saved for the recovery notice. Null until the caller fills it in: see `listUntitledNotices`. */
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
export interface PolicyMemory {
  services: Record<string, { verdict: string; run: ObservedServiceRun | null }>;
  topics: Record<string, NoticeTopic>;
  /** Set while notices are muted. */
  mute: { deaths: number } | null;
}

export interface TopicAnnouncement {
  /**
   * `restarted` reports a death and its recovery in one notice. `steady` reports recovery after a `repeating` notice.
   */
  kind: "opened" | "repeating" | "restarted" | "recovered" | "steady";
  at: number;
  topic: NoticeTopic & { told: LastNotice };
  /** The problems that the notice is about, if they are still open. */
  open: OpenProblem[];
  death: AbnormalRunEnd | null;
}

export interface MuteEnded {
  kind: "unmuted";
  at: number;
  deaths: number;
  /** Each topic that is still open, the gravest first. */
  open: TopicAnnouncement[];
}

export type Announcement = TopicAnnouncement | MuteEnded;
