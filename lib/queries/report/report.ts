import { uniq } from "es-toolkit";
import { isPresent } from "@/lib/base/collections";
import { DAY } from "@/lib/base/durations";
import { valueOr } from "@/lib/base/source";
import { SEVERITIES } from "@/lib/diagnosis/problems/problem";
import { listAdapters } from "@/lib/hermit/homes";
import { LEDGER_PATH } from "@/lib/hermit/layout";
import { readLedger } from "@/lib/hermit/ledger/open";
import { getFirstTaskRowSince } from "@/lib/hermit/ledger/periods";
import { getTaskPage } from "@/lib/hermit/ledger/tasks";
import type { ServiceScope } from "@/lib/hermit/scope";
import { createChatLabeller, createWordingContextForHome } from "../chat-names";
import { readEvidence } from "../diagnosis/read-evidence";
import { createOutcomeJudge } from "../outcomes";
import { countFailures, readOccurrencesByProblem } from "../problems/problems";
import { choosePeriodLength, splitIntoPeriods } from "../timeline/periods";
import { readCallTotals } from "./calls";
import { clipEntriesToRange, computeFigure, computeFigures, selectEntriesForFigure } from "./figures";
import { readReportEntriesFromLedger } from "./ledger-entries";
import {
  FIGURE_DEFINITIONS,
  type FigureDefinition,
  MAX_REPORT_ENTRIES,
  type PeriodFigures,
  type Range,
  type Report,
  type ReportEntry,
  type ReportQuery,
} from "./model";
import { resolveCurrentAndPreviousRange } from "./range";
import { buildUptimeAndExitEntries, readTaskStartTimes } from "./service-entries";
import { readPeriodTokenUsage, ZERO_TOKEN_USAGE } from "./tokens";

const ROWS_PER_PAGE = 50;
const PROBLEMS_SHOWN = 5;
const UNKNOWN_CALL_COUNTS = { writes: null, deletes: null, unjudged: null };

/**
 * Lists a page of the entries from which a figure was computed. For a median or maximum duration the longest come
 * first; otherwise the newest do.
 */
function listFigureRows(entries: ReportEntry[], asked: NonNullable<ReportQuery["rows"]>): Report["rows"] {
  const { adapter, skip = 0 } = asked;
  const figure: FigureDefinition = FIGURE_DEFINITIONS[asked.figure];
  const longestFirst = figure.measure && figure.measure !== "total";
  const rows = selectEntriesForFigure(figure, entries)
    .filter((entry) => !adapter || entry.adapter === adapter)
    .sort((a, b) => (longestFirst ? (b.length ?? 0) - (a.length ?? 0) : b.at - a.at));
  const end = skip + ROWS_PER_PAGE;
  return { rows: rows.slice(skip, end), next: end < rows.length ? end : null, total: rows.length };
}

/**
 * Returns the target number of bars for the report's trend chart: one per day for a range of 4 to 32 days, and
 * otherwise 26. This avoids half-day bars, which would make the daily cycle look like a trend.
 */
function countTrendBars({ from, to }: Range): number {
  const days = Math.ceil((to - from) / DAY);
  return days > 3 && days <= 32 ? days : 26;
}

function computeUptime(adapter: string, entries: ReportEntry[]): PeriodFigures["uptime"][number] {
  const own = entries.filter((entry) => entry.adapter === adapter);
  const total = (figure: FigureDefinition): number => computeFigure(figure, own) ?? 0;
  return {
    adapter,
    up: total(FIGURE_DEFINITIONS.up),
    down: total(FIGURE_DEFINITIONS.down),
    unknown: total(FIGURE_DEFINITIONS.unknown),
    afterKill: total({ ...FIGURE_DEFINITIONS.unknown, states: ["killed"] }),
  };
}

/**
 * Computes the report for one home: the figures of all its adapters in the requested period, and the same figures for
 * the previous period.
 */
export function readReport(scope: ServiceScope, query: ReportQuery): Report {
  const { home, now, t } = scope;
  const [range, earlier] = resolveCurrentAndPreviousRange(query, now, t);
  const adapters = listAdapters(home);
  const homeEvidence = readEvidence(scope);
  const services = [homeEvidence, ...homeEvidence.others];
  const evidence = adapters.flatMap((name) => services.filter(({ adapter }) => adapter === name));
  const judge = createOutcomeJudge(scope, evidence);
  const ledger = readLedger(home, (opened) => {
    const firstRow = getFirstTaskRowSince(opened, earlier.from);
    return {
      periods: [range, earlier].map((period) => readReportEntriesFromLedger(opened, period, judge, firstRow)),
      activity: adapters.map((adapter) =>
        readTaskStartTimes(opened, adapter, { from: earlier.from, to: range.to }, firstRow),
      ),
      tokens: readPeriodTokenUsage(opened, range, createChatLabeller(home, t)),
      lastActivity: getTaskPage(opened, {}, 1).rows[0]?.createdAt ?? null,
    };
  });
  const read = valueOr(ledger, null);
  const lost = ledger.state === "unreadable" || ledger.state === "empty";
  const indexed = readCallTotals(scope, [range, earlier]);
  const calls = indexed.lag ? null : indexed.value;
  const unread: ReportEntry["kind"][] = lost ? ["request", "approval", "job"] : [];
  if (!calls) unread.push("file");
  const entries = [
    ...(read?.periods.flatMap(({ entries }) => entries) ?? []),
    ...(calls?.flatMap(({ files }) => files) ?? []),
    ...evidence.flatMap((one, n) => buildUptimeAndExitEntries(one, read?.activity[n] ?? [], earlier.from)),
  ];

  function summarizePeriod(period: Range, position: number): PeriodFigures {
    const own = clipEntriesToRange(entries, period);
    const counted = calls?.[position]?.counts ?? UNKNOWN_CALL_COUNTS;
    const uptime = adapters.map((adapter) => computeUptime(adapter, own));
    return { ...period, figures: { ...computeFigures(own, unread), ...counted }, uptime };
  }

  const current = clipEntriesToRange(entries, range);
  const { byProblem, summarise } = readOccurrencesByProblem(
    scope,
    range,
    {
      ...createWordingContextForHome(home, scope),
      quote: query.quote,
    },
    homeEvidence,
  );
  const problems = [...byProblem.values()].map(summarise);
  const gaps = [
    ledger.state === "unreadable" && t("source.unreadable", { file: LEDGER_PATH, cause: ledger.cause }),
    ledger.state === "empty" && t("source.ledgerEmpty", { file: LEDGER_PATH }),
    [...(read?.periods ?? []), ...(calls ?? [])].some(({ cut }) => cut) &&
      t("report.cut", { limit: MAX_REPORT_ENTRIES }),
    ...indexed.gaps,
  ];
  return {
    home: home.name,
    ...summarizePeriod(range, 0),
    previous: summarizePeriod(earlier, 1),
    trend: splitIntoPeriods(range, countTrendBars(range), t).map((slice) => ({
      ...slice,
      figures: computeFigures(clipEntriesToRange(current, slice), unread),
    })),
    bar: choosePeriodLength(range, countTrendBars(range)),
    problems: problems
      .toSorted(
        (a, b) =>
          SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || countFailures(b) - countFailures(a),
      )
      .slice(0, PROBLEMS_SHOWN),
    problemCount: problems.length,
    tokens: lost ? null : (read?.tokens ?? ZERO_TOKEN_USAGE),
    rows: query.rows ? listFigureRows(current, query.rows) : null,
    lastActivity: read?.lastActivity ?? null,
    lag: indexed.lag,
    gaps: uniq(gaps.filter(isPresent)),
  };
}
