import { isPresent } from "@/lib/base/collections";
import { DAY, MINUTE, SECOND } from "@/lib/base/durations";
import type { Observation } from "@/lib/base/observations";
import { valueOr } from "@/lib/base/source";
import type { Exchange } from "@/lib/hermit/exchanges";
import type { LifecycleRecord } from "@/lib/hermit/lifecycle";
import { getLogMarks } from "@/lib/hermit/logs/log";
import type { Evidence } from "./evidence";
import { logLineTime } from "./records";

/**
 * Events this soon after a request prove that the service was up. Later ones may come from an approval at the command
 * line.
 */
const MAX_SERVICE_EVENT_DELAY = 2 * MINUTE;

export const processObservations = ({ watchLog }: Evidence): Observation[] =>
  valueOr(watchLog, null)?.observations.filter(({ subject }) => subject === "process") ?? [];

function aliveTimesFromTask(
  { askedAt, lastEvent, interruption, answer }: Exchange,
  exits: LifecycleRecord[],
): number[] {
  const prompt =
    lastEvent !== null && interruption === null && lastEvent.at - askedAt < MAX_SERVICE_EVENT_DELAY && lastEvent.at;
  const delivered = answer?.delivery.state === "confirmed" && answer.at;
  // A serve that has recorded its stop can linger, and finish what it had begun.
  const ownRunEnds = exits.find(({ at }) => at >= askedAt - SECOND)?.at ?? Infinity;
  return [prompt, delivered].filter(isPresent).filter((at) => at <= ownRunEnds);
}

/** Moments at which serve was up, oldest first. */
export function listServiceAliveTimes(evidence: Evidence, exits: LifecycleRecord[]): number[] {
  const work = valueOr(evidence.work, null);
  const sightings = processObservations(evidence);
  const status = valueOr(evidence.status, null);
  // A process exists shortly before its recorded start and after its recorded end, so seeing it then does not imply
  // another run.
  const isSign = ({ value, pid }: Observation, at: number): boolean =>
    value === "alive" &&
    !exits.some((exit) => exit.pid === pid && Math.abs(exit.at - at) < DAY) &&
    (pid !== status?.pid || at >= (status.startedAt ?? status.at));
  const stillSeen = (valueOr(evidence.watchLog, null)?.spans ?? []).filter(({ from, to }) => {
    const sighting = sightings.findLast(({ at }) => at <= to);
    return sighting && to > from && isSign(sighting, to);
  });
  return [
    ...(work?.activity ?? []),
    ...(work?.exchanges ?? []).flatMap((exchange) => aliveTimesFromTask(exchange, exits)),
    // The scheduler runs inside serve, but with several adapters nothing says inside which.
    evidence.onlyAdapter && work?.newestTask?.channel === "scheduler" && work.newestTask.createdAt,
    ...evidence.logs.flatMap(getLogMarks).map((mark) => logLineTime(evidence, mark)),
    ...sightings.map((sighting) => isSign(sighting, sighting.at) && sighting.at),
    ...stillSeen.map(({ to }) => to),
  ]
    .filter(isPresent)
    .sort((a, b) => a - b);
}
