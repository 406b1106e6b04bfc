import type { ReactNode } from "react";
import { Link } from "@/components/kit/link";
import type { View } from "@/components/view";
import { figureHref, formatFigureValue, formatUptimeShare, UPTIME_STATES } from "@/lib/queries/report/format-report";
import {
  FIGURE_DEFINITIONS,
  type FigureDefinition,
  type FigureName,
  type PeriodFigures,
  type Report,
  type ToolCallFigureName,
} from "@/lib/queries/report/model";

type ReportMetricName = FigureName | ToolCallFigureName;

interface MetricTableRow {
  name: ReportMetricName;
  label: string;
  cell(period: PeriodFigures): { value: number | null; text: string; href: string };
}

export const buildMetricTableRows = ({ t }: View, names: readonly ReportMetricName[]): MetricTableRow[] =>
  names.map((name) => ({
    name,
    label: t(`report.figure.${name}`),
    cell: (period) => {
      const value = period.figures[name];
      return { value, text: formatFigureValue(t, name, value), href: figureHref(name, period) };
    },
  }));

export const buildUptimeRows = ({ t }: View, { uptime }: Report): MetricTableRow[] =>
  uptime.flatMap((own, n) =>
    UPTIME_STATES.map((name) => ({
      name,
      label: [uptime.length > 1 && own.adapter, t(`report.figure.${name}`)].filter(Boolean).join(" · "),
      cell: (period) => {
        const times = period.uptime[n] ?? own;
        const text = [times[name] > 0 && t.duration(times[name]), formatUptimeShare(times, name)]
          .filter(Boolean)
          .join(" · ");
        return {
          value: times[name] + (name === "down" ? times.afterKill : 0),
          text,
          href: figureHref(name, period, own.adapter),
        };
      },
    })),
  );

function MetricTableCell({
  view,
  line,
  period,
  current,
}: {
  view: View;
  line: MetricTableRow;
  period: PeriodFigures;
  current?: boolean;
}): ReactNode {
  const { value, text, href } = line.cell(period);
  const { bad } = (FIGURE_DEFINITIONS as Record<string, FigureDefinition>)[line.name] ?? {};
  const look = !current ? "text-muted" : bad ? "font-semibold text-bad" : "font-semibold";
  return (
    <td className="text-right tabular-nums">
      {value ? (
        <Link
          view={view}
          to={href}
          primary={current}
          className={`underline decoration-edge underline-offset-4 hover:decoration-current ${look}`}
        >
          {text}
        </Link>
      ) : (
        <span className="text-muted">{text}</span>
      )}
    </td>
  );
}

/**
 * A table that compares the report's figures with those of the previous period. A row whose value is 0 in both periods
 * is hidden, unless it is the first row.
 */
export function MetricComparisonTable({
  view,
  report,
  lines,
}: {
  view: View;
  report: Report;
  lines: MetricTableRow[];
}): ReactNode {
  const { t } = view;
  const isZero = (line: MetricTableRow): boolean =>
    [report, report.previous].every((period) => line.cell(period).value === 0);
  const shown = lines.filter((line, n) => n === 0 || !isZero(line));
  return (
    <table className="rows">
      <thead>
        <tr>
          <td className="h-8! w-full border-0!" />
          <th scope="col" className="text-right">
            {t("report.now")}
          </th>
          <th scope="col" className="text-right">
            {t("report.before")}
          </th>
        </tr>
      </thead>
      <tbody>
        {shown.map((line) => (
          <tr key={line.label} data-row data-figure={line.name}>
            <td className="whitespace-normal!">{line.label}</td>
            <MetricTableCell view={view} line={line} period={report} current />
            <MetricTableCell view={view} line={line} period={report.previous} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
