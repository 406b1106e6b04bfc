// Findings about tasks that were left unfinished, or whose answer never reached the chat.

import { MINUTE } from "@/lib/base/durations";
import { valueOr } from "@/lib/base/source";
import type { Exchange } from "@/lib/hermit/exchanges";
import { duration, message, quoted, quotedCommand, say, when } from "@/lib/i18n/phrase";
import { isOrphan, lastProgress, STALL, waitingChats } from "../case";
import { type Cited, cite } from "../cite";
import { type Finder, finding } from "./finding";

/** Hermit's default number of dispatch workers. The 0.3 line has a far larger pool. */
const WORKERS = 4;
const CITED = 5;
export const DISPATCHER = /^kernel-(?:pool-)?dispatch-loop$/;

const cited = (tasks: Exchange[]): Cited[] => tasks.slice(0, CITED).map(cite.task);

/** One finding for a kind of task, which names the newest and counts the rest. */
function about(
  code: "task-cut-off" | "task-orphaned" | "task-interrupted" | "answer-undelivered" | "chat-waiting",
  certainty: "recorded" | "inferred",
  tasks: Exchange[],
): ReturnType<Finder> {
  const [newest] = tasks;
  if (!newest) return [];
  const params = {
    others: tasks.length - 1,
    request: message(newest.request.text),
    time: when(newest.askedAt),
    where: newest.stage ? say(`where.${newest.stage}`) : "",
    state: say(`state.${newest.state}`),
    why: newest.answer ? say(`basis.${newest.answer.delivery.basis}`) : "",
  };
  return [finding(code, ["warning", certainty], params, ...cited(tasks))];
}

const cutOff: Finder = (c) => {
  const dead = c.process.state === "dead";
  const inFlight = c.exchanges.filter(({ state, stage }) => state === "open" && stage !== "blocked");
  const interrupted = c.exchanges.filter(({ interruption, state }) => interruption !== null && state !== "completed");
  return [
    ...about("task-cut-off", "inferred", dead ? inFlight.filter((task) => !isOrphan(c, task)) : []),
    ...about(
      "task-orphaned",
      "inferred",
      inFlight.filter((task) => isOrphan(c, task)),
    ),
    ...about("task-interrupted", "recorded", interrupted),
  ];
};

const unanswered: Finder = (c, verdict) => {
  const others = c.exchanges.filter(
    (task) => task !== c.lastTask || (verdict !== "reply-undelivered" && verdict !== "task-failed"),
  );
  return [
    ...about("chat-waiting", "inferred", waitingChats(c)),
    ...about(
      "answer-undelivered",
      "inferred",
      others.filter(({ answer }) => answer?.delivery.state === "undelivered"),
    ),
  ];
};

const approvals: Finder = (c, verdict) => {
  const pending = c.exchanges.filter(
    (task) => task.pendingApproval && (task !== c.lastTask || verdict !== "awaiting-approval"),
  );
  const approval = pending[0]?.pendingApproval;
  return [
    approval &&
      finding(
        "approval-pending",
        ["warning", "recorded"],
        { others: pending.length - 1, time: when(approval.at), subject: quotedCommand(approval.subject) },
        ...cited(pending),
      ),
  ];
};

const dispatch: Finder = (c) => {
  const { now, exchanges } = c;
  const died = [...c.startMarks, ...c.marks].findLast(
    ({ kind, id }) => kind === "thread-died" && DISPATCHER.test(id ?? ""),
  );
  if (died)
    return [finding("dispatcher-dead", ["error", "recorded"], { cause: quoted(died.detail ?? "?") }, cite.line(died))];
  if (c.process.state !== "alive") return [];
  const idleFor = (task: Exchange): number => now - Math.max(lastProgress(task), c.run?.upFrom ?? 0);
  const queued = exchanges.filter((task) => task.stage === "unclaimed" && idleFor(task) >= MINUTE);
  const busy = exchanges.filter(
    (task) => task.stage && task.stage !== "unclaimed" && task.stage !== "blocked" && !isOrphan(c, task),
  );
  const hasFewWorkers = !valueOr(c.work, null)?.generation.hasHashTable;
  if (hasFewWorkers && busy.length >= WORKERS && (queued.length > 0 || busy.every((task) => idleFor(task) >= STALL))) {
    const longest = duration(Math.max(...busy.map(idleFor)));
    return [
      finding(
        "workers-busy",
        ["error", "inferred"],
        { busy: busy.length, queued: queued.length, longest, workers: WORKERS },
        ...cited(busy),
      ),
    ];
  }
  const neglected = queued.filter((task) => idleFor(task) >= STALL);
  return [
    neglected.length > 0 &&
      finding(
        "dispatcher-idle",
        ["error", "inferred"],
        { count: neglected.length, busy: busy.length },
        ...cited(neglected),
      ),
  ];
};

/** The ledger is shared, so its newest row may say nothing of this adapter. */
const otherWork: Finder = (c) => {
  const newest = valueOr(c.work, null)?.newestTask;
  const elsewhere = newest && newest.channel !== c.adapter && c.lastTask && !newest.channel.startsWith("memory");
  return [
    elsewhere &&
      finding(
        "newer-work-elsewhere",
        ["info", "recorded"],
        { channel: newest.channel, time: when(newest.createdAt) },
        cite.task({ taskId: newest.id }),
      ),
  ];
};

export const TASK_FINDERS = [dispatch, cutOff, unanswered, approvals, otherWork];
