import { valueOr } from "@/lib/base/source";
import { isContainerPid } from "@/lib/hermit/layout";
import { isErrorMark, type LogMark } from "@/lib/hermit/logs/marks";
import { outOfMemoryCheckStep } from "../../remedies";
import { describeWhenRunDied } from "../../runs";
import {
  type Case,
  cite,
  formatErrorForDisplay,
  quotedText,
  type Rule,
  remedyForPersistentError,
  restartStep,
  say,
  timePhraseValue,
} from "../rule";
import { serviceStateProblem } from "./state";

/** Finds a logged exception that ended the process without a crash record, as when a reload reads invalid settings. */
function findFatalLoggedException({ marks }: Case): LogMark | undefined {
  const raised = marks.findLast(({ kind }) => kind === "raised");
  const wentOn = marks.some((mark) => mark.file === raised?.file && mark.offset > raised.offset && !isErrorMark(mark));
  return wentOn ? undefined : raised;
}

export const serviceKilled: Rule = (c) => {
  const { latest, run, process } = c;
  if (c.state !== "down" || !latest || run?.end.kind !== "unrecorded") return null;
  const raised = findFatalLoggedException(c);
  const error = raised && (raised.cause ?? raised.text);
  const line = raised ?? c.marks.findLast(({ kind }) => kind === "stop-signal");
  const bootedAt = process.bootedAt ?? 0;
  const why = error
    ? say("killed.raised", { error: formatErrorForDisplay(error) })
    : say(line ? "killed.signalled" : bootedAt > run.upUntil ? "killed.rebooted" : "killed.causes", {
        time: timePhraseValue(bootedAt),
      });
  const memory = !line && bootedAt <= run.upUntil && outOfMemoryCheckStep(c, run.upUntil);
  return serviceStateProblem(c, "killed", {
    ...{ certainty: "inferred", since: run.upUntil, facts: [`kill ${c.adapter} ${run.upFrom}`, line] },
    title: say(error ? "killed.title.raised" : "killed.title"),
    detail: [describeWhenRunDied(c.now, run), why],
    error: error !== undefined && quotedText(error, 2000),
    evidence: [cite.status(c), cite.process(c), line && cite.line(line), run.end.observed && cite.observations()],
    steps: raised
      ? [remedyForPersistentError(error) ?? { text: say("step.startDied") }, restartStep(c)]
      : // A container that is made anew forgets how the old one ended.
        isContainerPid(process.recordedPid)
        ? [memory, restartStep(c)]
        : [restartStep(c), memory],
  });
};

/**
 * Adds a note that the console was not watching when the service was killed, so the exact time of the kill is unknown.
 */
export const killNotObservedRule: Rule = (c, isNew) => {
  const { run } = c;
  if (run?.end.kind !== "unrecorded" || run.end.observed || c.copiedFrom) return null;
  const last = valueOr(c.watchLog, null)?.spans.findLast(({ to }) => to <= run.upUntil);
  return (
    !isNew(`kill ${c.adapter} ${run.upFrom}`) && {
      ...{ code: "not-watched", severity: "note", evidence: [cite.observations()] },
      title: say("not-watched.title"),
      detail: say("not-watched.detail", { until: last ? timePhraseValue(last.to) : "never" }),
    }
  );
};
