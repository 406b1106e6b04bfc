import { isPresent } from "@/lib/base/collections";
import { links, withQuery } from "@/lib/base/links";
import type { Translator } from "@/lib/i18n/translator";
import { formatIndexingProgress } from "@/lib/search-index/format-results";
import {
  FIGURE_DEFINITIONS,
  type FigureName,
  type PeriodFigures,
  type Range,
  type Report,
  TOOL_EFFECT_BY_FIGURE_NAME,
  type ToolCallFigureName,
} from "./model";

/**
 * The names of the figures shown in each section of the report. Uptime is not listed here, because it is shown
 * separately for each adapter.
 */
export const FIGURES_BY_SECTION = {
  requests: ["requests", "answered", "unconfirmed", "lost", "failed", "unanswered", "calledOff"],
  speed: ["answerMedian", "answerLongest"],
  jobs: ["jobRuns", "jobsDone", "jobsFailed", "jobsLost", "jobsOpen", "jobsCalledOff"],
  approvals: ["approvals", "granted", "denied", "pending", "waitMedian", "waitLongest"],
  files: ["filesWritten", "filesDeleted", "writes", "deletes", "unjudged"],
} as const;

export const UPTIME_STATES = ["up", "down", "unknown"] as const;

const isToolCallCountFigure = (name: string): name is ToolCallFigureName => name in TOOL_EFFECT_BY_FIGURE_NAME;
const toIsoTime = (at: number): string => new Date(at).toISOString();
export const rangeToQueryParams = ({ from, to }: Range): Record<string, string> => ({
  from: toIsoTime(from),
  to: toIsoTime(to),
});

/** Returns the URL of the page that lists the rows counted by a figure. */
export function figureHref(name: FigureName | ToolCallFigureName, range: Range, service?: string): string {
  if (isToolCallCountFigure(name))
    return withQuery(links.actions, {
      effect: TOOL_EFFECT_BY_FIGURE_NAME[name],
      outcome: "ran",
      ...rangeToQueryParams(range),
    });
  return withQuery(links.reportRows, { ...rangeToQueryParams(range), rows: name, service });
}

export function formatFigureValue(t: Translator, name: FigureName | ToolCallFigureName, value: number | null): string {
  if (value === null) return "–";
  return !isToolCallCountFigure(name) && "measure" in FIGURE_DEFINITIONS[name]
    ? t.duration(value)
    : value.toLocaleString(t.locale);
}

/** Formats a share to a tenth of a percent. It never rounds to 0% or 100%, which would hide a short outage. */
export function formatPercent(share: number): string {
  if (share === 0 || share === 1) return `${share * 100}%`;
  return share < 0.001 ? "<0.1%" : `${Math.min(99.9, Math.round(share * 1000) / 10)}%`;
}

/**
 * Formats the percentage of a period that a service spent in `state`. If the service was killed at an unknown moment,
 * its downtime is shown as a range, such as "2% – 5%".
 */
export function formatUptimeShare(
  uptime: PeriodFigures["uptime"][number],
  state: (typeof UPTIME_STATES)[number],
): string {
  const whole = uptime.up + uptime.down + uptime.unknown;
  if (whole === 0) return "–";
  const ends = [uptime[state], uptime[state] + (state === "down" ? uptime.afterKill : 0)].map((part) =>
    formatPercent(part / whole),
  );
  return [...new Set(ends)].join(" – ");
}

export const formatReportRange = (t: Translator, { from, to }: Range): string =>
  t("report.range", { from: t.dateTime(from).slice(0, -3), to: t.dateTime(to).slice(0, -3) });

function describeTokenUsage(
  { input, output, unplaced, chats, jobs }: NonNullable<Report["tokens"]>,
  t: Translator,
): string[] {
  const largest = [...chats.slice(0, 3), ...jobs.slice(0, 3)];
  return [
    t("report.tokenLine", { input, output }),
    ...largest.map((use) => `${use.name} ${t("report.tokenCount", { count: use.input + use.output })}`),
    unplaced.input + unplaced.output > 0 &&
      t("report.unplacedLine", { input: unplaced.input, output: unplaced.output }),
  ].filter(isPresent);
}

/** Formats the report as lines for a terminal or a chat, omitting empty figures. The first line is the title. */
export function formatReportAsLines(report: Report, t: Translator): string[] {
  const { figures, previous, tokens, lag } = report;
  const line = (heading: string, parts: string[]): string => t("report.line", { heading, parts: parts.join(" · ") });
  const compared = (name: FigureName | ToolCallFigureName, now: string, before: string): string =>
    t("report.compared", { label: t(`report.figure.${name}`), now, before });
  const sections = Object.entries(FIGURES_BY_SECTION).map(([section, names]) => {
    const parts = names
      .filter((name, n) => n === 0 || figures[name] || previous.figures[name])
      .map((name) =>
        compared(name, formatFigureValue(t, name, figures[name]), formatFigureValue(t, name, previous.figures[name])),
      );
    return line(t.word("report.section", section), parts);
  });
  const uptimes = report.uptime.map((own, n) => {
    const parts = UPTIME_STATES.map((state) =>
      compared(state, formatUptimeShare(own, state), formatUptimeShare(previous.uptime[n] ?? own, state)),
    );
    return line(t("report.uptimeOf", { adapter: own.adapter }), parts);
  });
  const exits = (["crashes", "kills"] as const)
    .filter((name) => figures[name] || previous.figures[name])
    .map((name) =>
      compared(name, formatFigureValue(t, name, figures[name]), formatFigureValue(t, name, previous.figures[name])),
    );
  return [
    t("report.heading", { home: report.home, range: formatReportRange(t, report), zone: t.zone }),
    ...report.gaps,
    lag && formatIndexingProgress(t, lag),
    ...sections,
    ...uptimes,
    exits.length > 0 && exits.join(" · "),
    ...report.problems.map(({ title, count, requests, status }) =>
      t("report.problemLine", { title, count, requests, status: t(`history.status.${status}`) }),
    ),
    tokens && line(t("report.section.tokens"), describeTokenUsage(tokens, t)),
    t("report.inBrackets"),
  ].filter(isPresent);
}

/** Converts a report to the JSON that the `report` command, the daily notice and the MCP tool all output. */
export function reportToJson({ home, previous, problems, tokens, gaps, ...own }: Report): object {
  const period = ({ figures, uptime, ...range }: PeriodFigures): object => ({
    ...rangeToQueryParams(range),
    figures,
    uptime,
  });
  return {
    home,
    ...period(own),
    previous: period(previous),
    errors: problems.map((problem) => ({
      text: problem.title,
      count: Math.max(problem.requests, problem.count),
      href: problem.taskId ? links.task(problem.taskId) : problem.href,
      problem: problem.href,
    })),
    tokens,
    gaps,
  };
}
