// Reconstructs the service's runs. Hermit records only its exits and its latest start, so the rest is inferred.

import { isPresent } from "@/lib/base/collections";
import { DAY, SECOND } from "@/lib/base/durations";
import { valueOr } from "@/lib/base/source";
import type { LifecycleRecord } from "@/lib/hermit/lifecycle";
import { type Phrase, say, timePhraseValue } from "@/lib/i18n/phrase";
import type { Evidence } from "./evidence";
import { findLatestProcessLaunch, type LoggedProcessLaunch } from "./log-story";
import { isExit, latestLifecycleRecord, listExits, MAX_RECORD_WRITE_DELAY_MS } from "./records";
import { listServiceAliveTimes, processObservations } from "./signs-of-life";

export interface Run {
  pid: number | null;
  /** When the run started. Null if no record gives the time. */
  startedAt: number | null;
  /** `upFrom` and `upUntil` are the first and last times at which the run is known to have been up. */
  upFrom: number;
  upUntil: number;
  end: /** `lingers` is true if the process is still alive although it recorded its exit. */
    | { kind: "exit"; record: LifecycleRecord; lingers: boolean }
    /**
     * The process was gone by the time `by`, and left no exit record. `observed` means that the console saw the process
     * disappear. `doubtful` means that it may not have died: a reload may have reset the recorded start time, or the
     * exit record may have been lost.
     */
    | { kind: "unrecorded"; by: number; observed: boolean; doubtful?: boolean }
    | { kind: "running" }
    | { kind: "unverified" };
}

export interface UptimeStretch {
  from: number;
  to: number;
  state: "up" | "down" | "unknown";
  /** True if the service was killed at an unknown moment in this period, and was down for the rest of it. */
  killed?: boolean;
}

/** Returns a run for each time that the console saw the service's process disappear without an exit record. */
function observedKills(evidence: Evidence, exits: LifecycleRecord[]): Run[] {
  const sightings = processObservations(evidence);
  return sightings.flatMap(({ value, pid, since, at }, index): Run[] => {
    const before = sightings[index - 1];
    if (value !== "dead" || since === null || before?.value !== "alive") return [];
    if (exits.some((exit) => exit.pid === pid && exit.at >= before.at - DAY)) return [];
    return [
      { pid, startedAt: null, upFrom: before.at, upUntil: since, end: { kind: "unrecorded", by: at, observed: true } },
    ];
  });
}

/**
 * Builds the latest run when the status file records no exit. The run is either still going, or was killed, or has a
 * process that cannot be checked.
 */
function runWithoutRecordedExit(evidence: Evidence, status: LifecycleRecord, signs: number[], kills: Run[]): Run {
  const { process, now } = evidence;
  // A reload resets the start time in the status file, so use the operating system's start time if that is earlier.
  const startedAt = Math.min(process.serve?.startedAt ?? Infinity, status.startedAt ?? status.at);
  const run = { pid: status.pid, startedAt, upFrom: startedAt };
  if (process.state === "alive") return { ...run, upUntil: Math.max(now, startedAt), end: { kind: "running" } };
  const upUntil = Math.max(status.at, signs.at(-1) ?? 0);
  if (process.state === "unverifiable") return { ...run, upUntil, end: { kind: "unverified" } };
  const seen = kills.findLast((kill) => kill.pid === status.pid && kill.upUntil >= startedAt);
  if (seen) return { ...seen, ...run, upUntil: Math.max(upUntil, seen.upUntil) };
  const firstSeenDead = processObservations(evidence).find(({ value, at }) => value === "dead" && at > upUntil)?.at;
  const bounds = [firstSeenDead, process.bootedAt].filter(isPresent).filter((at) => at > upUntil);
  return {
    ...run,
    upUntil,
    end: { kind: "unrecorded", by: Math.max(upUntil, Math.min(now, ...bounds)), observed: false },
  };
}

const runEndTime = ({ end, upUntil }: Run): number => (end.kind === "unrecorded" ? end.by : upUntil);

/**
 * Builds a run that has no status or exit record. `signs` are the times at which other evidence, such as tasks and log
 * lines, shows that the service was up. Returns no run if there are none.
 */
const inferRunFromActivityTimes = (signs: number[], end: Run["end"]): Run[] =>
  signs.length === 0 ? [] : [{ pid: null, startedAt: null, upFrom: signs[0] ?? 0, upUntil: signs.at(-1) ?? 0, end }];

/**
 * Accounts for activity (`signs`) that happened after the previous run ended but before `run` is known to have started.
 * Either extends `run` back to cover that activity, or inserts an earlier run whose end was never recorded. `launch` is
 * the log's evidence of the real start, and exists only for the latest run.
 */
function extendRunOrInferEarlierRun(
  evidence: Evidence,
  run: Run,
  signs: number[],
  launch: LoggedProcessLaunch | null,
  reloaded: boolean,
): Run[] {
  // A crash record has no start time, so estimate the start from the log when `run.startedAt` is missing.
  const logged = launch?.firstSeen ?? (launch?.cameUp ? null : run.upFrom);
  const began = run.startedAt ?? (launch && logged && run.end.kind === "exit" ? Math.min(logged, run.upFrom) : null);
  if (began === null || (reloaded && !launch?.firstSeen)) {
    const upFrom = Math.min(signs[0] ?? Infinity, run.upFrom);
    return [{ ...run, upFrom, startedAt: upFrom === run.startedAt ? upFrom : null }];
  }
  const since = reloaded ? Math.min(began, launch?.firstSeen ?? began) : began;
  const before = signs.filter((at) => at < since - SECOND);
  const { work, history, process } = evidence;
  const cutOff = valueOr(work, null)?.exchanges.some(
    ({ askedAt, stage, interruption }) =>
      askedAt >= (before[0] ?? since) && askedAt < since && (stage === "tool" || interruption),
  );
  const recordLost = history.state === "unreadable" || !!valueOr(history, null)?.damagedLines;
  const isNewProcess = launch !== null || cutOff || (run.end.kind === "running" && process.serve !== null);
  const doubtful = !launch?.stalePid && (recordLost || !isNewProcess);
  return [
    ...inferRunFromActivityTimes(before, { kind: "unrecorded", by: since, observed: false, doubtful }),
    { ...run, upFrom: since, startedAt: run.startedAt && since },
  ];
}

/**
 * Infers the latest run when there is no status file, from the live process or else from the times at which the service
 * showed activity (`signs`).
 */
function inferRunWithoutStatusFile({ process: { serve, state }, now }: Evidence, signs: number[]): Run[] {
  if (state !== "alive") return inferRunFromActivityTimes(signs, { kind: "unverified" });
  const startedAt = serve?.startedAt ?? null;
  return [
    {
      pid: serve?.pid ?? null,
      startedAt,
      upFrom: startedAt ?? signs[0] ?? now,
      upUntil: now,
      end: { kind: "running" },
    },
  ];
}

/** Lists every known or inferred run of the service, oldest first. */
export function listRuns(evidence: Evidence): Run[] {
  const [latest, exits] = [latestLifecycleRecord(evidence), listExits(evidence)];
  const signs = listServiceAliveTimes(evidence, exits);
  const kills = observedKills(evidence, exits);
  const { state, serve } = evidence.process;
  const open = latest && !isExit(latest) ? runWithoutRecordedExit(evidence, latest, signs, kills) : null;
  const ended = [
    ...exits.map((record): Run => {
      const { pid, startedAt, at } = record;
      const seen = processObservations(evidence).findLast(
        (one) => one.value === "alive" && one.pid === pid && one.at <= at,
      );
      // With ledger schemas before 7, two `hermit serve` processes can run at once. So count the process as lingering
      // after its exit only if the live PID is the one in the exit record.
      const lingers = record === exits.at(-1) && !open && state === "alive" && (serve?.pid ?? pid) === pid && !!latest;
      return {
        pid,
        startedAt,
        upFrom: startedAt ?? seen?.at ?? at,
        upUntil: at,
        end: { kind: "exit", record, lingers },
      };
    }),
    ...kills.filter(({ end }) => end !== open?.end),
  ].sort((a, b) => runEndTime(a) - runEndTime(b));
  const known = [...ended, open].filter(isPresent);

  const signsAfter = (run: Run | undefined): number[] =>
    signs.filter((at) => !run || at > run.upUntil + MAX_RECORD_WRITE_DELAY_MS);
  const runs = known.flatMap((run, index) => {
    const isLatest = latest !== null && index === known.length - 1;
    const launch = isLatest ? findLatestProcessLaunch(evidence, run.upFrom) : null;
    const reloaded = isLatest && (latest.reason === "reload" || latest.phase === "reloading" || !!launch?.reloaded);
    return extendRunOrInferEarlierRun(
      evidence,
      run,
      signsAfter(known[index - 1]).filter((at) => at < run.upFrom),
      launch,
      reloaded,
    );
  });
  return latest ? runs : [...runs, ...inferRunWithoutStatusFile(evidence, signsAfter(known.at(-1)))];
}

/** Divides the time from the first run until now into consecutive periods of up, down and unknown. */
export function toUptimeStretches(runs: Run[], now: number): UptimeStretch[] {
  const stretches: UptimeStretch[] = [];
  const extend = (to: number, state: UptimeStretch["state"], killed?: boolean): void => {
    const last = stretches.at(-1);
    const from = last?.to ?? runs[0]?.upFrom ?? to;
    if (to <= from) return;
    if (last?.state === state && last.killed === killed) last.to = to;
    else stretches.push({ from, to, state, ...(killed && { killed }) });
  };
  for (const run of runs) {
    extend(run.upFrom, run.startedAt === null ? "unknown" : "down");
    extend(run.upUntil, "up");
    if (run.end.kind === "unrecorded") extend(run.end.by, "unknown", run.end.doubtful ? undefined : true);
  }
  if (runs.length > 0) extend(now, runs.at(-1)?.end.kind === "unverified" ? "unknown" : "down");
  return stretches;
}

/** A sentence that gives the period in which a run died without an exit record. */
export function describeWhenRunDied(now: number, { upUntil, end }: Run): Phrase {
  const { by = now, observed, doubtful } = end.kind === "unrecorded" ? end : {};
  const times = { from: timePhraseValue(upUntil), to: timePhraseValue(by) };
  if (by >= now) return say("killed.window.open", times);
  return say(doubtful ? "killed.window.doubtful" : observed ? "killed.window.seen" : "killed.window", times);
}
