import { groupBy } from "@/lib/values/collections";
import { placeOf, type Segment, timeAt } from "./axis";
import { BUCKETS, type Bucket, type Lane, type Range, type Row, type Series, toneOf } from "./model";

export const seriesOf = (rows: Row[]): Series[] =>
  [...groupBy(rows, ({ lane, state }) => `${lane} ${state}`).values()].map((group) => ({
    lane: (group[0] as Row).lane,
    state: (group[0] as Row).state,
    times: group.map(({ at }) => at),
    lengths: group.map(({ length }) => length),
  }));

const keeping = (series: Series, keeps: (at: number) => boolean): Series => {
  const kept = series.times.map(keeps);
  return {
    ...series,
    times: series.times.filter((_, n) => kept[n]),
    lengths: series.lengths.filter((_, n) => kept[n]),
  };
};

export const within = (all: Series[], { from, to }: Range): Series[] =>
  all.map((series) => keeping(series, (at) => at >= from && at <= to));

/** Moves the answers at these times into a series of their own. */
export function withUndelivered(all: Series[], times: number[]): Series[] {
  return all.flatMap((series) => {
    if (series.lane !== "answer" || series.state !== "chat") return [series];
    const left = groupBy(times, (at) => at);
    const lost = series.times.map((at) => left.get(at)?.pop() !== undefined);
    const part = (state: string, wanted: boolean): Series => ({
      lane: series.lane,
      state,
      times: series.times.filter((_, n) => lost[n] === wanted),
      lengths: series.lengths.filter((_, n) => lost[n] === wanted),
    });
    return [part("chat", false), part("undelivered", true)];
  });
}

export function sortedTimes(lists: ArrayLike<number>[]): Float64Array {
  const all = new Float64Array(lists.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const list of lists) {
    all.set(list, filled);
    filled += list.length;
  }
  return all.sort();
}

export function countsOf(all: Series[]): Partial<Record<Lane, number>> {
  const counts: Partial<Record<Lane, number>> = {};
  for (const { lane, times } of all) counts[lane] = (counts[lane] ?? 0) + times.length;
  return counts;
}

export function bucketsOf(all: Series[], axis: Segment[]): Bucket[] {
  const buckets = new Map<number, Bucket>();
  for (const { lane, state, times } of all) {
    const tone = toneOf(lane, state);
    const tally = new Uint32Array(BUCKETS);
    for (const at of times) (tally[Math.min(BUCKETS - 1, Math.floor(placeOf(axis, at) * BUCKETS))] as number)++;
    for (const [slot, count] of tally.entries()) {
      if (count === 0) continue;
      const [from, to] = [timeAt(axis, slot / BUCKETS), timeAt(axis, (slot + 1) / BUCKETS)];
      const bucket = buckets.get(slot) ?? { slot, from, to, counts: {} };
      buckets.set(slot, bucket);
      bucket.counts[lane] = { ...bucket.counts[lane], [tone]: (bucket.counts[lane]?.[tone] ?? 0) + count };
    }
  }
  return [...buckets.values()].sort((a, b) => a.slot - b.slot);
}
