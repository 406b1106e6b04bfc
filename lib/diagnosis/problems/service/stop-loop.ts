// Detects a stop loop: something keeps stopping the service, and a supervisor keeps restarting it. Every stop looks
// clean, but interrupts the work in progress.
import { takeWhile } from "es-toolkit";
import { HOUR, MINUTE } from "@/lib/base/durations";
import { exitOutcome } from "../../outcomes/run";
import { hermitCommand } from "../../remedies";
import {
  type Case,
  cite,
  type FoundProblem,
  quotedCommand,
  quotedText,
  type Rule,
  restartStep,
  say,
  timePhraseValue,
} from "../rule";
import { findCallBehindLastStopOrReload, listCallsThatStopOrReloadService } from "./own-signal";

/**
 * How many consecutive stops count as a loop, and the longest gap between them, by cause: a scheduled job, another
 * command that the bot ran, or anything else. The last needs the most stops, since an operator may restart on purpose.
 */
const JOB_STOP_LOOP_THRESHOLDS = { stops: 2, apart: HOUR + 5 * MINUTE };
const BOT_STOP_LOOP_THRESHOLDS = { stops: 3, apart: 15 * MINUTE };
const GENERAL_STOP_LOOP_THRESHOLDS = { stops: 5, apart: 10 * MINUTE };

/**
 * Returns the latest streak of stops, or null if it has fewer than `stops` entries. `times` is sorted newest first. The
 * streak ends at the first gap longer than `apart`, including the gap between now and the newest stop.
 */
function findRepeatedStopTimes(
  c: Case,
  times: number[],
  { stops, apart }: typeof JOB_STOP_LOOP_THRESHOLDS,
): number[] | null {
  const loop = takeWhile(times, (at, n) => (times[n - 1] ?? c.now) - at <= apart);
  return loop.length >= stops ? loop : null;
}

const commonStopLoopProblemFields = (c: Case, loop: number[]) =>
  ({
    ...{ code: "stop-loop", severity: "risk", certainty: "inferred", since: loop.at(-1), revision: "stop-loop" },
    ...{ lastAt: loop[0], closes: "resumed" },
    detail: say("stop-loop.detail", {
      count: loop.length,
      first: timePhraseValue(loop.at(-1) ?? 0),
      last: timePhraseValue(loop[0] ?? 0),
    }),
    evidence: [cite.history(c)],
  }) satisfies Partial<FoundProblem>;

function stopLoopCausedByToolCall(c: Case): FoundProblem | null {
  const call = findCallBehindLastStopOrReload(c);
  if (!call) return null;
  const job = c.jobs.find(({ id }) => id === call.jobId);
  const times = listCallsThatStopOrReloadService(c).flatMap(({ at, jobId }) => (jobId === call.jobId ? at : []));
  const loop = findRepeatedStopTimes(c, times, job ? JOB_STOP_LOOP_THRESHOLDS : BOT_STOP_LOOP_THRESHOLDS);
  if (!loop) return null;
  const found = commonStopLoopProblemFields(c, loop);
  const task = call.taskId === null ? undefined : cite.task({ taskId: call.taskId });
  return {
    ...{ ...found, facts: [`own signal ${c.adapter}`], evidence: [job && cite.job(job), task, ...found.evidence] },
    ...(job && { subject: { kind: "job", id: job.id, name: job.name }, about: "stop-loop" }),
    ...(job && (job.removed || !job.enabled) && { severity: "note" }),
    title: job ? say("stop-loop.job", { name: quotedText(job.name, 40) }) : say("stop-loop.bot"),
    detail: [found.detail, say("stop-loop.command", { command: quotedCommand(call.text, 160) })],
    steps: job
      ? [{ text: say("step.disableJob"), command: hermitCommand(c, "schedule", "disable", job.id) }, restartStep(c)]
      : [{ text: say("step.stopAsking"), at: task }],
  };
}

function stopLoopOfAnyCause(c: Case): FoundProblem | null {
  const stops = takeWhile(c.exits.toReversed(), (exit) => ["stopped", "quit"].includes(exitOutcome(exit)));
  const loop = findRepeatedStopTimes(
    c,
    stops.map(({ at }) => at),
    GENERAL_STOP_LOOP_THRESHOLDS,
  );
  return (
    loop && {
      ...commonStopLoopProblemFields(c, loop),
      title: say("stop-loop.title"),
      steps: [{ text: say("step.findStopper"), at: cite.history(c) }],
    }
  );
}

export const repeatedStopsRule: Rule = (c) => stopLoopCausedByToolCall(c) ?? stopLoopOfAnyCause(c);
