import type { ReactNode } from "react";
import { Bar, BarChart, XAxis, YAxis } from "recharts";

export interface ChartBarsProps {
  bars: { value: number; fill: string }[];
}

const NO_MARGIN = { top: 0, right: 0, bottom: 0, left: 0 };

export default function ChartBars({ bars }: ChartBarsProps): ReactNode {
  return (
    <BarChart
      responsive
      width="100%"
      height="100%"
      data={bars}
      layout="vertical"
      margin={NO_MARGIN}
      accessibilityLayer={false}
    >
      <XAxis type="number" domain={[0, "dataMax"]} hide />
      <YAxis type="category" hide />
      <Bar
        dataKey="value"
        barSize={10}
        radius={2}
        minPointSize={(_, n) => (bars[n]?.value ? 2 : 0)}
        isAnimationActive={false}
      />
    </BarChart>
  );
}
