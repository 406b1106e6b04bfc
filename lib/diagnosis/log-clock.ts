// Converts the local times in the Feishu SDK's log lines to timestamps. Hermit records its UTC offset only when it
// starts, and that offset becomes wrong if daylight saving time begins or ends during the run. So this file also works
// out Hermit's time zone.
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import type { LifecycleRecord } from "@/lib/hermit/lifecycle";
import { getLogMarks, type Log, logModifiedAt } from "@/lib/hermit/logs/log";
import { type DatedMark, hasWallClockTime } from "@/lib/hermit/logs/marks";
import { utcOffsetAt, WELL_KNOWN_ZONES } from "@/lib/i18n/clock";

/** How far log times may run backwards: they are in whole seconds, and threads may write slightly out of order. */
const MAX_LOG_TIME_REVERSAL_MS = 2 * SECOND;

type RecordedUtcOffset = Pick<LifecycleRecord, "at" | "utcOffset">;
type LogLineToTimestamp = (mark: DatedMark) => number;

/**
 * Takes a candidate time for an SDK log line, and returns its distance in milliseconds from a neighbouring known time.
 * The result is negative if the candidate would put the lines out of order.
 */
type GapToKnownTime = (at: number) => number;

const wrapToPlusOrMinus12Hours = (length: number): number => length - Math.round(length / DAY) * DAY;

/**
 * Finds the Feishu SDK's log lines that are next to a known UTC time: a structlog line, or the file's modification
 * time. Each comes with a function that measures how far a candidate time for the line is from that known time.
 */
function findLinesNearKnownTimes(log: Log): { mark: DatedMark; gap: GapToKnownTime }[] {
  const dated = getLogMarks(log).filter(hasWallClockTime);
  return dated.flatMap((mark, n) => {
    const { utcAbove, utcBelow } = mark;
    const gaps: GapToKnownTime[] = [];
    if (utcAbove !== null && utcAbove !== dated[n - 1]?.utcAbove)
      gaps.push((at) => wrapToPlusOrMinus12Hours(at - utcAbove));
    if (utcBelow !== null && utcBelow !== dated[n + 1]?.utcBelow)
      gaps.push((at) => wrapToPlusOrMinus12Hours(utcBelow - at));
    if (n === dated.length - 1) gaps.push((at) => logModifiedAt(log) - at);
    return gaps.map((gap) => ({ mark, gap }));
  });
}

/**
 * Compares two candidate timestamps for a log line. The result is positive if `one` fits better than `other`. A
 * candidate scores 2 if it is within a minute of the neighbouring line, and 1 if only it keeps the lines in order. The
 * result is the difference between the two scores.
 */
function compareCandidateTimes(gap: GapToKnownTime, one: number, other: number): number {
  const score = (own: number, rival: number): number =>
    own < -MAX_LOG_TIME_REVERSAL_MS || own > HOUR + MINUTE
      ? 0
      : own <= MINUTE
        ? 2
        : Number(rival < -MAX_LOG_TIME_REVERSAL_MS);
  return score(gap(one), gap(other)) - score(gap(other), gap(one));
}

/**
 * Returns a function that converts a dated log line's local time to a timestamp. `records` are oldest first. `zones`
 * are the time zones that Hermit may be in, likeliest first. A zone is used only if its UTC offset at a record's time
 * equals the offset in that record.
 */
export function createLogTimeConverter(records: RecordedUtcOffset[], zones: string[], logs: Log[]): LogLineToTimestamp {
  // Of consecutive records with the same UTC offset, only the first and last are needed.
  const landmarks = records.filter(
    ({ utcOffset }, n) =>
      utcOffset !== records[n + 1]?.utcOffset || utcOffset !== (records[n - 1]?.utcOffset ?? utcOffset),
  );
  const nearestRecord = ({ wallClock }: DatedMark): RecordedUtcOffset =>
    landmarks.reduce((best, one) => (Math.abs(one.at - wallClock) < Math.abs(best.at - wallClock) ? one : best));
  const recorded: LogLineToTimestamp = (mark) => mark.wallClock - nearestRecord(mark).utcOffset * MINUTE;

  const offsets = new Map<string, number>();
  function offsetAt(zone: string, at: number): number {
    const key = `${zone} ${Math.floor(at / (15 * MINUTE))}`;
    if (!offsets.has(key)) offsets.set(key, utcOffsetAt(zone, at - (at % SECOND)));
    return offsets.get(key) as number;
  }
  const neighbours = logs.flatMap(findLinesNearKnownTimes);
  const support = (among: typeof neighbours, one: LogLineToTimestamp, other: LogLineToTimestamp): number =>
    among.reduce((sum, { mark, gap }) => sum + compareCandidateTimes(gap, one(mark), other(mark)), 0);

  const clockIn =
    (candidates: string[]): LogLineToTimestamp =>
    (mark) => {
      const [record, at] = [nearestRecord(mark), recorded(mark)];
      const zone = candidates.find((one) => offsetAt(one, record.at) === record.utcOffset);
      if (!zone) return at;
      const [first = at, second = first] = [at - DAY, at + DAY]
        .map((near) => mark.wallClock - offsetAt(zone, near) * MINUTE)
        .filter((time) => time + offsetAt(zone, time) * MINUTE === mark.wallClock);
      if (first === second) return first;
      // When summer time ends, this local time occurs twice. Choose the one that fits the neighbouring lines better.
      const own = neighbours.filter((one) => one.mark === mark);
      return support(
        own,
        () => second,
        () => first,
      ) > 0
        ? second
        : first;
    };

  const assumed = clockIn(zones);
  const doubted = neighbours.some(({ mark, gap }) =>
    [HOUR, -HOUR].some((shift) => compareCandidateTimes(gap, assumed(mark) + shift, assumed(mark)) > 0),
  );
  if (!doubted) return assumed;
  // Decide how much evidence is needed to reject the assumed time zone. If that zone implies a daylight saving change
  // since Hermit recorded its offset, require a score of 2, because a single line can be out of order by chance.
  const needed = neighbours.some(({ mark }) => assumed(mark) !== recorded(mark)) ? 2 : 1;
  const rivals = [recorded, ...[...zones, ...WELL_KNOWN_ZONES].map((zone) => clockIn([zone]))];
  const scores = rivals.map((rival) => support(neighbours, rival, assumed));
  const best = Math.max(...scores);
  return best >= needed ? (rivals[scores.indexOf(best)] as LogLineToTimestamp) : assumed;
}
