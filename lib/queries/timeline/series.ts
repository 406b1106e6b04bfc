import { sumBy } from "es-toolkit";
import { groupBy } from "@/lib/base/collections";
import { type AxisSegment, timeAtAxisPosition } from "./axis";
import {
  BUCKET_COUNT,
  type Lane,
  type Range,
  type TimelineBucket,
  type TimelineItem,
  type TimelineSeries,
  toneForLaneState,
} from "./model";

export const groupIntoSeries = (rows: TimelineItem[]): TimelineSeries[] =>
  [...groupBy(rows, ({ lane, state }) => `${lane} ${state}`).values()].map((group) => ({
    lane: (group[0] as TimelineItem).lane,
    state: (group[0] as TimelineItem).state,
    times: group.map(({ at }) => at),
    lengths: group.map(({ length }) => length),
  }));

export function clipSeriesToRange(all: TimelineSeries[], { from, to }: Range): TimelineSeries[] {
  return all.map((series) => {
    const kept = (_: unknown, n: number): boolean =>
      (series.times[n] as number) >= from && (series.times[n] as number) <= to;
    return series.times.every(kept)
      ? series
      : { ...series, times: series.times.filter(kept), lengths: series.lengths.filter(kept) };
  });
}

export function concatAndSortTimes(lists: ArrayLike<number>[]): Float64Array {
  const all = new Float64Array(sumBy(lists, ({ length }) => length));
  let filled = 0;
  for (const list of lists) {
    all.set(list, filled);
    filled += list.length;
  }
  return all.sort();
}

export function countBelow(sorted: Float64Array, limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as number) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Merges a few times into a large sorted array, without sorting that array again. */
export function insertSortedTimes(sorted: Float64Array, few: number[]): Float64Array {
  const all = new Float64Array(sorted.length + few.length);
  let taken = 0;
  for (const [n, at] of few.toSorted((a, b) => a - b).entries()) {
    const next = countBelow(sorted, at);
    all.set(sorted.subarray(taken, next), taken + n);
    all[next + n] = at;
    taken = next;
  }
  all.set(sorted.subarray(taken), taken + few.length);
  return all;
}

/** Returns the sorted times that lie in a range, including both ends. Times are whole milliseconds. */
export const timesInRange = (sorted: Float64Array, { from, to }: Range): Float64Array =>
  sorted.subarray(countBelow(sorted, from), countBelow(sorted, Math.floor(to) + 1));

export function countByLane(all: TimelineSeries[]): Partial<Record<Lane, number>> {
  const counts: Partial<Record<Lane, number>> = {};
  for (const { lane, times } of all) counts[lane] = (counts[lane] ?? 0) + times.length;
  return counts;
}

export function groupIntoBuckets(all: TimelineSeries[], axis: AxisSegment[]): TimelineBucket[] {
  const buckets = new Map<number, TimelineBucket>();
  const starts = Float64Array.from({ length: BUCKET_COUNT }, (_, slot) =>
    timeAtAxisPosition(axis, slot / BUCKET_COUNT),
  );
  for (const { lane, state, times } of all) {
    const tone = toneForLaneState(lane, state);
    const tally = new Uint32Array(BUCKET_COUNT);
    let last = 0;
    for (const at of times) {
      // A time is usually in the same bucket as the previous time, so search only when it is not.
      if (!(at >= (starts[last] as number) && at < (starts[last + 1] as number))) last = countBelow(starts, at + 1) - 1;
      (tally[last] as number)++;
    }
    for (const [slot, count] of tally.entries()) {
      if (count === 0) continue;
      const [from, to] = [starts[slot] as number, (starts[slot + 1] ?? timeAtAxisPosition(axis, 1) + 1) - 1];
      const bucket = buckets.get(slot) ?? { slot, from, to, counts: {} };
      buckets.set(slot, bucket);
      bucket.counts[lane] = { ...bucket.counts[lane], [tone]: (bucket.counts[lane]?.[tone] ?? 0) + count };
    }
  }
  return [...buckets.values()].sort((a, b) => a.slot - b.slot);
}
