// Reports kills and crashes of earlier runs, after which the service has started again.
import { DAY, HOUR, MINUTE } from "@/lib/base/durations";
import type { LifecycleRecord } from "@/lib/hermit/lifecycle";
import { findLatestProcessLaunch } from "../../log-story";
import { exitOutcome, runOutcome } from "../../outcomes/run";
import { crashRootCauseText } from "../../records";
import { describeWhenRunDied } from "../../runs";
import {
  type Case,
  cite,
  type FoundProblem,
  quotedText,
  type Rule,
  remedyForPersistentError,
  say,
  summarizeError,
  timePhraseValue,
} from "../rule";
import { exitFactKey } from "./crashed";

const EARLIER_KILL_REPORT_LIMITS = { within: 7 * DAY, told: 3 };

export const earlierKillsRule: Rule = (c) => {
  const { run, runs, now } = c;
  const stale = run && findLatestProcessLaunch(c, run.upFrom)?.stalePid;
  const common = {
    code: "earlier-kill",
    severity: "note",
    title: say("earlier-kill.title"),
  } satisfies Partial<FoundProblem>;
  const kills = runs.flatMap((one): FoundProblem[] => {
    const { end, upFrom, upUntil } = one;
    const isPrevious = one === runs.at(-2);
    // Report only recent runs that ended without an exit record. For a run before the previous one, also require that
    // the console saw the process disappear: otherwise a kill cannot be told apart from missing evidence.
    if (
      end.kind !== "unrecorded" ||
      now - end.by > EARLIER_KILL_REPORT_LIMITS.within ||
      !(end.observed || isPrevious || one === run)
    )
      return [];
    const found: FoundProblem = {
      ...{ ...common, about: String(upFrom), since: upUntil, until: end.by, lastAt: end.by },
      certainty: end.observed ? "recorded" : "inferred",
      detail: describeWhenRunDied(now, one),
      facts: [`kill ${c.adapter} ${upFrom}`],
      evidence: [end.observed ? cite.observations() : cite.history(c), isPrevious && stale && cite.line(stale)],
    };
    const gap = { code: "earlier-gap", certainty: "unknown", title: say("earlier-gap.title") } as const;
    return [runOutcome(one) === "killed" ? found : { ...found, ...gap }];
  });
  if (!stale || runs.at(-2)?.end.kind === "unrecorded") return kills.slice(-EARLIER_KILL_REPORT_LIMITS.told - 1);
  const detail = say("earlier-kill.stale", { pid: stale.id });
  return [
    ...kills.slice(-EARLIER_KILL_REPORT_LIMITS.told),
    { ...common, detail, certainty: "inferred", evidence: [cite.line(stale)] },
  ];
};

/**
 * Thresholds for a slow crash loop: the number of crashes, the longest gap between them, and the longest wait for a
 * restart. `crashed.ts` reports faster loops.
 */
const SLOW_CRASH_LOOP_THRESHOLDS = { crashes: 3, apart: HOUR, restart: MINUTE };

/**
 * Whether the service is running but in a slow crash loop. The loop counts as over once the time since the last crash
 * is twice the longest gap between the recent crashes.
 */
function isInSlowCrashLoop({ now, run, state }: Case, crashes: LifecycleRecord[]): boolean {
  const times = crashes.slice(-SLOW_CRASH_LOOP_THRESHOLDS.crashes).map(({ at }) => at);
  if (state !== "running" || !run || times.length < SLOW_CRASH_LOOP_THRESHOLDS.crashes) return false;
  const last = Math.max(...times);
  const longest = Math.max(...times.map((at, n) => at - (times[n - 1] ?? at)));
  return (
    longest <= SLOW_CRASH_LOOP_THRESHOLDS.apart &&
    run.upFrom - last <= SLOW_CRASH_LOOP_THRESHOLDS.restart &&
    now - last < 2 * longest
  );
}

export const earlierCrashesRule: Rule = (c, isNew) => {
  const crashes = c.exits.filter(
    (exit) => exitOutcome(exit) === "crashed" && isNew(exitFactKey(c, exit)) && c.now - exit.at < DAY,
  );
  const last = crashes.at(-1);
  if (!last) return null;
  const [error, isLoop] = [crashRootCauseText(last), isInSlowCrashLoop(c, crashes)];
  return {
    ...{ code: "earlier-crash", severity: "note", since: last.at, lastAt: last.at, evidence: [cite.history(c)] },
    ...(isLoop && {
      ...{ code: "keeps-crashing", severity: "risk", revision: "keeps-crashing" },
      steps: [remedyForPersistentError(error) ?? { text: say("step.cause"), at: cite.history(c) }],
    }),
    title: say(isLoop ? "crash-loop.title" : "earlier-crash.title", { error: summarizeError(error) }),
    detail: say("earlier-crash.detail", { count: crashes.length, time: timePhraseValue(last.at) }),
    error: quotedText(error, 2000),
    facts: crashes.map((crash) => exitFactKey(c, crash)),
  };
};
