// Reads the details of a task other than its tool calls, such as its time in the queue, its context and plan, related
// tasks, sub-agents and log lines.
import type { Action, DisplayedEvent, StoredExcerpt } from "@/lib/actions/action";
import type { TaskCalls } from "@/lib/actions/calls";
import { readContextSentToModel, type TaskContext } from "@/lib/actions/context";
import { toVerifiedEventLine } from "@/lib/actions/event-lines";
import { readPlan } from "@/lib/actions/plan";
import { isPresent } from "@/lib/base/collections";
import { oneLine } from "@/lib/base/text";
import { servicesForChannel } from "@/lib/diagnosis/outcomes/request";
import { isBookkeepingEventType } from "@/lib/hermit/event-gist";
import type { Exchange } from "@/lib/hermit/exchanges";
import { listAdapters } from "@/lib/hermit/homes";
import { getTaskEvents, getToolRequestSeqs, type LedgerEvent } from "@/lib/hermit/ledger/events";
import { getChildTaskIds, getParentTaskId } from "@/lib/hermit/ledger/family";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import { readLogs } from "@/lib/hermit/logs/files";
import type { Log } from "@/lib/hermit/logs/log";
import { parseSubagentRuns, type SubagentRun } from "@/lib/hermit/logs/subagents";
import {
  messageArrivalOffset,
  readLinesNearMessage,
  readTaskLines,
  type TaskLogLine,
} from "@/lib/hermit/logs/task-lines";
import { withoutMarkup } from "@/lib/hermit/markup";
import { getPolledToolCalls, type PolledToolCall } from "@/lib/hermit/polling";

const EVENTS_SHOWN = 60;
const LOG_LINES_SHOWN = 60;
const MAX_PLAN_LENGTH = 20_000;

export interface RelatedTask {
  relation: "parent" | "child";
  id: string;
  request: string;
  status: string;
}

export interface Subagent extends Omit<SubagentRun, "request" | "offset"> {
  /** The id of the tool call that started the sub-agent. */
  actionId: string;
}

export interface TaskSupportingDetails {
  claimedAt: number | null;

  context: TaskContext;
  plan: StoredExcerpt | null;
  relatives: RelatedTask[];
  subagents: Subagent[];
  polls: PolledToolCall[];
  /** The task's newest ledger events, other than those that are part of a tool call. */
  events: DisplayedEvent[];
  log: TaskLogLine[];
  /** How many more log lines the task has than `log` shows. */
  linesLeftOut: number;
}

function readRelatedTasks(ledger: Ledger, { taskId, row }: Exchange): RelatedTask[] {
  const related = (relation: RelatedTask["relation"], ids: string[]): RelatedTask[] =>
    getTasksById(ledger, ids)
      .reverse()
      .map(({ id, goal, status }) => ({ relation, id, request: oneLine(withoutMarkup(goal), 200), status }));
  return [
    ...related("parent", [getParentTaskId(ledger, taskId)].filter(isPresent)),
    ...related("child", getChildTaskIds(ledger, { id: taskId, row })),
  ];
}

/**
 * Finds the sub-agents that a task started, by matching sub-agent runs in the log to the task's `delegate_…` tool
 * calls. They must agree in agent name and request text. A run that could belong to another task is left out.
 */
export function readSubagents(
  ledger: Ledger,
  logs: Log[],
  { messageId }: Exchange,
  actions: Pick<Action, "id" | "tool" | "subject" | "outcome">[],
): Subagent[] {
  const delegations = actions.filter(({ tool, outcome }) => tool.startsWith("delegate_") && outcome !== "not-run");
  if (delegations.length === 0) return [];
  const boxes = logs.flatMap((log) => {
    const arrival = messageArrivalOffset(log, messageId);
    return parseSubagentRuns(readLinesNearMessage(ledger.home, log, messageId))
      .filter(({ offset }) => offset > (arrival ?? -1))
      .map((run) => ({ run, placed: arrival !== undefined }));
  });
  return delegations.flatMap(({ id, subject }) => {
    const fitting = boxes.filter(({ run }) =>
      subject.startsWith(oneLine(`delegate_${run.name} ${run.request}`, Infinity)),
    );
    const box = fitting.find(({ placed }) => placed || fitting.length === 1);
    if (!box) return [];
    boxes.splice(boxes.indexOf(box), 1);
    const { name, calls, ending } = box.run;
    return { actionId: id, name, calls, ending };
  });
}

/** Chooses which log lines to show: errors and warnings have priority, then the earliest of the other lines. */
function selectLogLines(lines: TaskLogLine[]): TaskLogLine[] {
  const routine = (line: TaskLogLine): number => Number(line.level === "info");
  const kept = new Set(lines.toSorted((a, b) => routine(a) - routine(b)).slice(0, LOG_LINES_SHOWN));
  return lines.filter((line) => kept.has(line));
}

/**
 * Returns `events` with the events from before the task's first tool call added at the front. Those show how the task
 * began, and are missing when only the later calls of a long task were read.
 */
function withEventsBeforeFirstCall(ledger: Ledger, { taskId, events }: TaskCalls): LedgerEvent[] {
  const range = { first: -Infinity, last: (events[0]?.seq ?? 0) - 1 };
  const [request] = getToolRequestSeqs(ledger, taskId, range, "oldest", 1);
  return request === undefined
    ? events
    : [...getTaskEvents(ledger, taskId, { ...range, last: request - 1 }), ...events];
}

export function readTaskSupportingDetails(
  ledger: Ledger,
  exchange: Exchange,
  read: TaskCalls,
  actions: Action[],
): TaskSupportingDetails {
  const { taskId, messageId, askedAt, answer, lastEvent, channel } = exchange;
  const events = withEventsBeforeFirstCall(ledger, read);
  const inCalls = new Set(read.calls.flatMap((call) => call.events));
  const services = servicesForChannel(
    listAdapters(ledger.home).map((adapter) => ({ adapter })),
    channel,
  );
  // Log lines are matched to a task by time, which works only in the log of the right service. So read no logs if
  // several services could have run the task.
  const logs = services.length === 1 ? services.flatMap(({ adapter }) => readLogs(ledger.home, adapter)) : [];
  const lines = readTaskLines(ledger.home, logs, {
    taskId,
    messageId,
    from: askedAt,
    to: answer?.at ?? lastEvent?.at ?? askedAt,
  });
  const log = selectLogLines(lines);
  // A task leaves the queue when a worker claims it. It is claimed again after each approval, so only a claim before
  // the first tool call says when the initial wait ended.
  const first = events.find(({ type }) => type === "step_attempt.claimed" || type === "action.requested");
  return {
    claimedAt: first?.type === "step_attempt.claimed" ? first.at : null,

    context: readContextSentToModel(ledger, events),
    plan: readPlan(ledger, events, MAX_PLAN_LENGTH),
    relatives: readRelatedTasks(ledger, exchange),
    subagents: readSubagents(ledger, logs, exchange, actions),
    polls: getPolledToolCalls(ledger, taskId),
    events: events
      .filter((event) => !inCalls.has(event) && !isBookkeepingEventType(event.type))
      .slice(-EVENTS_SHOWN)
      .map((event) => toVerifiedEventLine(ledger, event)),
    log,
    linesLeftOut: lines.length - log.length,
  };
}
