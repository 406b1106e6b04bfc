import { type ReactNode, useRef } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { useNavigation } from "@/components/shell/client-navigation";

export interface TrendChartProps {
  series: { name: string; colour: string }[];
  /**
   * The chart's points, in order along the time axis. In each point, `values`, `texts` and `hrefs` have one entry per
   * series: the number to plot, that number as formatted text, and the URL of a list of the records behind it.
   */
  points: { label: string; title: string; values: (number | null)[]; texts: string[]; hrefs: string[] }[];
  /** The unit to print after each number on the vertical axis. */
  unit: string;
  /** The top of the vertical axis, if it is fixed. */
  most?: number;
}

type TrendPoint = TrendChartProps["points"][number];

const AXIS_TICK_STYLE = { fill: "var(--color-muted)", fontSize: 11 };
const AXIS_LINE_STYLE = { stroke: "var(--color-edge)" };

function PointTooltip({
  point,
  series,
}: {
  point: TrendPoint | undefined;
  series: TrendChartProps["series"];
}): ReactNode {
  return (
    <div className="rounded-md border bg-surface px-2.5 py-1.5 text-xs shadow">
      <p className="font-medium">{point?.title}</p>
      {series.map(({ name }, n) => (
        <p key={name} className="flex justify-between gap-4 text-muted">
          {name} <span className="text-ink tabular-nums">{point?.texts[n]}</span>
        </p>
      ))}
    </div>
  );
}

export default function TrendChart({ series, points, unit, most }: TrendChartProps): ReactNode {
  const { navigate } = useNavigation();
  // Track whether the pointer is a finger. A mouse click on a bar opens the list of records that the bar counts, but a
  // tap shows the bar's tooltip instead, because touch screens have no hover.
  const isTouched = useRef(false);
  return (
    <div
      className="h-full"
      onPointerDown={({ pointerType }) => {
        isTouched.current = pointerType === "touch";
      }}
    >
      <BarChart
        responsive
        width="100%"
        height="100%"
        data={points}
        accessibilityLayer={false}
        margin={{ top: 8, right: 12 }}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          dataKey="label"
          tick={AXIS_TICK_STYLE}
          axisLine={AXIS_LINE_STYLE}
          tickLine={AXIS_LINE_STYLE}
          interval="equidistantPreserveStart"
          minTickGap={12}
        />
        <YAxis
          width={52}
          unit={unit}
          tick={AXIS_TICK_STYLE}
          axisLine={false}
          tickLine={false}
          allowDecimals={false}
          domain={[0, most ?? "auto"]}
          allowDataOverflow={most !== undefined}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={{ fill: "var(--color-sunken)" }}
          content={({ payload }) => <PointTooltip point={payload[0]?.payload} series={series} />}
        />
        {series.map(({ name, colour }, n) => (
          <Bar
            key={name}
            name={name}
            dataKey={`values.${n}`}
            stackId="all"
            fill={colour}
            maxBarSize={40}
            cursor="pointer"
            isAnimationActive={false}
            onClick={({ payload }) => isTouched.current || navigate(payload.hrefs[n])}
          />
        ))}
      </BarChart>
    </div>
  );
}
