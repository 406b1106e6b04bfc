"use client";

import { type MouseEvent, type PointerEvent, type ReactNode, useRef, useState } from "react";
import { useNavigation } from "@/components/shell/client-navigation";
import { SECOND } from "@/lib/base/durations";
import { withQuery } from "@/lib/base/links";
import { formatWallClock } from "@/lib/i18n/clock";
import { type AxisSegment, timeAtAxisPosition } from "@/lib/queries/timeline/axis";

interface Props {
  axis: AxisSegment[];
  zone: string;
  /** The timeline's URL, without the time range parameters. */
  href: string;
  text: Record<"open" | "close", string>;
  children: ReactNode;
}

/** The shortest drag, as a fraction of the axis width. A smaller pointer movement counts as a click. */
const MIN_DRAG_FRACTION = 0.004;

function pointerXAsFractionOfWidth({ currentTarget, clientX }: PointerEvent): number {
  const { left, width } = currentTarget.getBoundingClientRect();
  return Math.min(1, Math.max(0, (clientX - left) / width));
}

/** Shows the time under the pointer. Dragging across the timeline zooms to the selected time range. */
export function DragToZoomOverlay({ axis, zone, href, text, children }: Props): ReactNode {
  const { navigate } = useNavigation();
  const [pointer, setPointer] = useState<number | null>(null);
  const [anchor, setAnchor] = useState<number | null>(null);
  const [tapped, setTapped] = useState<{ title: string; href: string } | null>(null);
  const byTouch = useRef(false);
  const dragged = pointer !== null && anchor !== null && Math.abs(pointer - anchor) > MIN_DRAG_FRACTION;
  const [start, end] = dragged ? [Math.min(pointer, anchor), Math.max(pointer, anchor)] : [pointer ?? 0, pointer ?? 0];

  function onMove(event: PointerEvent): void {
    setPointer(pointerXAsFractionOfWidth(event));
    // Capture the pointer during a drag, so that releasing it over a timeline marker does not click that marker.
    if (anchor !== null && Math.abs(pointerXAsFractionOfWidth(event) - anchor) > MIN_DRAG_FRACTION)
      event.currentTarget.setPointerCapture(event.pointerId);
  }

  function onDown(event: PointerEvent): void {
    byTouch.current = event.pointerType === "touch";
    if (event.button === 0) setAnchor(pointerXAsFractionOfWidth(event));
  }

  /** Touch screens have no hover, so a tap on a marker shows its tooltip instead of following its link. */
  function onTap(event: MouseEvent): void {
    if (!byTouch.current) return;
    event.preventDefault();
    const mark = (event.target as Element).closest("a");
    setTapped(mark && { title: mark.title, href: mark.href });
  }

  function reset(): void {
    setPointer(null);
    setAnchor(null);
  }

  function onUp(): void {
    setAnchor(null);
    if (!dragged) return;
    const whole = (place: number, round: (seconds: number) => number): string =>
      new Date(round(timeAtAxisPosition(axis, place) / SECOND) * SECOND).toISOString();
    navigate(withQuery(href, { from: whole(start, Math.floor), to: whole(end, Math.ceil) }));
  }

  const times = [...new Set([start, end])].map((place) => formatWallClock(zone, timeAtAxisPosition(axis, place)));
  return (
    <>
      <div
        aria-hidden
        data-lanes
        // Restrict touch scrolling to vertical only on large screens. On small screens the chart is wider than the
        // screen, so a finger must also be able to scroll it sideways.
        className="relative min-w-0 grow cursor-crosshair select-none lg:touch-pan-y"
        onPointerDown={onDown}
        onClickCapture={onTap}
        onPointerMove={onMove}
        onPointerUp={onUp}
        onPointerLeave={reset}
        onPointerCancel={reset}
        onDragStart={(event) => event.preventDefault()}
      >
        {children}
        {pointer !== null && (
          <>
            <div
              className={`pointer-events-none absolute inset-y-0 ${dragged ? "border-x border-accent bg-accent/15" : "border-l border-muted"}`}
              style={{ left: `${start * 100}%`, width: `${(end - start) * 100}%` }}
            />
            <div
              className="pointer-events-none absolute bottom-1 rounded bg-ink px-1.5 py-0.5 text-xs whitespace-nowrap text-surface tabular-nums"
              style={{ left: `${pointer * 100}%`, translate: `${-pointer * 100}%` }}
            >
              {times.join(" – ")}
            </div>
          </>
        )}
      </div>
      {tapped && (
        <div
          role="status"
          className="fixed inset-x-3 bottom-3 z-30 space-y-2 rounded-lg border border-edge bg-surface p-3 text-sm shadow-xl"
        >
          <p className="whitespace-pre-line wrap-anywhere">{tapped.title}</p>
          <p className="flex gap-2">
            <a href={tapped.href} className="button button-primary">
              {text.open}
            </a>
            <button type="button" className="button" onClick={() => setTapped(null)}>
              {text.close}
            </button>
          </p>
        </div>
      )}
    </>
  );
}
