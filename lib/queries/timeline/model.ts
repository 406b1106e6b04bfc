// Defines the data from which the timeline page is drawn. Each kind of item, such as tasks or exits, has its own lane.

import { TONE_BY_CALL_OUTCOME } from "@/lib/actions/outcome";
import type { Page } from "@/lib/base/collections";
import { OUTCOME_TONES } from "@/lib/diagnosis/outcomes/request";
import { RUN_OUTCOME_TONES } from "@/lib/diagnosis/outcomes/run";
import type { UptimeStretch } from "@/lib/diagnosis/runs";
import { type IndexLag, TIMELINE_LANES_FROM_LEDGER } from "@/lib/search-index/kinds";
import type { AxisSegment } from "./axis";

export const LANES = ["start", "exit", "change", "socket", "observed", "job", ...TIMELINE_LANES_FROM_LEDGER] as const;
export type Lane = (typeof LANES)[number];

/** The colour categories of timeline items, ordered from the most routine to the most alarming. */
export const TONES_BY_RISING_SEVERITY = ["neutral", "good", "accent", "warn", "bad"] as const;
export type Tone = (typeof TONES_BY_RISING_SEVERITY)[number];

const TONES_BY_LANE: Record<Lane, Record<string, Tone>> = {
  start: {},
  exit: RUN_OUTCOME_TONES,
  change: { changed: "neutral", unread: "warn" },
  socket: { up: "good", closed: "neutral" },
  observed: {},
  job: OUTCOME_TONES,
  message: { "no-task": "warn" },
  task: OUTCOME_TONES,
  answer: OUTCOME_TONES,
  approval: { granted: "good", denied: "neutral", pending: "warn" },
  action: { ...TONE_BY_CALL_OUTCOME, deletes: "warn" },
};

export const toneForLaneState = (lane: Lane, state: string): Tone =>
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
  /**
   * Set for a task or approval that has not ended: the latest time at which it is known to have still been in progress.
   */
  openUntil?: number;
  text: string;
  href: string;
  taskId: string | null;
  /** For a request or a message, the id of the conversation in which it was sent. */
  conversationId?: string | null;
}

/**
 * The timeline items that share a lane and a state, such as all failed tasks, as parallel arrays. `times` holds each
 * item's time. For answers and approvals, `lengths` holds each item's duration in milliseconds.
 */
export interface TimelineSeries {
  lane: Lane;
  state: string;
  times: number[];
  lengths: (number | null)[];
}

/**
 * A slice of the time axis, with counts of the items in it. When a range has too many items to draw one by one, the
 * timeline draws a bucket for each slice that is not empty.
 */
export interface TimelineBucket extends Range {
  /** The bucket's index among the axis's `BUCKET_COUNT` equal slices. */
  slot: number;
  counts: Partial<Record<Lane, Partial<Record<Tone, number>>>>;
}

export const BUCKET_COUNT = 120;

export interface ChartBar {
  label: string;
  value: number;
  tone: Tone;
  /** The URL of a list of the items that this bar counts. */
  href: string;
}

export interface Chart {
  name: "outcomes" | "answer-times" | "undelivered" | "approval-waits" | "exits" | "tokens";
  bars: ChartBar[];
  note: string | null;
}

export interface Timeline extends Range, Page<TimelineItem, string> {
  /** The widest range that the timeline can show, from the earliest evidence to now. Null if no evidence has a time. */
  whole: Range | null;
  around: number | null;
  axis: AxisSegment[];
  ticks: { at: number; label: string }[];
  stretches: UptimeStretch[];
  /** When the service was running but its chat connection was down. */
  outages: Range[];
  /** The time ranges in which a task was in progress. */
  busy: Range[];
  /** The time ranges in which the console was running and monitoring this service. */
  watched: Range[];
  /** The items to draw individually: all those in the range, or none if there are too many and `buckets` is drawn. */
  marks: TimelineItem[];
  buckets: TimelineBucket[];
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

/**
 * Returns the time at which a timeline item ends. An answer ends when it begins, because its `length` is the wait that
 * came before it.
 */
export const timelineItemEndTime = ({ lane, at, length, openUntil }: TimelineItem): number =>
  openUntil ?? at + (lane === "answer" ? 0 : (length ?? 0));
