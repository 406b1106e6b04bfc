import type { CSSProperties, ReactNode } from "react";
import { Link } from "@/components/kit/link";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import { isUnderWay, OUTCOME_TONES, type Outcome } from "@/lib/diagnosis/outcomes/request";
import { RUN_TONES } from "@/lib/diagnosis/outcomes/run";
import type { Strip as StripData } from "@/lib/diagnosis/strip";

/** The silence since the last event takes at most this share of the width, however long it is. */
const QUIET_SHARE = 22;

const FILLS = { up: "bg-good/55", down: "bg-bad/25", unknown: "hatched" };
const MARKS = { fine: "bg-muted", unread: "border border-muted", waiting: "z-10 bg-warn", lost: "z-10 bg-bad" };

function markFor(outcome: Outcome | null, cut: boolean): keyof typeof MARKS {
  // Every task that went wrong has been read, unless there were too many.
  if (outcome === null) return cut ? "unread" : "fine";
  return OUTCOME_TONES[outcome] === "bad" ? "lost" : isUnderWay(outcome) ? "waiting" : "fine";
}

export function Strip({ view, strip }: { view: View; strip: StripData }): ReactNode {
  const { t, now } = view;
  const { from, quietFrom, to, lastReplyAt } = strip;
  const linear = (100 * (quietFrom - from)) / (to - from || 1);
  const bend = quietFrom === from ? 0 : Math.max(linear, 100 - QUIET_SHARE);
  const x = (at: number): number =>
    at <= quietFrom
      ? (bend * (at - from)) / (quietFrom - from || 1)
      : bend + ((100 - bend) * (at - quietFrom)) / (to - quietFrom);
  const place = (at: number): CSSProperties => ({ left: `${x(at)}%` });
  return (
    <section aria-label={t("strip.title")} className="rounded-lg border bg-surface px-4 py-3">
      <div className="grid grid-cols-[auto_minmax(0,1fr)] items-center gap-x-4 gap-y-1.5 text-xs text-muted">
        <span>{t("strip.service")}</span>
        <div className="relative h-4 rounded-sm bg-sunken">
          {strip.stretches.map((stretch) => (
            <span
              key={stretch.from}
              title={`${t(`strip.${stretch.state}`)}: ${t.moment(stretch.from, now)} – ${t.moment(stretch.to, now)}`}
              className={`absolute inset-y-0 min-w-0.5 ${FILLS[stretch.state]}`}
              style={{ ...place(stretch.from), width: `${x(stretch.to) - x(stretch.from)}%` }}
            />
          ))}
          {strip.exits.map(({ at, outcome }, index) => (
            <span
              key={index}
              title={`${t(`run.${outcome}`)}: ${t.moment(at, now)}`}
              className={`absolute -inset-y-0.5 w-0.5 ${RUN_TONES[outcome] === "bad" ? "bg-bad" : "bg-ink"}`}
              style={place(at)}
            />
          ))}
        </div>
        <span>{t("nav.tasks")}</span>
        <div className="relative h-4">
          {strip.tasks.map(({ at, taskId, outcome }, index) => {
            const shape = {
              className: `absolute top-1 size-2 -translate-x-1/2 rounded-xs ${MARKS[markFor(outcome, strip.cut)]}`,
              style: place(at),
              title: t.moment(at, now),
            };
            // The walk below has the same links for the keyboard.
            return taskId ? (
              <a key={index} href={view.href(links.task(taskId))} tabIndex={-1} aria-hidden {...shape} />
            ) : (
              <span key={index} {...shape} />
            );
          })}
          {lastReplyAt !== null && (
            <span className="absolute -top-6 -bottom-1.5 border-l border-accent" style={place(lastReplyAt)} />
          )}
        </div>
        <span />
        <div className="relative flex flex-wrap justify-between gap-x-3 tabular-nums">
          <span>{t.moment(from, now)}</span>
          {lastReplyAt !== null && x(lastReplyAt) > 35 && x(lastReplyAt) < 92 && (
            <span
              className="absolute -translate-x-full pr-1 whitespace-nowrap text-accent max-sm:hidden"
              style={place(lastReplyAt)}
            >
              {t("strip.lastReply", { time: t.time(lastReplyAt) })}
            </span>
          )}
          <span>{bend > linear + 1 ? t("strip.folded", { duration: t.duration(to - quietFrom) }) : t("kit.now")}</span>
        </div>
      </div>
      <div className="mt-2 flex flex-wrap items-center gap-x-4 gap-y-1 text-xs text-muted">
        {(["up", "down", "unknown"] as const).map((state) => (
          <span key={state} className="flex items-center gap-1.5">
            <span className={`h-2.5 w-4 rounded-xs ${FILLS[state]}`} />
            {t(`strip.${state}`)}
          </span>
        ))}
        {(["lost", "waiting", "unread"] as const)
          .filter((outcome) => outcome !== "unread" || strip.cut)
          .map((outcome) => (
            <span key={outcome} className="flex items-center gap-1.5">
              <span className={`size-2 rounded-xs ${MARKS[outcome]}`} />
              {t(`strip.${outcome}`)}
            </span>
          ))}
        <Link view={view} to="/timeline" className="link ml-auto">
          {t("nav.timeline")}
        </Link>
      </div>
    </section>
  );
}
