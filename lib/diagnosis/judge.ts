// Finds a home's problems and derives each service's verdict from them.

import { isPresent } from "@/lib/base/collections";
import { SECOND } from "@/lib/base/durations";
import type { Delivery } from "@/lib/hermit/delivery";
import type { OperatorStatedProcessState, ProcessEvidence } from "@/lib/hermit/processes/evidence";
import {
  durationPhraseValue,
  type Phrase,
  type PhraseValue,
  quotedMessage,
  say,
  timePhraseValue,
} from "@/lib/i18n/phrase";
import { type AnsweredTask, buildHomeCases, type Case } from "./case";
import { findSettingChangesBeforeProblem } from "./changes/coincidence";
import type { DatedSettingChange } from "./changes/differences";
import { findUnappliedConfigEdits } from "./changes/unread-edits";
import { cite } from "./cite";
import type { HomeEvidence } from "./evidence";
import { type JudgedTask, lastProgressAt, type Outcome } from "./outcomes/request";
import { type CitedStatement, type EvidenceCategory, statementsByEvidenceCategory } from "./perspectives";
import { findProblems } from "./problems/find";
import { needsAttention, type Problem } from "./problems/problem";
import { saveEvidenceStep } from "./remedies";
import type { SocketStatus } from "./socket";
import {
  isFault,
  type RemedyStep,
  shouldSaveEvidenceFirst,
  type UntranslatedVerdict,
  type VerdictCode,
} from "./verdict";

export interface BotReplySummary {
  taskId: string;
  conversationId: string;
  at: string;
  text: string | null;
  delivery: Delivery["state"];
}

/** Everything that the rules conclude about one service, before translation. */
export interface UntranslatedDiagnosis {
  home: string;
  adapter: string;
  now: number;
  verdict: UntranslatedVerdict;
  /**
   * Set when the console cannot check whether the process is alive (the verdict `cannot-verify`). Holds the verdict
   * that would apply if the process were alive, and the verdict if it were dead.
   */
  readings: Record<OperatorStatedProcessState, UntranslatedVerdict> | null;
  nextSteps: RemedyStep[];
  /** The settings that changed before the verdict's problem began, and file edits that the service has not loaded. */
  changes: DatedSettingChange[];
  process: ProcessEvidence;
  /** The state of the latest run's connection to the chat platform. Null if the log does not show it. */
  socket: SocketStatus["state"] | null;
  lastTask: { id: string; status: string; outcome: Outcome } | null;
  lastReply: BotReplySummary | null;
  lastDeliveredReply: BotReplySummary | null;
  perspectives: Record<EvidenceCategory, CitedStatement[]>;
  /** The verdicts of the home's other adapters. */
  others: { adapter: string; verdict: UntranslatedVerdict }[];
  /** The problems of the whole home, not only of this service. */
  problems: Problem[];
}

/** Returns the verdict code of a running, connected service, which depends on the outcome of its last task. */
function verdictCodeForLastTask({ outcome, state, answer }: JudgedTask): VerdictCode {
  if (outcome === "waiting") return "awaiting-approval";
  if (outcome === "working") return "working";
  if (state === "open") return "task-stalled";
  if (outcome === "failed" || outcome === "cut-off") return "task-failed";
  if (answer?.delivery.state === "undelivered" || outcome === "empty") return "reply-undelivered";
  return outcome === "unusable" ? "task-failed" : "no-fault-found";
}

/** The headline, detail and next step for a service that has no problem to report. */
function describeHealthyService({
  lastTask,
  socket,
  now,
}: Case): Pick<UntranslatedVerdict, "headline" | "detail"> & { step: RemedyStep } {
  if (lastTask?.outcome !== "working") {
    return {
      headline: say("no-fault-found.headline", { outcome: lastTask?.outcome ?? "none" }),
      detail: [
        lastTask?.outcome === "unconfirmed" && say("no-fault-found.unconfirmed"),
        socket === null && say("no-fault-found.noSocket"),
        say("no-fault-found.blind"),
      ],
      step: { text: say("step.probe"), at: { kind: "message-check" } },
    };
  }
  const { stage, askedAt, request } = lastTask;
  return {
    headline: say("working.headline", { where: say(`where.${stage ?? "sending"}`) }),
    detail: [
      say("request.asked", { time: timePhraseValue(askedAt), text: quotedMessage(request.text) }),
      say("working.detail", { duration: durationPhraseValue(now - lastProgressAt(lastTask)) }),
    ],
    step: { text: say("step.wait") },
  };
}

/**
 * Turns a problem's title into the verdict's headline. If the service went down after its last reply, the headline
 * first gives the time of that reply.
 */
function headlineFor({ title, role, subject, since }: Problem, c: Case): Phrase {
  if (subject.kind === "service" && subject.id !== c.adapter)
    return say("summary.sibling", { platform: say("platform", { adapter: subject.id }), title });
  const reply = c.lastDelivered?.answer;
  const follows =
    role === "state" &&
    c.state === "down" &&
    reply &&
    reply.at >= (c.run?.upFrom ?? 0) &&
    (since ?? 0) > reply.at - SECOND;
  if (!follows) return say("problem.sentence", { title });
  return say(reply.delivery.state === "confirmed" ? "story.replied" : "story.answered", {
    time: timePhraseValue(reply.at),
    title,
  });
}

/** A problem's detail, without the "last sign of life" sentence if the headline already gives that time. */
function detailWithoutRepeatedTime(headline: UntranslatedVerdict["headline"], { detail }: Problem): Problem["detail"] {
  const second = (value: PhraseValue | undefined): number | null =>
    value && typeof value === "object" && "time" in value ? Math.floor(value.time / SECOND) : null;
  const told = Array.isArray(headline) ? null : second(headline.values.time);
  return detail.filter(
    (part) => !(part && "key" in part && part.key === "killed.window.open" && second(part.values.from) === told),
  );
}

function verdictFor(
  c: Case,
  problems: Problem[],
): { ruling: UntranslatedVerdict; steps: RemedyStep[]; changes: DatedSettingChange[] } {
  const { lastTask, lastDelivered, now } = c;
  const own = problems.filter(({ adapter }) => adapter === c.adapter);
  const state = own.find(({ role }) => role === "state");
  const code =
    (state?.code as VerdictCode | undefined) ?? (lastTask ? verdictCodeForLastTask(lastTask) : "no-fault-found");
  const ofTask = own.find(({ facts }) => facts.includes(lastTask?.taskId ?? ""));
  const gravest = problems.find((problem) => needsAttention(problem) && !problem.dismissed);
  const lead = isFault(code)
    ? (state ?? problems.find(({ key }) => key === ofTask?.cause) ?? ofTask)
    : (gravest ?? state);
  const troubled = !isFault(code) && gravest !== undefined;
  const doubts = own.filter((problem) => problem.role === "doubt" && problem !== lead);
  const well = describeHealthyService(c);
  // Changes to another adapter's settings are reported in that adapter's own verdict.
  const coincidence =
    lead && (lead.adapter ?? c.adapter) === c.adapter ? findSettingChangesBeforeProblem(lead, c) : null;
  const unread = findUnappliedConfigEdits(c);
  const silence =
    lastDelivered && now > lastDelivered.answer.at
      ? { duration: durationPhraseValue(now - lastDelivered.answer.at) }
      : null;
  const headline = lead ? headlineFor(lead, c) : well.headline;
  const ruling: UntranslatedVerdict = {
    ...{ code, troubled, lead: lead?.key ?? null, certainty: lead?.certainty ?? "inferred" },
    ...(code === "stopped" && c.latest?.signal && { signal: c.latest.signal }),
    headline,
    detail: [
      coincidence?.sentences,
      lead ? detailWithoutRepeatedTime(headline, lead) : well.detail,
      unread.map(({ text }) => text),
      ...doubts.map(({ title, detail }) => [say("problem.sentence", { title }), detail]),
      silence && say(isFault(code) && c.state !== "unverified" ? "summary.silent" : "summary.lastReply", silence),
    ],
    evidence: [
      ...(lead?.evidence ?? [cite.process(c), lastTask && cite.task(lastTask), c.socket && cite.line(c.socket.since)]),
      ...doubts.flatMap(({ evidence }) => evidence),
    ].filter(isPresent),
  };
  const steps = doubts.find((doubt) => doubt.steps.length > 0)?.steps ?? lead?.steps ?? [well.step];
  return {
    ruling,
    changes: [...(coincidence?.changes ?? []), ...unread],
    steps: [...(shouldSaveEvidenceFirst(ruling) ? [saveEvidenceStep(c, lead)] : []), ...steps],
  };
}

function verdictAssumingProcessState(evidence: HomeEvidence, state: OperatorStatedProcessState): UntranslatedVerdict {
  const cases = buildHomeCases({ ...evidence, process: { ...evidence.process, state, basis: "stated" } });
  return verdictFor(cases[0], findProblems(cases, evidence.dismissals)).ruling;
}

function toBotReplySummary(task: AnsweredTask | null): BotReplySummary | null {
  if (!task) return null;
  const { taskId, conversationId, answer } = task;
  const at = new Date(answer.at).toISOString();
  return { taskId, conversationId, at, text: answer.text?.text ?? null, delivery: answer.delivery.state };
}

export function judge(evidence: HomeEvidence, cases = buildHomeCases(evidence)): UntranslatedDiagnosis {
  const [c, ...others] = cases;
  const { home, adapter, now, process, lastTask } = c;
  const problems = findProblems(cases, evidence.dismissals);
  const { ruling, steps, changes } = verdictFor(c, problems);
  return {
    ...{ home, adapter, now, process, problems, changes, verdict: ruling, nextSteps: steps },
    readings:
      c.state === "unverified"
        ? { dead: verdictAssumingProcessState(evidence, "dead"), alive: verdictAssumingProcessState(evidence, "alive") }
        : null,
    socket: c.socket?.state ?? null,
    lastTask: lastTask ? { id: lastTask.taskId, status: lastTask.status, outcome: lastTask.outcome } : null,
    lastReply: toBotReplySummary(c.lastReply),
    lastDeliveredReply: toBotReplySummary(c.lastDelivered),
    perspectives: statementsByEvidenceCategory(c),
    others: others.map((other) => ({ adapter: other.adapter, verdict: verdictFor(other, problems).ruling })),
  };
}
