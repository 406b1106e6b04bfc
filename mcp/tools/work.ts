// MCP tools for reading Hermit's tasks and the tool calls that those tasks made.

import * as z from "zod";
import { type Action, type ActionDetail, APPROVAL_STATES, EXECUTION_OUTCOMES } from "@/lib/actions/action";
import { EFFECTS } from "@/lib/actions/effects";
import { callOutcome } from "@/lib/actions/outcome";
import { links } from "@/lib/base/links";
import type { Excerpt } from "@/lib/base/text";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import { readAction } from "@/lib/queries/action";
import { listActions } from "@/lib/queries/actions";
import { readTaskCalls } from "@/lib/queries/task/calls";
import { explainTask, sharedExplanationFieldsToJson } from "@/lib/queries/task/explain";
import { listTasks } from "@/lib/queries/tasks";
import { formatIndexingProgress } from "@/lib/search-index/format-results";
import {
  attributeErrorsToArgument,
  CURSOR_DESCRIPTION,
  defineTool,
  findByIdAcrossHomes,
  HOME_ARGUMENT,
  LIMIT_ARGUMENT,
  parseRangeArguments,
  resolveServiceFromArguments,
  SKIP_ARGUMENT,
  TIME_RANGE_ARGUMENTS,
  toIsoTime,
} from "../tool";
import { waitForIndex } from "./search";

/**
 * A task's result can list the chat messages that were missing from the model's input. At most this many are
 * listed, to leave room in the result for the task's tool calls.
 */
const MAX_OMITTED_MESSAGES_LISTED = 8;

const excerptText = (part: Excerpt | null | undefined): string | null =>
  part ? part.text + (part.cut ? " […]" : "") : null;

function taskToJson({
  taskId,
  conversationId,
  channel,
  outcome,
  stage,
  askedAt,
  request,
  answer,
  reason,
  pendingApproval,
}: JudgedTask): object {
  return {
    ...{
      id: taskId,
      conversationId,
      channel,
      outcome,
      stage,
      askedAt: toIsoTime(askedAt),
      request: excerptText(request),
    },
    answer: answer && { at: toIsoTime(answer.at), text: excerptText(answer.text), delivery: answer.delivery.state },
    reason,
    awaitsApprovalOf: pendingApproval?.subject ?? null,
    href: links.task(taskId),
  };
}

function actionToJson(action: Action): object {
  const { id, at, taskId, tool, command, subject, effects, outcome, exitCode, approval, deniedByPolicy } = action;
  const { returnedError, cutOff, damage, eventAltered } = action;
  const href = links.action(id);
  return {
    id,
    at: toIsoTime(at),
    taskId,
    tool,
    command: command ?? subject,
    effects,
    outcome,
    exitCode,
    approval,
    deniedByPolicy,
    ...{ result: callOutcome(action), returnedError, cutOff, damage, eventAltered },
    href,
  };
}

/**
 * Says whether a call's output was recorded, empty or missing, so that an AI client does not take missing for empty.
 */
function describeOutput({ action, output }: ActionDetail): string {
  if (action.outcome === "not-run") return "none: the call did not run";
  if (!output && action.outcome === "unknown") return "unknown: the call has not reported back";
  if (!output) return "not kept: the tool returned something, and Hermit does not record what";
  if (output.damage)
    return output.damage === "altered" ? "kept, but altered since" : `lost: its file is ${output.damage}`;
  return [output.stdout, output.stderr, output.result].some((stream) => stream?.text)
    ? "kept"
    : "empty: the call printed nothing";
}

function actionDetailToJson(detail: ActionDetail): object {
  const { action, input, output } = detail;
  const streams = output && {
    stdout: excerptText(output.stdout),
    stderr: excerptText(output.stderr),
    result: excerptText(output.result),
  };
  return {
    ...actionToJson(action),
    input: action.command === null ? excerptText(input) : undefined,
    output: streams,
    outputState: describeOutput(detail),
  };
}

export const tools = {
  tasks: defineTool(
    "Tasks, newest first: what was asked, where each stands, and whether its answer was delivered.",
    {
      ...HOME_ARGUMENT,
      status: z.string().optional().describe("Hermit's status, such as completed, failed, blocked or running."),
      channel: z.string().optional().describe("Such as feishu, slack, telegram, scheduler or cli."),
      conversationId: z.string().optional(),
      ...TIME_RANGE_ARGUMENTS,
      ...LIMIT_ARGUMENT,
      before: z.int().min(0).optional().describe(CURSOR_DESCRIPTION),
    },
    (input, session) => {
      const { status, channel, conversationId, before, limit } = input;
      const filter = { status, channel, conversationId, before, ...parseRangeArguments(session, input) };
      const { rows, ...rest } = listTasks(resolveServiceFromArguments(session, input), filter, limit);
      return { tasks: rows.map(taskToJson), ...rest };
    },
  ),

  task: defineTool(
    "One task: its request, answer and tool calls, who asked and approved, and what the model was and was not given.",
    {
      id: z.string().describe("A task's id."),
      compare: z
        .union([z.boolean(), z.string()])
        .optional()
        .describe("True compares it with the last run of the same request or job. Or another task's id."),
      ...HOME_ARGUMENT,
      ...LIMIT_ARGUMENT,
      ...SKIP_ARGUMENT,
    },
    (input, session) =>
      findByIdAcrossHomes(session, input, "id", (scope) => {
        const { exchange, details, total, next, integrity } = readTaskCalls(scope, input.id, input.skip, input.limit);
        return {
          home: scope.home.name,
          ...taskToJson(exchange),
          ...(input.skip === 0 &&
            sharedExplanationFieldsToJson(
              explainTask(scope, input.id, input.compare, MAX_OMITTED_MESSAGES_LISTED),
              scope.t,
            )),
          integrity: integrity.summary,
          actions: details.map(actionDetailToJson),
          totalActions: total,
          next,
        };
      }),
  ),

  actions: defineTool(
    "Tool calls, newest first. Filter by effect to find what deleted or wrote files.",
    {
      ...HOME_ARGUMENT,
      effect: z.enum(EFFECTS).optional(),
      outcome: z.enum(EXECUTION_OUTCOMES).optional(),
      approval: z.enum(APPROVAL_STATES).optional(),
      tool: z.string().optional(),
      ...TIME_RANGE_ARGUMENTS,
      ...LIMIT_ARGUMENT,
      before: z.string().optional().describe(CURSOR_DESCRIPTION),
    },
    async (input, session) => {
      const scope = resolveServiceFromArguments(session, input);
      const { home, t } = scope;
      const { effect, outcome, approval, tool, before } = input;
      const filter = { effect, outcome, approval, tool, ...parseRangeArguments(session, input) };
      await waitForIndex(home);
      const { rows, next, total, unjudged, notRun, lag } = attributeErrorsToArgument("before", () =>
        listActions(scope, filter, before, input.limit),
      );
      return {
        actions: rows.map(actionToJson),
        next,
        total,
        callsOfUnknownEffect: unjudged,
        callsLeftOutAsNotRun: notRun,
        incomplete: lag && formatIndexingProgress(t, lag),
      };
    },
  ),

  action: defineTool(
    "One tool call: its input and output, and the policy and approval that let it run.",
    { id: z.string().describe("An action's or a receipt's id."), ...HOME_ARGUMENT },
    (input, session) =>
      findByIdAcrossHomes(session, input, "id", (scope) => {
        const { detail } = readAction(scope, input.id);
        return {
          home: scope.home.name,
          ...actionDetailToJson(detail),
          chain: detail.chain.slice(0, 50).map((link) => ({ ...link, at: toIsoTime(link.at) })),
        };
      }),
  ),
};
