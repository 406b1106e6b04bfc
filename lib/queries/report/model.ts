// A report is a list of entries, and figures that each count or measure some of them.

import type { Page } from "@/lib/base/collections";
import type { Outcome } from "@/lib/diagnosis/outcomes/request";
import type { TokenCount } from "@/lib/hermit/ledger/tokens";
import type { WordingContext } from "@/lib/i18n/word";
import type { IndexLag } from "@/lib/search-index/kinds";
import type { ProblemSummary } from "../problems/problems";

/**
 * The limit per period on each kind of entry: requests, approvals, job runs, and calls with one effect.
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
  /** For a request, a job's run or an exit, its outcome. */
  state: string;
  /**
   * A duration in milliseconds: the time to answer, the wait for approval, the job run, or the service's time in this
   * state.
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
  /** Any value above zero is shown as a problem. */
  bad?: boolean;
}

const LOST_OUTCOMES: Outcome[] = ["lost", "empty"];
const FAILED_OUTCOMES: Outcome[] = ["failed", "unusable", "turn-limit", "cut-off"];
const UNFINISHED_OUTCOMES: Outcome[] = ["working", "waiting", "stalled", "unknown"];
const CALLED_OFF_OUTCOMES: Outcome[] = ["denied", "cancelled"];
const RESOLVED_APPROVAL_STATES = ["granted", "denied"];

export const FIGURE_DEFINITIONS = {
  requests: { kind: "request" },
  answered: { kind: "request", states: ["answered"] },
  unconfirmed: { kind: "request", states: ["unconfirmed", "finished"] },
  lost: { kind: "request", states: LOST_OUTCOMES, bad: true },
  failed: { kind: "request", states: FAILED_OUTCOMES, bad: true },
  wentWrong: { kind: "request", states: [...LOST_OUTCOMES, ...FAILED_OUTCOMES], bad: true },
  unanswered: { kind: "request", states: UNFINISHED_OUTCOMES, bad: true },
  calledOff: { kind: "request", states: CALLED_OFF_OUTCOMES },
  answerMedian: { kind: "request", states: ["answered", "unconfirmed"], measure: "median" },
  answerLongest: { kind: "request", states: ["answered", "unconfirmed"], measure: "longest" },
  jobRuns: { kind: "job" },
  jobsDone: { kind: "job", states: ["delivered", "finished", "unconfirmed"] },
  jobsFailed: { kind: "job", states: FAILED_OUTCOMES, bad: true },
  jobsLost: { kind: "job", states: LOST_OUTCOMES, bad: true },
  jobsWentWrong: { kind: "job", states: [...LOST_OUTCOMES, ...FAILED_OUTCOMES], bad: true },
  jobsOpen: { kind: "job", states: UNFINISHED_OUTCOMES, bad: true },
  jobsCalledOff: { kind: "job", states: CALLED_OFF_OUTCOMES },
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

/** Calls that ran, by effect. They come from the index, and `/actions` lists them. */
export const EFFECT_BY_CALL_FIGURE = { writes: "writes", deletes: "deletes", unjudged: "unknown" } as const;
export type CallFigureName = keyof typeof EFFECT_BY_CALL_FIGURE;

export interface PeriodFigures extends Range {
  /** Null where there is nothing to measure, or the source could not be read. */
  figures: Record<FigureName | CallFigureName, number | null>;
  /**
   * Each adapter's time in each state. `afterKill` is the part of `unknown` during which `hermit serve` was killed, so
   * some of it was downtime.
   */
  uptime: ({ adapter: string } & Record<"up" | "down" | "unknown" | "afterKill", number>)[];
}

export interface ReportQuery extends Partial<Range> {
  period?: "day" | "week";
  /** Asks for the entries behind a figure. */
  rows?: { figure: FigureName; adapter?: string; skip?: number };
  /** Replaces the quoted text in the problems' titles. */
  quote?: WordingContext["quote"];
}

export interface ConversationTokenUsage extends TokenCount {
  /** A chat, a job or a webhook's route. */
  id: string;
  name: string;
}

/** The model tokens that are known to have been used within the period. */
export interface PeriodTokens extends TokenCount {
  /** Tokens whose use cannot be dated to inside or outside the period. They are not counted in the totals. */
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
  /** The few most severe problems. Ties are ordered by how many requests they affected or how often they occurred. */
  problems: ProblemSummary[];
  problemCount: number;
  tokens: PeriodTokens | null;
  rows: (Page<ReportEntry> & { total: number }) | null;
  /** When the newest task began, so that the report of an empty period can link to the last activity. */
  lastActivity: number | null;
  lag: IndexLag | null;
  gaps: string[];
}
