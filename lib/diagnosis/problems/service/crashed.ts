import { MINUTE } from "@/lib/base/durations";
import type { LifecycleRecord } from "@/lib/hermit/lifecycle";
import { isNetworkError } from "../../causes";
import { exitOutcome } from "../../outcomes/run";
import { crashRootCauseText } from "../../records";
import type { Run } from "../../runs";
import {
  type Case,
  cite,
  describeErrorBeyondSummary,
  type FoundProblem,
  quotedText,
  type Rule,
  remedyForPersistentError,
  restartStep,
  say,
  summarizeError,
  timePhraseValue,
} from "../rule";
import { MAX_STARTUP_DURATION } from "./starting";
import { serviceStateProblem } from "./state";

export const CRASH_LOOP_THRESHOLDS = { crashes: 3, apart: 10 * MINUTE };

export const exitFactKey = (c: Case, { pid, at }: LifecycleRecord): string => `exit ${c.adapter} ${pid} ${at}`;

/**
 * Returns the crash records of the most recent runs, newest first. The list stops at the first run that did not crash,
 * or at a gap between crashes that is too long for a crash loop.
 */
function latestCrashStreak(runs: Run[]): LifecycleRecord[] {
  const crashes: LifecycleRecord[] = [];
  for (const { end } of runs.toReversed()) {
    if (end.kind !== "exit" || exitOutcome(end.record) !== "crashed") break;
    if ((crashes.at(-1)?.at ?? end.record.at) - end.record.at > CRASH_LOOP_THRESHOLDS.apart) break;
    crashes.push(end.record);
  }
  return crashes;
}

/** Builds the problem for a single crash or a crash loop. `crashes` is sorted newest first. */
function buildCrashProblem(c: Case, crashes: [LifecycleRecord, ...LifecycleRecord[]]): FoundProblem {
  const [last, first = last] = [crashes[0], crashes.at(-1)];
  const error = crashRootCauseText(last);
  const code = crashes.length > 1 ? "crash-loop" : "crashed";
  const values = { count: crashes.length, first: timePhraseValue(first.at), last: timePhraseValue(last.at) };
  const remedy = remedyForPersistentError(error);
  return serviceStateProblem(c, code, {
    title: say(`${code}.title`, { error: summarizeError(error) }),
    detail: [say(`${code}.detail`, values), describeErrorBeyondSummary(error)],
    ...{ error: quotedText(error, 2000), since: first.at, fingerprintCode: "crashed" },
    facts: [...crashes.map((crash) => exitFactKey(c, crash)), ...c.allMarks.filter(({ cause }) => cause === error)],
    evidence: [cite.history(c), cite.process(c)],
    steps: remedy
      ? [remedy]
      : [
          { text: say(isNetworkError(error) ? "step.refusal.network" : "step.cause"), at: cite.history(c) },
          c.state === "down" && restartStep(c),
        ],
  });
}

/**
 * Reports a crash or a crash loop. A loop is still reported for a short while after a supervisor has restarted the
 * service, so that the verdict does not switch between healthy and crashed on every restart.
 */
export const serviceCrashed: Rule = (c) => {
  const { run, runs, now, latest } = c;
  if (!run || !latest) return null;
  const restarted = c.state === "running" && latest.phase !== "crashed";
  const [last, ...earlier] = latestCrashStreak(restarted ? runs.slice(0, -1) : runs);
  if (!last) return null;
  const isLoop = earlier.length + 1 >= CRASH_LOOP_THRESHOLDS.crashes;
  if (c.state === "down") return buildCrashProblem(c, [last, ...(isLoop ? earlier : [])]);
  const isRecent =
    now - (restarted ? run.upFrom : last.at) < MAX_STARTUP_DURATION &&
    run.upFrom - last.at <= CRASH_LOOP_THRESHOLDS.apart;
  if (!isLoop || !isRecent) return null;
  const loop = buildCrashProblem(c, [last, ...earlier]);
  return {
    ...loop,
    detail: [loop.detail, restarted && say("crash-loop.restarted", { time: timePhraseValue(run.upFrom) })],
  };
};
