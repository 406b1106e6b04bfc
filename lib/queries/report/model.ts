// Defines the data of a report. An entry is one thing that happened, such as a request or a job run. A figure is a
// number computed from entries, such as the count of failed requests or the median time to answer.

import type { Page } from "@/lib/base/collections";
import type { Outcome } from "@/lib/diagnosis/outcomes/request";
import type { TokenCount } from "@/lib/hermit/ledger/tokens";
import type { PhraseTranslationContext } from "@/lib/i18n/word";
import type { IndexLag } from "@/lib/search-index/kinds";
import type { ProblemSummary } from "../problems/problems";

/**
 * The most entries of one kind that a report reads for a period. Requests, approvals, job runs and each group of tool
 * calls (such as those that delete) are limited separately.
 */
export const MAX_REPORT_ENTRIES = 10_000;

/** A time range in whole epoch milliseconds. Both ends are included. */
export interface Range {
  from: number;
  to: number;
}

export interface ReportEntry {
  kind: "request" | "job" | "approval" | "service" | "exit" | "file";
  at: number;
  /** The entry's status, such as the outcome of a request, job run or exit, or `up` or `down` for a service. */
  state: string;
  /**
   * A duration in milliseconds, whose meaning depends on `kind`: how long a request took to answer, an approval waited,
   * a job ran, or the service stayed in `state`.
   */
  length: number | null;
  text: string;
  href: string;
  /** The adapter's name. Set only on entries for a request or a service. */
  adapter?: string;
  error?: string;
}

export interface FigureDefinition {
  kind: ReportEntry["kind"];
  states?: string[];
  /** How the entries' durations are combined into the figure. If omitted, the figure is the number of entries. */
  measure?: "median" | "longest" | "total";
  /** True if the figure counts something undesirable, so that the page highlights any value above zero. */
  bad?: boolean;
}

const UNDELIVERED_ANSWER_OUTCOMES: Outcome[] = ["lost", "empty"];
const FAILED_OUTCOMES: Outcome[] = ["failed", "unusable", "turn-limit", "cut-off"];
const UNFINISHED_OUTCOMES: Outcome[] = ["working", "waiting", "stalled", "unknown"];
const DENIED_OR_CANCELLED_OUTCOMES: Outcome[] = ["denied", "cancelled"];
const RESOLVED_APPROVAL_STATES = ["granted", "denied"];

export const FIGURE_DEFINITIONS = {
  requests: { kind: "request" },
  answered: { kind: "request", states: ["answered"] },
  unconfirmed: { kind: "request", states: ["unconfirmed", "finished"] },
  lost: { kind: "request", states: UNDELIVERED_ANSWER_OUTCOMES, bad: true },
  failed: { kind: "request", states: FAILED_OUTCOMES, bad: true },
  wentWrong: { kind: "request", states: [...UNDELIVERED_ANSWER_OUTCOMES, ...FAILED_OUTCOMES], bad: true },
  unanswered: { kind: "request", states: UNFINISHED_OUTCOMES, bad: true },
  calledOff: { kind: "request", states: DENIED_OR_CANCELLED_OUTCOMES },
  answerMedian: { kind: "request", states: ["answered", "unconfirmed"], measure: "median" },
  answerLongest: { kind: "request", states: ["answered", "unconfirmed"], measure: "longest" },
  jobRuns: { kind: "job" },
  jobsDone: { kind: "job", states: ["delivered", "finished", "unconfirmed"] },
  jobsFailed: { kind: "job", states: FAILED_OUTCOMES, bad: true },
  jobsLost: { kind: "job", states: UNDELIVERED_ANSWER_OUTCOMES, bad: true },
  jobsWentWrong: { kind: "job", states: [...UNDELIVERED_ANSWER_OUTCOMES, ...FAILED_OUTCOMES], bad: true },
  jobsOpen: { kind: "job", states: UNFINISHED_OUTCOMES, bad: true },
  jobsCalledOff: { kind: "job", states: DENIED_OR_CANCELLED_OUTCOMES },
  approvals: { kind: "approval" },
  granted: { kind: "approval", states: ["granted"] },
  denied: { kind: "approval", states: ["denied"] },
  pending: { kind: "approval", states: ["pending"], bad: true },
  waitMedian: { kind: "approval", states: RESOLVED_APPROVAL_STATES, measure: "median" },
  waitLongest: { kind: "approval", states: RESOLVED_APPROVAL_STATES, measure: "longest" },
  filesWritten: { kind: "file", states: ["written"] },
  filesDeleted: { kind: "file", states: ["deleted"] },
  up: { kind: "service", states: ["up"], measure: "total" },
  down: { kind: "service", states: ["down"], measure: "total", bad: true },
  unknown: { kind: "service", states: ["unknown", "killed"], measure: "total" },
  crashes: { kind: "exit", states: ["crashed", "refused"], bad: true },
  kills: { kind: "exit", states: ["killed"], bad: true },
} satisfies Record<string, FigureDefinition>;
export type FigureName = keyof typeof FIGURE_DEFINITIONS;
export const FIGURE_NAMES = Object.keys(FIGURE_DEFINITIONS) as FigureName[];

/**
 * The report's figures that count tool calls, each mapped to the effect of the calls that it counts. The counts come
 * from the search index, and the `/actions` page lists the same calls.
 */
export const TOOL_EFFECT_BY_FIGURE_NAME = { writes: "writes", deletes: "deletes", unjudged: "unknown" } as const;
export type ToolCallFigureName = keyof typeof TOOL_EFFECT_BY_FIGURE_NAME;

export interface PeriodFigures extends Range {
  /** Each figure's value by name. A value is null if there was nothing to measure, or its source could not be read. */
  figures: Record<FigureName | ToolCallFigureName, number | null>;
  /**
   * For each adapter, the milliseconds that its service was up, down or in an unknown state. `afterKill` is the part of
   * `unknown` in which `hermit serve` was killed at an unrecorded moment, so some of that time was downtime.
   */
  uptime: ({ adapter: string } & Record<"up" | "down" | "unknown" | "afterKill", number>)[];
}

export interface ReportQuery extends Partial<Range> {
  period?: "day" | "week";
  /** If set, the report also lists a page of the entries from which this figure was computed. */
  rows?: { figure: FigureName; adapter?: string; skip?: number };
  /**
   * A function that is applied to text quoted in the problems' titles, such as an error message, before it is shown.
   */
  quote?: PhraseTranslationContext["quote"];
}

export interface ConversationTokenUsage extends TokenCount {
  /** The id of the chat, scheduled job or webhook route that used the tokens. */
  id: string;
  name: string;
}

/** The model tokens that are known to have been used within the period. */
export interface PeriodTokenUsage extends TokenCount {
  /** Tokens that may have been used either inside or outside the period. They are left out of the period's totals. */
  unplaced: TokenCount;
  /** The chats and jobs that used the most tokens. */
  chats: ConversationTokenUsage[];
  jobs: ConversationTokenUsage[];
}

export interface Report extends PeriodFigures {
  home: string;
  previous: PeriodFigures;
  trend: (Range & { label: string; figures: Record<FigureName, number | null> })[];
  /** The duration of each bar in the trend chart. The first and last bars may be shorter. */
  bar: { unit: string; count: number };
  /**
   * The period's most severe problems. Among problems of equal severity, those with more affected requests or
   * occurrences come first.
   */
  problems: ProblemSummary[];
  problemCount: number;
  tokens: PeriodTokenUsage | null;
  rows: (Page<ReportEntry> & { total: number }) | null;
  /** When the newest task began, so that the report of an empty period can link to the last activity. */
  lastActivity: number | null;
  lag: IndexLag | null;
  gaps: string[];
}
