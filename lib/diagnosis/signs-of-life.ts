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
 * A task's event proves that the service was up only if it came within this time of the request. A later event may have
 * been written by Hermit's command line, when someone approved the task there.
 */
const MAX_EVENT_DELAY_PROVING_UPTIME_MS = 2 * MINUTE;

export const processObservations = ({ watchLog }: Evidence): Observation[] =>
  valueOr(watchLog, null)?.observations.filter(({ subject }) => subject === "process") ?? [];

function aliveTimesFromTask(
  { askedAt, lastEvent, interruption, answer }: Exchange,
  exits: LifecycleRecord[],
): number[] {
  const prompt =
    lastEvent !== null &&
    interruption === null &&
    lastEvent.at - askedAt < MAX_EVENT_DELAY_PROVING_UPTIME_MS &&
    lastEvent.at;
  const delivered = answer?.delivery.state === "confirmed" && answer.at;
  // Ignore times after the first exit that followed the request. A process can finish its work after it has recorded
  // its exit, and that must not be mistaken for a new run.
  const ownRunEnds = exits.find(({ at }) => at >= askedAt - SECOND)?.at ?? Infinity;
  return [prompt, delivered].filter(isPresent).filter((at) => at <= ownRunEnds);
}

/** Returns the times at which tasks, log lines or the console's own observations show the service up, oldest first. */
export function listServiceAliveTimes(evidence: Evidence, exits: LifecycleRecord[]): number[] {
  const work = valueOr(evidence.work, null);
  const sightings = processObservations(evidence);
  const status = valueOr(evidence.status, null);
  // Decides whether seeing the process alive counts as evidence of a run. It does not count if that PID has an exit
  // record, or had not yet recorded its start: a process exists a little before and after its recorded run, and that
  // must not be mistaken for another run.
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
    // A scheduled task proves that a service was up, since the scheduler runs inside `hermit serve`. Count it only if
    // the home has one adapter, because nothing records which of several services ran it.
    evidence.onlyAdapter && work?.newestTask?.channel === "scheduler" && work.newestTask.createdAt,
    ...evidence.logs.flatMap(getLogMarks).map((mark) => logLineTime(evidence, mark)),
    ...sightings.map((sighting) => isSign(sighting, sighting.at) && sighting.at),
    ...stillSeen.map(({ to }) => to),
  ]
    .filter(isPresent)
    .sort((a, b) => a - b);
}
