// The buttons and forms that change the timeline's time range. Unlike dragging, they work with a keyboard.

import type { ReactNode } from "react";
import { PreservedQueryParamInputs } from "@/components/kit/filters";
import { Link } from "@/components/kit/link";
import { FieldError, invalidFieldProps } from "@/components/kit/mistake";
import { Tabs } from "@/components/search/tabs";
import { isPresent } from "@/lib/base/collections";
import { DAY, HOUR, SECOND } from "@/lib/base/durations";
import { links, type QueryParams, withQuery } from "@/lib/base/links";
import { positionOnAxis, timeAtAxisPosition } from "@/lib/queries/timeline/axis";
import type { Range } from "@/lib/queries/timeline/model";
import { timelineRangeHref } from "@/lib/queries/timeline/row-labels";
import type { PageProps } from "../define-page";

const RANGE_PRESETS = [
  ["hour", HOUR],
  ["day", DAY],
  ["week", 7 * DAY],
] as const;

type Props = PageProps<"/timeline">;

const HiddenQueryFields = ({ kept }: { kept: QueryParams }): ReactNode =>
  Object.entries(kept).map(
    ([name, value]) => isPresent(value) && <input key={name} type="hidden" name={name} value={value} />,
  );

/**
 * A hidden form field that supplies the date when the user types only a time of day, such as "14:03". It uses the date
 * of the time that the timeline highlights (`around`). Without such a time it uses the date of the newest row, or
 * failing that, the date on which the displayed range ends.
 */
const DefaultDateHiddenField = ({ view, data: { around, rows, from, to } }: Props): ReactNode => (
  <input type="hidden" name="day" value={view.t.date(around ?? (rows[0] && rows[0].at >= from ? rows[0].at : to))} />
);

export function JumpToTimeForm(props: Props): ReactNode {
  const { view, data } = props;
  const { t, now } = view;
  return (
    <form action={links.timeline} className="flex flex-wrap items-center gap-2">
      <PreservedQueryParamInputs view={view} />
      <DefaultDateHiddenField {...props} />
      <HiddenQueryFields kept={{ ...data.kept, around: null }} />
      <label htmlFor="around" className="text-sm text-muted">
        {t("timeline.jump")}
      </label>
      <input
        id="around"
        name="around"
        required
        placeholder={t.dateTime(now).slice(0, -3)}
        className="input w-40"
        {...invalidFieldProps(view, "around")}
      />
      <button type="submit" className="button">
        {t("timeline.go")}
      </button>
      <FieldError view={view} name="around" />
    </form>
  );
}

function TimeRangeForm(props: Props): ReactNode {
  const { view, data: timeline } = props;
  const { t } = view;
  return (
    <form action={links.timeline} aria-label={t("timeline.rangeForm")} className="flex flex-wrap items-center gap-1.5">
      <PreservedQueryParamInputs view={view} />
      <DefaultDateHiddenField {...props} />
      <HiddenQueryFields kept={timeline.kept} />
      {(["from", "to"] as const).map((name) => (
        <input
          key={`${name} ${timeline[name]}`}
          name={name}
          aria-label={t(`kit.${name}`)}
          defaultValue={t.dateTime(timeline[name])}
          className="input h-7 w-39 tabular-nums"
          {...invalidFieldProps(view, name)}
        />
      ))}
      <button type="submit" className="button h-7">
        {t("kit.apply")}
      </button>
      <FieldError view={view} name="from" />
      <FieldError view={view} name="to" />
    </form>
  );
}

function PanZoomButtons({ view, data: timeline, query }: Props): ReactNode {
  const { t } = view;
  const { from, to, axis, around, kept } = timeline;
  const whole = timeline.whole ?? timeline;
  const length = to - from;
  const inside = (range: Range): Range => ({
    from: Math.max(range.from, Math.min(whole.from, from)),
    to: Math.min(range.to, Math.max(whole.to, to)),
  });
  // `focus` is the point to zoom in on, as a fraction of the axis width. It is the time that the timeline highlights
  // (`around`), which then stays in the same place on screen, or the middle of the axis if no time is highlighted.
  const focus = around === null ? 0.5 : positionOnAxis(axis, around);
  const moves = [
    ["earlier", "icon-[ChevronLeft]", from > whole.from && { from: from - length / 2, to: to - length / 2 }],
    [
      "zoomIn",
      "icon-[ZoomIn]",
      length > SECOND && { from: timeAtAxisPosition(axis, focus / 2), to: timeAtAxisPosition(axis, (focus + 1) / 2) },
    ],
    [
      "zoomOut",
      "icon-[ZoomOut]",
      (from > whole.from || to < whole.to) && inside({ from: from - length, to: to + length }),
    ],
    ["later", "icon-[ChevronRight]", to < whole.to && { from: from + length / 2, to: to + length / 2 }],
  ] as const;
  return (
    <nav aria-label={t("timeline.move")} className="flex items-center">
      {moves.map(([name, icon, range]) =>
        range ? (
          <Link
            key={name}
            view={view}
            to={timelineRangeHref(range, kept)}
            title={t(`timeline.${name}`)}
            className="button button-quiet h-7 text-ink"
          >
            <i aria-hidden className={`${icon} size-4`} />
            <span className="sr-only">{t(`timeline.${name}`)}</span>
          </Link>
        ) : (
          <i key={name} aria-hidden className={`${icon} mx-[9px] size-4 text-edge`} />
        ),
      )}
      <Link
        view={view}
        to={withQuery(links.timeline, { ...query, gaps: query.gaps === "shown" ? null : "shown" })}
        className="button button-quiet h-7"
      >
        {t(query.gaps === "shown" ? "timeline.foldGaps" : "timeline.showGaps")}
      </Link>
    </nav>
  );
}

export function TimelineControls(props: Props): ReactNode {
  const { view, data: timeline, query } = props;
  const { t, now } = view;
  const { kept, whole } = timeline;
  const open = !query.to && (!query.around || query.from !== undefined);
  const since = (from: number | null): string =>
    withQuery(links.timeline, { ...kept, from: from === null ? null : new Date(from).toISOString() });
  const presets = RANGE_PRESETS.map(([name, length]) => ({
    name: t(`timeline.last.${name}`),
    to: since(now - length),
    current: open && query.from !== undefined && Math.abs(now - timeline.from - length) < length / 20,
  }));
  const everything = {
    name: t("timeline.everything"),
    // If the URL highlights a time (the `around` parameter) and has no `from`, the timeline shows only the rows near
    // that time. In that case this "everything" link must set `from` to the start of the whole history.
    to: since(kept.around && whole ? whole.from : null),
    current: open && (!query.from || timeline.from === whole?.from),
  };
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-3 py-2">
      <Tabs view={view} label={t("timeline.presets")} tabs={[...presets, everything]} />
      <TimeRangeForm {...props} />
      <PanZoomButtons {...props} />
    </div>
  );
}
