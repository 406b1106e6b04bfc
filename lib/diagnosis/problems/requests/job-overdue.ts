import { adapterNamed } from "@/lib/hermit/adapters";
import type { OverdueRun } from "../../jobs/due";
import type { JudgedJob } from "../../jobs/judge";
import { hermitCommand } from "../../remedies";
import type { Service } from "../../service";
import type { RemedyStep } from "../../verdict";
import {
  type Case,
  cite,
  type FoundProblem,
  formatErrorForDisplay,
  type Rule,
  restartStep,
  say,
  timePhraseValue,
} from "../rule";
import { requesterPhraseValues } from "./request";

const reloadStep = (service: Service): RemedyStep =>
  adapterNamed(service.adapter)?.reloadEndsIt
    ? restartStep(service)
    : { text: say("job.step.reload"), command: hermitCommand(service, "reload", "--adapter", service.adapter) };

function overdueJobSteps(c: Case, job: JudgedJob, { cause, service }: OverdueRun): RemedyStep[] {
  if (cause === "skipped") return [{ text: say("job.step.again"), at: cite.job(job) }];
  if (cause === "unverified") return [{ text: say("job.step.verify"), at: cite.process(c) }];
  if (!service) return [{ text: say("job.step.start") }, restartStep(c)];
  if (cause === "scheduler-off") return [{ text: say("job.step.turnOn") }, restartStep(service)];
  return [cause === "not-loaded" ? reloadStep(service) : restartStep(service)];
}

function describeOverdueJob(c: Case, job: JudgedJob): FoundProblem | null {
  const { overdue, state, id, name } = job;
  const subject = { kind: "job" as const, id, name };
  const common = { subject, facts: [`due ${id}`], evidence: [cite.job(job), overdue?.mark && cite.line(overdue.mark)] };
  if (state === "not-loaded") {
    const title = say("job-not-loaded.title", requesterPhraseValues(subject));
    return {
      ...common,
      code: "job-not-loaded",
      severity: "note",
      title,
      detail: say("job.cause.not-loaded"),
      steps: [reloadStep(c)],
    };
  }
  if (!overdue) return null;
  const { cause, dueAt, mark } = overdue;
  return {
    ...{ ...common, code: "job-overdue", severity: "owed", since: dueAt, revision: `job-overdue ${dueAt}` },
    // A recurring job misses a run at every scheduled time, so this problem never becomes too old to report.
    lastAt: job.rule.kind === "once" ? dueAt : c.now,
    title: say("job-overdue.title", requesterPhraseValues(subject)),
    detail: [
      say("job-overdue.detail", { time: timePhraseValue(dueAt) }),
      say(`job.cause.${cause}`, { error: formatErrorForDisplay(mark?.cause ?? "?") }),
    ],
    steps: overdueJobSteps(c, job, overdue),
    follows: ({ role, subject }) =>
      cause === "scheduler-dead"
        ? subject.id === "scheduler"
        : role === "state" && (cause === "serve-down" || cause === "unverified"),
  };
}

export const jobsOverdue: Rule = (c) => c.jobs.map((job) => describeOverdueJob(c, job));
