// Draws the waterfall chart on a task's page, in which each step is a row with bars that show when it ran. This file
// has the cells of those rows, the time scale and the legend.

import { sumBy } from "es-toolkit";
import type { CSSProperties, ReactNode } from "react";
import type { View } from "@/components/view";
import { type Action, hasCallFailed } from "@/lib/actions/action";
import { actionFlagLabels, type ColouredLabel, resultLabel } from "@/lib/actions/labels";
import { TRACE_BAR_KINDS, type TraceBar, type TraceSpan } from "@/lib/actions/spans";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { formatPreciseDuration } from "@/lib/i18n/precise-duration";
import { TONE_TEXT_CLASSES } from "../kit/badge";
import type { TaskProps } from "./model";
import { countFailedCalls } from "./subagent";

export interface TimeScale {
  from: number;
  length: number;
}

export function fitScaleToSpans(spans: TraceSpan[], from: number): TimeScale {
  const to = spans.flatMap(({ bars }) => bars).reduce((latest, bar) => Math.max(latest, bar.to), from);
  return { from, length: Math.max(1, to - from) };
}

const toCssPercent = (share: number): string => `${Number((100 * Math.min(1, Math.max(0, share))).toFixed(2))}%`;
const barPositionStyle = ({ from, length }: TimeScale, bar: Omit<TraceBar, "kind">): CSSProperties => ({
  left: toCssPercent((bar.from - from) / length),
  width: toCssPercent((bar.to - bar.from) / length),
});
const totalDuration = (bars: TraceBar[]): number => sumBy(bars, ({ from, to }) => to - from);

const GRID_INTERVALS = [
  ...[10, 20, 50, 100, 200, 500],
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 20, 30].map((count) => count * unit)),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
];
const gridIntervalMs = ({ length }: TimeScale): number =>
  GRID_INTERVALS.find((step) => length / step <= 3.2) ?? Math.ceil(length / 3 / DAY) * DAY;

/** The distance between the waterfall's grid lines, as a CSS percentage. */
export const gridSpacingCssPercent = (scale: TimeScale): string =>
  `${((100 * gridIntervalMs(scale)) / scale.length).toFixed(2)}%`;

export function TimeRuler({ view: { t }, scale }: { view: View; scale: TimeScale }): ReactNode {
  const step = gridIntervalMs(scale);
  const ticks = Array.from({ length: Math.floor(scale.length / step) + 1 }, (_, n) => n * step);
  // If the grid lines are close together, label only every second line, so that the labels do not overlap.
  const labelled = ticks.filter((_, n) => scale.length / step <= 2.2 || n % 2 === 0);
  return (
    <div aria-hidden className="trace-row border-b text-xs text-muted tabular-nums @max-lg:hidden">
      <span>{t("trace.start", { time: t.time(scale.from) })}</span>
      <span className="track">
        {labelled.map((offset) => (
          <span
            key={offset}
            className="absolute top-1.5 pl-1 whitespace-nowrap"
            style={{ left: toCssPercent(offset / scale.length) }}
          >
            {offset === 0 ? "0" : formatPreciseDuration(t, offset)}
          </span>
        ))}
      </span>
    </div>
  );
}

/** The legend of a task's timing chart. For each kind of bar, such as tool or approval, it shows the total time. */
export function WaterfallLegend({ view: { t }, spans }: { view: View; spans: TraceSpan[] }): ReactNode {
  const bars = spans.flatMap((span) => span.bars);
  const totals = TRACE_BAR_KINDS.map((kind) => ({
    kind,
    length: totalDuration(bars.filter((bar) => bar.kind === kind)),
  }));
  return (
    <ul
      aria-label={t("trace.totals")}
      className="flex flex-wrap gap-x-4 gap-y-1 self-start border-t px-4 py-2 text-xs text-muted"
    >
      {totals
        .filter(({ length }) => length > 0)
        .map(({ kind, length }) => (
          <li
            key={kind}
            className="flex items-center gap-1.5"
            title={kind.startsWith("model") ? t("trace.estimated") : undefined}
          >
            <span className="bar h-2.5 w-4" data-kind={kind} />
            {t(`trace.bar.${kind}`)}{" "}
            <span className="text-ink tabular-nums">
              {kind.startsWith("model")
                ? t("trace.about", { length: formatPreciseDuration(t, length) })
                : formatPreciseDuration(t, length)}
            </span>
          </li>
        ))}
    </ul>
  );
}

function actionIcon({ command, tool, effects }: Action): string {
  if (effects.includes("deletes")) return "icon-[Trash2]";
  if (command !== null) return "icon-[SquareTerminal]";
  if (tool.startsWith("delegate_")) return "icon-[Bot]";
  if (effects.includes("unknown")) return "icon-[Wrench]";
  return effects.includes("network")
    ? "icon-[Globe]"
    : effects.includes("writes")
      ? "icon-[FilePen]"
      : "icon-[FileSearch]";
}

/** Chooses the status label for a tool call's row. The row has room for one label, so the most important one wins. */
export function callStatusLabel(action: Action, { view: { t }, task }: TaskProps): ColouredLabel {
  const subagent = task.background.subagents.find(({ actionId }) => actionId === action.id);
  // Leave the exit code out of the label. It is shown in the call's details.
  const result = { ...resultLabel(action, t), text: resultLabel({ ...action, exitCode: null }, t).text };
  if (action.eventAltered || action.damage === "altered") return { text: t("trace.altered"), tone: "bad" };
  if (subagent && countFailedCalls(subagent) > 0)
    return { text: t("trace.refused", { count: countFailedCalls(subagent) }), tone: "bad" };
  if (action.approval === "pending") return { text: t("trace.waiting"), tone: "warn" };
  if (action.approval === "denied") return { text: t("trace.denied"), tone: "neutral" };
  if (result.tone !== "neutral") return result;

  return actionFlagLabels(action, t).some(({ tone }) => tone === "bad")
    ? { text: t("trace.flagged"), tone: "bad" }
    : result;
}

interface WaterfallRowContent {
  icon?: string;
  label: ReactNode;
  result?: ColouredLabel | null;
  failed?: boolean;
}

function buildWaterfallRowContent(span: TraceSpan, props: TaskProps): WaterfallRowContent {
  const { t } = props.view;
  const { answer, outcome } = props.task.exchange;
  if (span.kind === "gap")
    return { label: <span className="pl-5.5 text-muted">{t(`trace.bar.${span.bars[0]?.kind ?? "model"}`)}</span> };
  const action = span.kind === "calls" && span.calls.at(-1)?.action;
  if (!action)
    return {
      icon: answer ? "icon-[MessageSquare]" : "icon-[CircleSlash]",
      label: t(answer ? "task.answer" : "trace.noAnswer"),
      failed: outcome === "failed" || outcome === "cut-off",
    };
  const label = (
    <>
      <code title={action.subject} className="truncate">
        {action.subject}
      </code>
      {span.calls.length > 1 && (
        <span className="shrink-0 rounded-full bg-ink px-1.5 text-xs font-medium text-surface tabular-nums">
          ×{span.calls.length}
        </span>
      )}
    </>
  );
  return {
    icon: actionIcon(action),
    label,
    result: callStatusLabel(action, props),
    failed: hasCallFailed(action) || action.cutOff,
  };
}

const BAR_KINDS_IN_CALL_DURATION: TraceBar["kind"][] = ["approval", "tool", "hermit"];

export function WaterfallRowCells({
  span,
  scale,
  ...props
}: TaskProps & { span: TraceSpan; scale: TimeScale }): ReactNode {
  const { t } = props.view;
  const { icon, label, result, failed } = buildWaterfallRowContent(span, props);
  // A tool call's row also has a bar for the time spent waiting for the model before the call. Leave that bar out of
  // the duration that the row displays.
  const length = totalDuration(
    span.bars.filter(({ kind }) => span.kind !== "calls" || BAR_KINDS_IN_CALL_DURATION.includes(kind)),
  );
  return (
    <>
      <span>
        {icon && <i aria-hidden className={`${icon} size-3.5 shrink-0 text-muted`} />}
        {label}
      </span>
      <span aria-hidden className="track">
        {span.bars.map((bar, index) => (
          <span
            key={index}
            title={`${t(`trace.bar.${bar.kind}`)} · ${formatPreciseDuration(t, bar.to - bar.from)}`}
            className="bar absolute top-1/2 h-1.5 -translate-y-1/2 @lg:h-3"
            data-kind={bar.kind}
            data-failed={
              (failed && (span.kind === "answer" ? bar === span.bars.at(-1) : bar.kind === "tool")) || undefined
            }
            style={barPositionStyle(scale, bar)}
          />
        ))}
      </span>
      <span className="text-right text-xs whitespace-nowrap text-muted tabular-nums">
        {length > 0 && formatPreciseDuration(t, length)}
      </span>
      <span
        title={result?.text}
        className={`truncate text-right text-xs ${TONE_TEXT_CLASSES[result?.tone ?? "neutral"]} ${result?.tone === "neutral" ? "" : "font-medium"}`}
      >
        {result?.text}
      </span>
    </>
  );
}
