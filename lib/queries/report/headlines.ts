// Builds the five headline figures at the top of a report, and compares each with the previous period.

import { isPresent } from "@/lib/base/collections";
import type { Translator } from "@/lib/i18n/translator";
import { formatFigureValue, formatPercent } from "./format-report";
import type { PeriodFigures, Report } from "./model";

const HEADLINE_NAMES = ["requests", "wentWrong", "answerMedian", "up", "jobsWentWrong"] as const;
type HeadlineName = (typeof HEADLINE_NAMES)[number];

export interface HeadlineFigure {
  name: HeadlineName;
  text: string;
  isBad: boolean;
  change: string;
  notes: string[];
}

/**
 * The lowest and highest values that a figure could have. They differ only for uptime, when it is unknown whether the
 * service was running for part of the period.
 */
interface FigureBounds {
  least: number;
  most: number;
  text: string;
}

function computeHeadlineBounds(name: HeadlineName, { figures }: PeriodFigures, t: Translator): FigureBounds | null {
  const value = figures[name];
  if (value === null) return null;
  if (name !== "up") return { least: value, most: value, text: formatFigureValue(t, name, value) };
  const known = value + (figures.down ?? 0);
  if (known === 0) return null;
  const whole = known + (figures.unknown ?? 0);
  const share = value / whole;
  const text =
    whole > known ? t("report.atLeast", { share: formatPercent(share < 0.001 ? 0 : share) }) : formatPercent(share);
  return { least: share, most: (value + whole - known) / whole, text };
}

function compareWithPreviousPeriod(
  now: FigureBounds | null,
  before: FigureBounds | null,
): "none" | "same" | "rose" | "fell" | "unclear" {
  if (!now || !before) return "none";
  if (now.text === before.text && now.least === now.most) return "same";
  if (now.least > before.most) return "rose";
  return now.most < before.least ? "fell" : "unclear";
}

export function listHeadlineFigures(report: Report, t: Translator): HeadlineFigure[] {
  const { figures, uptime } = report;
  const { unanswered, answerLongest, unknown, jobRuns, jobsOpen } = figures;
  const whole = (figures.up ?? 0) + (figures.down ?? 0) + (unknown ?? 0);
  const notes: Record<HeadlineName, (string | false)[]> = {
    wentWrong: [],
    requests: [!!unanswered && t("report.headline.open", { count: unanswered })],
    answerMedian: [answerLongest !== null && t("report.headline.longest", { length: t.duration(answerLongest) })],
    up: [
      !!unknown && t("report.headline.unknown", { share: formatPercent(unknown / whole) }),
      uptime.length > 1 && t("report.headline.adapters", { count: uptime.length }),
    ],
    jobsWentWrong: [
      !!jobRuns && t("report.headline.of", { count: jobRuns }),
      !!jobsOpen && t("report.headline.open", { count: jobsOpen }),
    ],
  };
  const isBad: Partial<Record<HeadlineName, boolean>> = {
    wentWrong: !!figures.wentWrong,
    up: !!figures.down || uptime.some(({ afterKill }) => afterKill > 0),
    jobsWentWrong: !!figures.jobsWentWrong,
  };
  return HEADLINE_NAMES.map((name) => {
    const [now, before] = [computeHeadlineBounds(name, report, t), computeHeadlineBounds(name, report.previous, t)];
    return {
      name,
      text: now?.text ?? "–",
      isBad: now !== null && !!isBad[name],
      change: t(`report.change.${compareWithPreviousPeriod(now, before)}`, { before: before?.text ?? "" }),
      notes: notes[name].filter(isPresent),
    };
  });
}
