// Builds a time axis on which long idle gaps are collapsed ("folded"). Positions on the axis run from 0 to 1.
import { sumBy } from "es-toolkit";
import { SECOND } from "@/lib/base/durations";

export interface AxisSegment {
  from: number;
  to: number;
  start: number;
  end: number;
  /**
   * Null for a normal segment. For a segment that stands for a collapsed idle gap, the gap's full duration in
   * milliseconds. That exceeds `to - from`, because a little of the gap is drawn normally at each side.
   */
  gap: number | null;
}

export const IDLE_GAP_COLLAPSE_SETTINGS = { most: 16, shortest: 30 * SECOND, width: 0.022 };
/** An idle gap is collapsed if it would otherwise take up at least this fraction of the time axis. */
const MIN_COLLAPSED_GAP_FRACTION = 0.15;

interface IdleGap {
  from: number;
  to: number;
}

const gapDuration = ({ from, to }: IdleGap): number => to - from;

/**
 * Finds the idle gaps between `times` that the axis should collapse, and returns them in time order. Gaps are
 * considered longest first, and each must be long compared with the time that is not yet collapsed.
 */
function findIdleGapsToCollapse(from: number, to: number, times: ArrayLike<number>): IdleGap[] {
  const gaps: IdleGap[] = [];
  let longerThan = IDLE_GAP_COLLAPSE_SETTINGS.shortest;
  for (let n = 0, previous = from; n <= times.length; n++) {
    const at = n < times.length ? (times[n] as number) : to;
    if (at - previous > longerThan) {
      gaps.push({ from: previous, to: at });
      gaps.sort((a, b) => gapDuration(b) - gapDuration(a)).splice(IDLE_GAP_COLLAPSE_SETTINGS.most);
      if (gaps.length === IDLE_GAP_COLLAPSE_SETTINGS.most) longerThan = gapDuration(gaps.at(-1) as IdleGap);
    }
    previous = at;
  }
  let [unfolded, count] = [to - from, 0];
  for (const [n, gap] of gaps.entries()) {
    if (gapDuration(gap) >= MIN_COLLAPSED_GAP_FRACTION * unfolded) count = n + 1;
    unfolded -= gapDuration(gap);
  }
  return gaps.slice(0, count).sort((a, b) => a.from - b.from);
}

/**
 * Builds the segments of a time axis that collapses long idle gaps. `times` are the sorted moments between `from` and
 * `to` at which anything happened. Pass no times to get a plain linear axis.
 */
export function buildAxis(from: number, to: number, times: ArrayLike<number>): AxisSegment[] {
  const gaps = times.length === 0 ? [] : findIdleGapsToCollapse(from, to, times);
  const busy = gaps.reduce((left, gap) => left - gapDuration(gap), to - from);
  const margin = Math.max(2 * SECOND, busy / Math.max(40, 6 * gaps.length));
  const pieces: Pick<AxisSegment, "from" | "to" | "gap">[] = [];
  for (const gap of gaps) {
    const kept = Math.round(Math.min(margin, gapDuration(gap) / 4));
    pieces.push({ from: pieces.at(-1)?.to ?? from, to: gap.from + kept, gap: null });
    pieces.push({ from: gap.from + kept, to: gap.to - kept, gap: gapDuration(gap) });
  }
  pieces.push({ from: pieces.at(-1)?.to ?? from, to, gap: null });

  const unfolded = sumBy(pieces, (piece) => (piece.gap === null ? gapDuration(piece) : 0));
  const scale = (1 - gaps.length * IDLE_GAP_COLLAPSE_SETTINGS.width) / unfolded;
  let end = 0;
  return pieces.map((piece) => {
    const start = end;
    end += piece.gap === null ? gapDuration(piece) * scale : IDLE_GAP_COLLAPSE_SETTINGS.width;
    return { ...piece, start, end };
  });
}

const fractionBetween = (value: number, low: number, high: number): number =>
  Math.min(1, Math.max(0, (value - low) / (high - low)));

/** Converts a time to a position on the axis, from 0 to 1. A time outside the axis is clamped to the nearer end. */
export function positionOnAxis(axis: AxisSegment[], at: number): number {
  const { from, to, start, end } = axis.find((segment) => at <= segment.to) ?? (axis.at(-1) as AxisSegment);
  return start + fractionBetween(at, from, to) * (end - start);
}

export function timeAtAxisPosition(axis: AxisSegment[], place: number): number {
  const { from, to, start, end } = axis.find((segment) => place <= segment.end) ?? (axis.at(-1) as AxisSegment);
  return Math.round(from + fractionBetween(place, start, end) * (to - from));
}
