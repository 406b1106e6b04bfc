import type { CSSProperties, ReactNode } from "react";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import { isUnderWay, OUTCOME_TONES, type Outcome } from "@/lib/diagnosis/outcomes/request";
import { RUN_OUTCOME_TONES, type RunOutcome } from "@/lib/diagnosis/outcomes/run";
import type { ActivityStripData as StripData } from "@/lib/diagnosis/strip";

/**
 * The activity chart compresses the idle time between the last event and now, so that this idle time never takes up
 * more than this percentage of the chart's width.
 */
const MAX_IDLE_WIDTH_PERCENT = 22;

const UPTIME_FILL_CLASSES = { up: "bg-good/55", down: "bg-bad/25", unknown: "hatched" };
const TASK_MARKER_CLASSES = {
  fine: "bg-muted",
  unread: "border border-muted",
  waiting: "z-10 bg-warn",
  lost: "z-10 bg-bad",
};

const EXIT_MARKER_CLASSES = { stop: "bg-ink", fault: "bg-bad" };

const exitMarkerKind = (outcome: RunOutcome): keyof typeof EXIT_MARKER_CLASSES =>
  RUN_OUTCOME_TONES[outcome] === "bad" ? "fault" : "stop";

function taskMarkerKind(outcome: Outcome | null, cut: boolean): keyof typeof TASK_MARKER_CLASSES {
  // `outcome` is null for a task whose details were not loaded. The query loads only the tasks that may have gone
  // wrong, so an unloaded task is normally drawn as fine. But if the query stopped at its limit (`cut` is true), the
  // task may simply have been skipped, so it is drawn as unread.
  if (outcome === null) return cut ? "unread" : "fine";
  return OUTCOME_TONES[outcome] === "bad" ? "lost" : isUnderWay(outcome) ? "waiting" : "fine";
}

const LegendItem = ({ className, label }: { className: string; label: string }): ReactNode => (
  <span className="flex items-center gap-1.5">
    <span className={`rounded-xs ${className}`} />
    {label}
  </span>
);

export function UptimeAndTasksChart({ view, strip }: { view: View; strip: StripData }): ReactNode {
  const { t, now } = view;
  const { from, quietFrom, to, lastReplyAt } = strip;
  const linear = (100 * (quietFrom - from)) / (to - from || 1);
  const bend = quietFrom === from ? 0 : Math.max(linear, 100 - MAX_IDLE_WIDTH_PERCENT);
  const x = (at: number): number =>
    at <= quietFrom
      ? (bend * (at - from)) / (quietFrom - from || 1)
      : bend + ((100 - bend) * (at - quietFrom)) / (to - quietFrom);
  const place = (at: number): CSSProperties => ({ left: `${x(at)}%` });
  return (
    <section aria-label={t("strip.title")} className="border-b px-4 py-2.5">
      <div className="grid grid-cols-[auto_minmax(0,1fr)] items-center gap-x-3 gap-y-0.5 text-xs text-muted">
        <span>{t("strip.service")}</span>
        <div className="relative h-2.5 rounded-sm bg-sunken">
          {strip.stretches.map((stretch) => (
            <span
              key={stretch.from}
              title={`${t(`strip.${stretch.state}`)}: ${t.moment(stretch.from, now)} – ${t.moment(stretch.to, now)}`}
              className={`absolute inset-y-0 min-w-0.5 ${UPTIME_FILL_CLASSES[stretch.state]}`}
              style={{ ...place(stretch.from), width: `${x(stretch.to) - x(stretch.from)}%` }}
            />
          ))}
          {strip.exits.map(({ at, outcome }, index) => (
            <span
              key={index}
              title={`${t(`run.${outcome}`)}: ${t.moment(at, now)}`}
              className={`absolute -inset-y-0.5 w-0.5 ${EXIT_MARKER_CLASSES[exitMarkerKind(outcome)]}`}
              style={place(at)}
            />
          ))}
        </div>
        <span>{t("strip.tasks")}</span>
        <div className="relative h-4">
          {strip.tasks.map(({ at, taskId, outcome }, index) => {
            const shape = {
              className: `absolute top-1 size-2 -translate-x-1/2 rounded-xs ${TASK_MARKER_CLASSES[taskMarkerKind(outcome, strip.cut)]}`,
              style: place(at),
              title: t.moment(at, now),
            };
            // Leave these markers out of the tab order. Keyboard users have the same links in the task list below.
            return taskId ? (
              <a key={index} href={view.href(links.task(taskId))} tabIndex={-1} aria-hidden {...shape} />
            ) : (
              <span key={index} {...shape} />
            );
          })}
          {lastReplyAt !== null && (
            <span className="absolute -top-5 bottom-0 border-l-2 border-accent" style={place(lastReplyAt)} />
          )}
        </div>
      </div>
      <div className="mt-1 flex flex-wrap items-center gap-x-3 gap-y-1 text-xs text-muted tabular-nums">
        <span className="grow">{t.moment(from, now).slice(0, -3)}</span>
        {(["up", "down", "unknown"] as const)
          .filter((state) => strip.stretches.some((stretch) => stretch.state === state))
          .map((state) => (
            <LegendItem
              key={state}
              className={`h-2.5 w-3.5 ${UPTIME_FILL_CLASSES[state]}`}
              label={t(`strip.${state}`)}
            />
          ))}
        {(["stop", "fault"] as const)
          .filter((kind) => strip.exits.some(({ outcome }) => exitMarkerKind(outcome) === kind))
          .map((kind) => (
            <LegendItem key={kind} className={`h-3 w-0.5 ${EXIT_MARKER_CLASSES[kind]}`} label={t(`strip.${kind}`)} />
          ))}
        {(["lost", "waiting", "unread"] as const)
          .filter((mark) => strip.tasks.some(({ outcome }) => taskMarkerKind(outcome, strip.cut) === mark))
          .map((mark) => (
            <LegendItem key={mark} className={`size-2 ${TASK_MARKER_CLASSES[mark]}`} label={t(`strip.${mark}`)} />
          ))}
        {lastReplyAt !== null && <LegendItem className="h-3 w-0.5 bg-accent" label={t("walk.lastReply")} />}
        <span
          className="grow text-right"
          title={bend > linear + 1 ? t("strip.folded", { duration: t.duration(to - quietFrom) }) : undefined}
        >
          {bend > linear + 1 && "… "}
          {t("kit.now")}
        </span>
      </div>
    </section>
  );
}
