// Detects that Hermit's dispatcher, the thread that hands queued tasks to workers, has stopped. Without the dispatcher,
// Hermit answers only very short messages.
import { MINUTE } from "@/lib/base/durations";
import { isUnderWay, type JudgedTask, lastProgressAt, TASK_STALL_THRESHOLD_MS } from "../../outcomes/request";
import {
  cite,
  durationPhraseValue,
  type FoundProblem,
  formatErrorForDisplay,
  quotedText,
  type Rule,
  restartStep,
  say,
} from "../rule";
import { buildSubsystemProblem } from "./part";

const DISPATCH_THREAD_PATTERN = /^kernel-(?:pool-)?dispatch-loop$/;

export const dispatcherStuck: Rule = (c) => {
  if (c.state === "down") return null;
  const stuck = (found: Omit<FoundProblem, "severity">): FoundProblem =>
    buildSubsystemProblem(c, "dispatcher", { severity: "down", steps: [restartStep(c)], ...found });
  const died = c.allMarks.findLast(({ kind, id }) => kind === "thread-died" && DISPATCH_THREAD_PATTERN.test(id ?? ""));
  if (died) {
    const error = died.detail;
    return stuck({
      ...{
        code: "dispatcher-dead",
        facts: [died],
        evidence: [cite.line(died)],
        error: error !== null && quotedText(error, 2000),
      },
      title: say("dispatcher-dead.title"),
      detail: [
        say("dispatcher-dead.detail"),
        error !== null && say("problem.error", { error: formatErrorForDisplay(error) }),
      ],
    });
  }
  const idleFor = (task: JudgedTask): number => c.now - Math.max(lastProgressAt(task), c.run?.upFrom ?? 0);
  const open = c.state === "running" ? c.tasks.filter(({ outcome, stage }) => stage && isUnderWay(outcome)) : [];
  const queued = open.filter((task) => task.stage === "unclaimed" && idleFor(task) >= MINUTE);
  const busy = open.filter(({ stage, status }) => stage !== "unclaimed" && status !== "blocked" && stage !== "blocked");
  const workers = c.ledger?.generation.workers ?? Infinity;
  const isFull =
    busy.length >= workers && (queued.length > 0 || busy.every((task) => idleFor(task) >= TASK_STALL_THRESHOLD_MS));
  const neglected = queued.filter((task) => idleFor(task) >= TASK_STALL_THRESHOLD_MS);
  if (!isFull && neglected.length === 0) return null;
  const code = isFull ? "workers-busy" : "dispatcher-idle";
  const longest = durationPhraseValue(Math.max(0, ...busy.map(idleFor)));
  return stuck({
    ...{
      code,
      certainty: "inferred",
      closes: "unseen",
      evidence: (isFull ? busy : neglected).slice(0, 5).map(cite.task),
    },
    title: say(`${code}.title`),
    detail: say(`${code}.detail`, { busy: busy.length, queued: (isFull ? queued : neglected).length, longest }),
  });
};
