// What the policy for notices takes, remembers and gives.
import type { Death, SeenRun } from "@/lib/diagnosis/deaths";
import type { Closing } from "@/lib/diagnosis/problems/closing";
import type { ProblemSeverity, Subject } from "@/lib/diagnosis/problems/problem";

/** What a notice is about. It stays the same from a fault to its recovery. */
export interface Item {
  id: string;
  code: string;
  subject: Subject;
  adapter: string;
}

export interface OpenProblem extends Item {
  key: string;
  /** Problems with one cause have one topic. */
  topic: string;
  severity: ProblemSeverity;
  /** Null if it gets no notice of its own. */
  grace: number | null;
  /** The key of the problem that it follows from. */
  cause: string | null;
  dismissed: boolean;
  closes: Closing;
  revision: string;
  since: number | null;
  /** Only evidence from after this time can close it. */
  seenAt: number;
  /** How many requests it has cost. */
  cost: number;
}

export interface SeenService {
  adapter: string;
  /** The key and the id that a problem with its state has. */
  key: string;
  id: string;
  /** Null while it passes from one to another, as in a start. */
  verdict: string | null;
  run: SeenRun | null;
  findEnd(run: SeenRun): Death | "stopped" | "running";
  /** When evidence showed a problem to be over. Null if none does. */
  findRecovery(problem: Tracked): number | null;
}

/** One home at one moment. */
export interface Look {
  now: number;
  services: SeenService[];
  /** The gravest first. */
  problems: OpenProblem[];
  muted: boolean;
}

export interface Tracked extends Item, Pick<OpenProblem, "closes" | "revision" | "seenAt" | "dismissed"> {
  /** When to tell of it, if it is still open then. Null once the listener knows of it. */
  dueAt: number | null;
  /** When it ceased to be found, and when evidence showed it over. */
  goneAt: number | null;
  closedAt: number | null;
}

/** One cause of trouble, from when it begins until it has been over for a while. */
export interface Topic {
  /** By key. */
  problems: Record<string, Tracked>;
  since: number;
  /** How often it has begun, how often serve has died, and the most requests that it has cost. */
  times: number;
  deaths: number;
  cost: number;
  /** A death that has yet to be told, whether or not serve is back by then. */
  death: (Death & { dueAt: number }) | null;
  /** The service's verdict before the newest trouble. */
  previous: string;
  /** How often it has been said to keep happening, and how many more faults were told with no recovery between. */
  relapses: number;
  followUps: number;
  told: Told | null;
}

/** The listener's last word of a topic. */
export interface Told {
  state: "open" | "repeating" | "over";
  at: number;
  item: Item;
  /** See `listUntitled`. */
  title: string | null;
  /** The service's verdict during the fault. */
  verdict: string;
  /** How many problems it had. */
  count: number;
}

/** What one listener knows of one home. A webhook's is stored as JSON, so a change to its shape needs a migration. */
export interface Memory {
  services: Record<string, { verdict: string; run: SeenRun | null }>;
  topics: Record<string, Topic>;
  /** Set while notices are muted. */
  mute: { deaths: number } | null;
}

export interface TopicNews {
  /** `restarted` is a death and its recovery in one. `steady` is the recovery from `repeating`. */
  kind: "opened" | "repeating" | "restarted" | "recovered" | "steady";
  at: number;
  topic: Topic & { told: Told };
  /** The problems that it tells of, unless they have closed. */
  open: OpenProblem[];
  death: Death | null;
}

export interface MuteEnded {
  kind: "unmuted";
  at: number;
  deaths: number;
  /** Each topic that is still open, the gravest first. */
  open: TopicNews[];
}

export type Announcement = TopicNews | MuteEnded;
