// Why a service that is running says nothing. The first rule that applies wins.

import { present } from "@/lib/base/collections";
import { MINUTE, SECOND } from "@/lib/base/durations";
import type { Delivery } from "@/lib/hermit/delivery";
import { LEDGER_PATH } from "@/lib/hermit/layout";
import type { Phrase } from "@/lib/i18n/phrase";
import { duration, message, quoted, quotedCommand, quotedWaitingReason, say, when } from "@/lib/i18n/phrase";
import type { Rule } from "./case";
import { awaitsPlan, type Case, failureStreak, isOrphan, lastProgress, quotedReason, STALL } from "./case";
import { cite } from "./cite";
import { crashLoopIn, LOOP } from "./dead";
import { isExit } from "./records";
import type { Ruling } from "./verdict";

const START_GRACE = 2 * MINUTE;
const LEDGER_GRACE = 30 * SECOND;

/** A supervisor restarts a crashing service at once. The verdict holds for a while, so that it does not flap. */
const crashLoop: Rule = (c) => {
  const { run, runs, now, latest } = c;
  if (latest?.phase === "crashed") return now - latest.at < START_GRACE ? crashLoopIn(c, runs) : null;
  const previous = runs.at(-2);
  if (!run || !previous || now - run.upFrom >= START_GRACE || run.upFrom - previous.upUntil > LOOP.apart) return null;
  const loop = crashLoopIn(c, runs.slice(0, -1));
  return loop && { ...loop, detail: [loop.detail, say("crash-loop.restarted", { time: when(run.upFrom) })] };
};

const stuckStopping: Rule = (c) => {
  const { latest, process } = c;
  // Before schema 7 two serves can run at once, so the recorded stop may be the other one's.
  if (!latest || !isExit(latest) || (process.serve && process.serve.pid !== latest.pid)) return null;
  return {
    code: "stuck-stopping",
    certainty: "recorded",
    headline: say("stuck-stopping.headline", { time: when(latest.at) }),
    detail: say("stuck-stopping.detail"),
    evidence: [cite.status(c), cite.process(c)],
  };
};

const starting: Rule = (c) => {
  const { latest, now } = c;
  if (latest?.phase !== "starting" && latest?.phase !== "reloading") return null;
  const code = now - latest.at < START_GRACE ? "starting" : "stuck-starting";
  return {
    code,
    certainty: "recorded",
    headline: say(`${code}.headline`, { phase: latest.phase, duration: duration(now - latest.at) }),
    detail: say(`${code}.detail`),
    evidence: [cite.status(c), cite.process(c)],
  };
};

/** On a first start the process is there before its status, and its status before the ledger. */
const firstStart: Rule = (c) => {
  const { run, now, status, work, exits } = c;
  const unwritten = (work.state === "absent" || work.state === "empty") && exits.length === 0;
  const began = run?.startedAt ?? null;
  if (
    !unwritten ||
    c.process.serve?.holdsDeletedLedger ||
    began === null ||
    now - began >= (status.state === "ok" ? LEDGER_GRACE : START_GRACE)
  )
    return null;
  return {
    code: "starting",
    certainty: "inferred",
    headline: say("starting.headline", { phase: "starting", duration: duration(now - began) }),
    detail: say("starting.detail"),
    evidence: [cite.process(c), cite.source(LEDGER_PATH)],
  };
};

const ledgerUnreadable: Rule = (c) => {
  const { work, process } = c;
  const deleted = process.serve?.holdsDeletedLedger;
  if (!deleted && work.state === "ok") return null;
  const why =
    work.state === "unreadable"
      ? say("source.unreadable", { file: LEDGER_PATH, cause: work.cause })
      : say(work.state === "empty" ? "source.ledgerEmpty" : "source.absent", { file: LEDGER_PATH });
  return {
    code: "ledger-unreadable",
    certainty: "recorded",
    headline: say(deleted ? "ledger-unreadable.deleted" : "ledger-unreadable.headline"),
    detail: deleted ? say("ledger-unreadable.deleted.detail") : why,
    evidence: [cite.source(LEDGER_PATH), cite.process(c)],
  };
};

const connectionLost: Rule = (c) => {
  const { socket } = c;
  if (socket?.state !== "down") return null;
  const at = c.timeOf(socket.since);
  return {
    code: "connection-lost",
    certainty: "recorded",
    headline: at === null ? say("connection-lost.undated") : say("connection-lost.headline", { time: when(at) }),
    detail: [
      say("connection-lost.attempts", { count: socket.attempts }),
      socket.last.detail !== null && say("connection-lost.reason", { reason: quoted(socket.last.detail) }),
    ],
    evidence: [...new Set([socket.since, socket.last])].map(cite.line),
  };
};

const awaitingApproval: Rule = (c) => {
  const { lastTask, now } = c;
  const approval = lastTask?.pendingApproval;
  if (!approval) return null;
  return {
    code: "awaiting-approval",
    certainty: "recorded",
    headline: say("awaiting-approval.headline", {
      duration: duration(now - approval.at),
      subject: quotedCommand(approval.subject),
    }),
    detail: say(approval.cardPosted ? "awaiting-approval.card" : "awaiting-approval.noCard"),
    evidence: [cite.task(lastTask)],
  };
};

const awaitingPlan: Rule = ({ lastTask, now }) =>
  lastTask && awaitsPlan(lastTask)
    ? {
        code: "awaiting-approval",
        certainty: "recorded",
        headline: say("awaiting-plan.headline", { duration: duration(now - lastProgress(lastTask)) }),
        detail: say("awaiting-plan.detail"),
        evidence: [cite.task(lastTask)],
      }
    : null;

const taskFailed: Rule = (c) => {
  const { lastTask } = c;
  const cutOff = lastTask?.state === "cancelled" && lastTask.interruption !== null;
  if (!lastTask || (lastTask.state !== "failed" && !cutOff)) return null;
  const time = when(lastTask.answer?.at ?? lastProgress(lastTask));
  const reason = lastTask.reason ?? lastTask.interruption;
  const count = failureStreak(c).length;
  return {
    code: "task-failed",
    certainty: "recorded",
    headline: reason
      ? say("task-failed.headline", { time, reason: quotedReason(lastTask, reason) })
      : say("task-failed.noReason", { time }),
    detail: [
      lastTask.interruption ? say("task-failed.restart") : say("task-failed.streak", { count }),
      say("task-failed.told", { delivery: lastTask.answer?.delivery.state ?? "none" }),
    ],
    evidence: [cite.task(lastTask)],
  };
};

const unfinished: Rule = (c) => {
  const { lastTask, now } = c;
  if (!lastTask?.stage) return null;
  const idle = now - lastProgress(lastTask);
  const code = idle >= STALL ? "task-stalled" : "working";
  return {
    code,
    certainty: "inferred",
    headline: say(`${code}.headline`, { duration: duration(idle), where: say(`where.${lastTask.stage}`) }),
    detail: [
      say("unfinished.asked", { time: when(lastTask.askedAt), request: message(lastTask.request.text) }),
      lastTask.reason !== null && say("unfinished.reason", { reason: quotedWaitingReason(lastTask.reason) }),
      isOrphan(c, lastTask) && say("unfinished.orphan"),
      lastTask.followUps.length > 0 && say("unfinished.followUps", { count: lastTask.followUps.length }),
    ],
    evidence: [cite.task(lastTask)],
  };
};

export const refusalIn = ({ id, chat, detail }: NonNullable<Delivery["refusal"]>): Phrase =>
  say("reply-undelivered.code", { code: chat ? "none" : id, reason: quoted(detail ?? "?") });

const replyUndelivered: Rule = (c) => {
  const { lastTask } = c;
  if (lastTask?.answer?.delivery.state !== "undelivered") return null;
  const { basis, refusal } = lastTask.answer.delivery;
  return {
    code: "reply-undelivered",
    // The log's lines are undated, and the flag records only success, so either way the link is inferred.
    certainty: "inferred",
    headline: say(basis === "empty" ? "reply-undelivered.empty" : "reply-undelivered.headline", {
      time: when(lastTask.answer.at),
    }),
    detail: [say(`basis.${basis}`), refusal && refusalIn(refusal)],
    evidence: [cite.task(lastTask), refusal && cite.line(refusal)].filter(present),
  };
};

function noFaultFound(c: Case): Ruling {
  const { lastTask, socket } = c;
  const outcome = lastTask?.answer?.delivery.state ?? lastTask?.state ?? "none";
  return {
    code: "no-fault-found",
    certainty: "inferred",
    headline: say("no-fault-found.headline", { outcome }),
    detail: [socket === null && say("no-fault-found.noSocket"), say("no-fault-found.blind")],
    evidence: [cite.process(c), lastTask && cite.task(lastTask), socket && cite.line(socket.since)].filter(present),
  };
}

const RULES = [
  crashLoop,
  stuckStopping,
  starting,
  firstStart,
  ledgerUnreadable,
  connectionLost,
  awaitingApproval,
  awaitingPlan,
  taskFailed,
  unfinished,
  replyUndelivered,
];

export const judgeAlive = (c: Case): Ruling =>
  RULES.reduce<Ruling | null>((ruling, rule) => ruling ?? rule(c), null) ?? noFaultFound(c);
