// When the service was up. Hermit records only clean exits and its latest start, so the rest is pieced together.
import type { Evidence } from "@/lib/evidence/evidence";
import type { Exchange } from "@/lib/hermit/exchanges";
import type { LifecycleRecord } from "@/lib/hermit/lifecycle";
import { marksOf } from "@/lib/hermit/logs/files";
import { markTime } from "@/lib/hermit/logs/marks";
import { valueOr } from "@/lib/hermit/source";
import { present } from "@/lib/values/collections";
import { MINUTE, SECOND } from "@/lib/values/durations";
import type { Observation } from "@/lib/values/witness";

/** Lifecycle times are whole seconds, and are written a moment after what they describe. */
export const SLACK = 5 * SECOND;

export interface Run {
  pid: number | null;
  /** Null when no record gives it. */
  startedAt: number | null;
  /** The first and the last moment at which it is known to have been up. */
  upFrom: number;
  upUntil: number;
  end:
    | { kind: "exit"; record: LifecycleRecord }
    /** It was gone by `by`, and left no record. `witnessed` if the console saw it go. */
    | { kind: "unrecorded"; by: number; witnessed: boolean }
    | { kind: "running" }
    | { kind: "unverified" };
}

export interface Stretch {
  from: number;
  to: number;
  state: "up" | "down" | "unknown";
}

export const isExit = ({ phase }: LifecycleRecord): boolean => phase === "stopped" || phase === "crashed";

const exitsOf = ({ history }: Evidence): LifecycleRecord[] => valueOr(history, null)?.records ?? [];

/** The status, unless the history holds a later exit. Null without a status: an exit may then be an earlier run's. */
export function latestRecord(evidence: Evidence): LifecycleRecord | null {
  const [status, exit] = [valueOr(evidence.status, null), exitsOf(evidence).at(-1)];
  if (!status || !exit) return status;
  const sameRun = exit.pid === status.pid && exit.at >= status.at;
  return !isExit(status) && sameRun ? exit : status;
}

/** Hermit's offset from UTC in minutes, if any record gives it. */
export const utcOffsetOf = (evidence: Evidence): number | null =>
  (valueOr(evidence.status, null) ?? exitsOf(evidence).at(-1))?.utcOffset ?? null;

const sightingsOf = ({ witness }: Evidence): Observation[] =>
  valueOr(witness, null)?.observations.filter(({ subject }) => subject === "process") ?? [];

/** Moments at which serve was certainly up, oldest first. */
function signsOfLife(evidence: Evidence): number[] {
  const work = valueOr(evidence.work, null);
  const offset = utcOffsetOf(evidence);
  const sightings = sightingsOf(evidence);
  const stillSeen = (valueOr(evidence.witness, null)?.spans ?? []).filter(
    ({ from, to }) => sightings.findLast(({ at }) => at <= to)?.value === "alive" && to > from,
  );
  return [
    ...(work?.activity ?? []),
    ...(work?.exchanges ?? []).flatMap((exchange) => [
      progressOf(exchange),
      exchange.answer?.delivery.state === "confirmed" && exchange.answer.at,
    ]),
    ...(offset === null ? [] : evidence.logs.flatMap(marksOf).map((mark) => markTime(mark, offset))),
    ...sightings.map(({ value, at }) => value === "alive" && at),
    ...stillSeen.map(({ to }) => to),
  ]
    .filter(present)
    .sort((a, b) => a - b);
}

/** Deaths that the console saw, and that no exit record explains. */
function witnessedKills(evidence: Evidence, exits: LifecycleRecord[]): Run[] {
  const sightings = sightingsOf(evidence);
  return sightings.flatMap(({ value, pid, since, at }, index): Run[] => {
    const before = sightings[index - 1];
    if (value !== "dead" || since === null || before?.value !== "alive") return [];
    if (exits.some((exit) => exit.pid === pid && exit.at >= before.at - SLACK)) return [];
    return [
      { pid, startedAt: null, upFrom: before.at, upUntil: since, end: { kind: "unrecorded", by: at, witnessed: true } },
    ];
  });
}

/** A task's events this soon after its request are serve's. Later ones may follow an approval at the command line. */
const PROMPT = 2 * MINUTE;

const progressOf = ({ askedAt, lastEvent, interruption }: Exchange): number | false =>
  lastEvent !== null && interruption === null && lastEvent.at - askedAt < PROMPT && lastEvent.at;

/** The run that the status file describes, when it records no exit. */
function openRun(evidence: Evidence, status: LifecycleRecord, signs: number[], kills: Run[]): Run {
  const { process, now } = evidence;
  // A reload resets the recorded start, and the process table knows better.
  const startedAt = Math.min(process.serve?.startedAt ?? Infinity, status.startedAt ?? status.at);
  const run = { pid: status.pid, startedAt, upFrom: startedAt };
  if (process.state === "alive") return { ...run, upUntil: Math.max(now, startedAt), end: { kind: "running" } };
  const upUntil = Math.max(status.at, signs.at(-1) ?? 0);
  if (process.state === "unverifiable") return { ...run, upUntil, end: { kind: "unverified" } };
  const seen = kills.findLast((kill) => kill.pid === status.pid && kill.upUntil >= startedAt);
  if (seen) return { ...seen, ...run, upUntil: Math.max(upUntil, seen.upUntil) };
  const firstSeenDead = sightingsOf(evidence).find(({ value, at }) => value === "dead" && at > upUntil)?.at;
  const bounds = [firstSeenDead, process.bootedAt].filter(present).filter((at) => at > upUntil);
  return {
    ...run,
    upUntil,
    end: { kind: "unrecorded", by: Math.max(upUntil, Math.min(now, ...bounds)), witnessed: false },
  };
}

const endOf = ({ end, upUntil }: Run): number => (end.kind === "unrecorded" ? end.by : upUntil);

/** Oldest first. */
export function runsOf(evidence: Evidence): Run[] {
  const latest = latestRecord(evidence);
  const recorded = exitsOf(evidence);
  const inHistory = recorded.some(({ pid, at }) => pid === latest?.pid && Math.abs(at - latest.at) <= SLACK);
  const exits = latest && isExit(latest) && !inHistory ? [...recorded, latest] : recorded;
  const signs = signsOfLife(evidence);
  const kills = witnessedKills(evidence, exits);
  const open = latest && !isExit(latest) ? openRun(evidence, latest, signs, kills) : null;
  const ended = [
    ...exits.map((record): Run => {
      const { pid, startedAt, at } = record;
      return { pid, startedAt, upFrom: startedAt ?? at, upUntil: at, end: { kind: "exit", record } };
    }),
    ...kills.filter(({ end }) => end !== open?.end),
  ].sort((a, b) => endOf(a) - endOf(b));

  let next = 0;
  /** Consumes the signs up to a time. */
  const signsBefore = (limit: number): number[] => {
    const first = next;
    while ((signs[next] ?? Infinity) < limit) next++;
    return signs.slice(first, next);
  };
  const unlisted = (own: number[], end: Run["end"]): Run[] =>
    own.length === 0 ? [] : [{ pid: null, startedAt: null, upFrom: own[0] ?? 0, upUntil: own.at(-1) ?? 0, end }];

  const runs = [...ended, open].filter(present).flatMap((run) => {
    const before = signsBefore(run.upFrom - SECOND);
    signsBefore(run.upUntil + SLACK);
    // Signs from before a recorded start belong to a run whose end nobody recorded.
    if (run.startedAt !== null)
      return [...unlisted(before, { kind: "unrecorded", by: run.startedAt, witnessed: false }), run];
    return [{ ...run, upFrom: before[0] ?? run.upFrom }];
  });
  if (latest) return runs;
  // Without a status, the process table may still show a run.
  const { serve, state } = evidence.process;
  const rest = signsBefore(Infinity);
  if (state !== "alive") return [...runs, ...unlisted(rest, { kind: "unverified" })];
  const upFrom = serve?.startedAt ?? rest[0] ?? evidence.now;
  return [
    ...runs,
    {
      pid: serve?.pid ?? null,
      startedAt: serve?.startedAt ?? null,
      upFrom,
      upUntil: evidence.now,
      end: { kind: "running" },
    },
  ];
}

/** The time from the first run to now, with no gap. `dead` says that no serve is running now. */
export function stretchesOf(runs: Run[], now: number, dead: boolean): Stretch[] {
  const stretches: Stretch[] = [];
  const extend = (to: number, state: Stretch["state"]): void => {
    const last = stretches.at(-1);
    const from = last?.to ?? runs[0]?.upFrom ?? to;
    if (to <= from) return;
    if (last?.state === state) last.to = to;
    else stretches.push({ from, to, state });
  };
  for (const run of runs) {
    extend(run.upFrom, run.startedAt === null ? "unknown" : "down");
    extend(run.upUntil, "up");
    if (run.end.kind === "unrecorded") extend(run.end.by, "unknown");
  }
  if (runs.length > 0) extend(now, dead && runs.at(-1)?.end.kind !== "unverified" ? "down" : "unknown");
  return stretches;
}
