// The plain values that the timeline is drawn from.

import { CALL_TONES } from "@/lib/actions/outcome";
import type { Page } from "@/lib/base/collections";
import { OUTCOME_TONES } from "@/lib/diagnosis/outcomes/request";
import { RUN_TONES } from "@/lib/diagnosis/outcomes/run";
import type { UptimeStretch } from "@/lib/diagnosis/runs";
import { type IndexLag, LEDGER_LANES } from "@/lib/search-index/kinds";
import type { AxisSegment } from "./axis";

export const LANES = ["start", "exit", "change", "socket", "observed", "job", ...LEDGER_LANES] as const;
export type Lane = (typeof LANES)[number];

/** From the most routine to the most alarming. */
export const TONES = ["neutral", "good", "accent", "warn", "bad"] as const;
export type Tone = (typeof TONES)[number];

const TONES_BY_LANE: Record<Lane, Record<string, Tone>> = {
  start: {},
  exit: RUN_TONES,
  change: { changed: "neutral", unread: "warn" },
  socket: { up: "good", closed: "neutral" },
  observed: {},
  job: OUTCOME_TONES,
  message: { "no-task": "warn" },
  task: OUTCOME_TONES,
  answer: OUTCOME_TONES,
  approval: { granted: "good", denied: "neutral", pending: "warn" },
  action: { ...CALL_TONES, deletes: "warn" },
};

export const stateTone = (lane: Lane, state: string): Tone =>
  Object.entries(TONES_BY_LANE[lane]).find(([known]) => known === state)?.[1] ??
  (lane === "socket" ? "bad" : "neutral");

export interface Range {
  from: number;
  to: number;
}

/** One item on the timeline, such as a task, a tool call or an exit. */
export interface TimelineItem {
  key: string;
  at: number;
  lane: Lane;
  state: string;
  /** How long the item ran or waited, in milliseconds. For an answer, the time since its request. */
  length: number | null;
  /** For a task or an approval that has not ended: until when it is known to have been open. */
  openUntil?: number;
  text: string;
  href: string;
  taskId: string | null;
  /** Where a request or a message was written. */
  conversationId?: string | null;
}

/** The times of all rows of one lane and state. Answers and approvals have their lengths in the same order. */
export interface Series {
  lane: Lane;
  state: string;
  times: number[];
  lengths: (number | null)[];
}

/**
 * A non-empty slice of the axis, with counts of its rows. Buckets are drawn when there are too many rows to draw
 * singly.
 */
export interface Bucket extends Range {
  /** The bucket's index among the axis's `BUCKET_COUNT` equal slices. */
  slot: number;
  counts: Partial<Record<Lane, Partial<Record<Tone, number>>>>;
}

export const BUCKET_COUNT = 120;

export interface Bar {
  label: string;
  value: number;
  tone: Tone;
  /** The URL of the list of rows that are counted here. */
  href: string;
}

export interface Chart {
  name: "outcomes" | "answer-times" | "undelivered" | "approval-waits" | "exits" | "tokens";
  bars: Bar[];
  note: string | null;
}

export interface Timeline extends Range, Page<TimelineItem, string> {
  /** From the first evidence to now. Null when the home has no dated evidence. */
  whole: Range | null;
  around: number | null;
  axis: AxisSegment[];
  ticks: { at: number; label: string }[];
  stretches: UptimeStretch[];
  /** When the service was running but its chat connection was down. */
  outages: Range[];
  /** When a task was open, so that the service was not idle. */
  busy: Range[];
  /** When the console was watching. */
  watched: Range[];
  /** Every row in the range, if there are few enough to draw. Otherwise `buckets` is drawn. */
  marks: TimelineItem[];
  buckets: Bucket[];
  counts: Partial<Record<Lane, number>>;
  charts: Chart[];
  /**
   * Whether the timeline covers the whole ledger. If false, an empty time span does not prove that the service was
   * idle.
   */
  workComplete: boolean;
  lag: IndexLag | null;
  gaps: string[];
}

/** Returns when a row ends on the axis. An answer is drawn as a point, since its `length` is the wait before it. */
export const rowEndTime = ({ lane, at, length, openUntil }: TimelineItem): number =>
  openUntil ?? at + (lane === "answer" ? 0 : (length ?? 0));
