import { answerTaskQuestions, inputDiffersFromPrevious, toAction } from "@/lib/actions/assemble";
import { readCalls } from "@/lib/actions/calls";
import { readActionContent, readActionDetail } from "@/lib/actions/detail";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import { isBookkeepingEventType } from "@/lib/hermit/event-gist";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import { toChatId } from "@/lib/hermit/markup";
import { getMemory } from "@/lib/hermit/memory";
import { checkTaskWithinBudget } from "@/lib/integrity/task";
import type { OutcomeJudge } from "@/lib/queries/outcomes";
import { listCallTextsToRedact } from "@/lib/queries/redacted";
import { readTaskSupportingDetails } from "@/lib/queries/task/background";
import type { TextToScan } from "@/lib/redaction/redact";
import { buildBilingualPhrases } from "./capture-phrases";
import type { StoredTask } from "./format/incident";
import { WITHHELD_PLACEHOLDERS } from "./format/phrase";

export const MAX_TOOL_CALLS_PER_INCIDENT = 500;
/** Character budget for tool inputs and outputs: `all` is divided equally among the calls, up to `most` each. */
const TOOL_CALL_CHARACTER_LIMITS = { all: 600_000, most: 20_000 };
/**
 * Redaction scans this multiple of the stored length of a text, so that it finds a secret that truncation would split.
 */
const SECRET_SCAN_LENGTH_MULTIPLIER = 4;
const MAX_EVENTS_PER_TOOL_CALL = 40;

interface TaskCaptureOptions {
  zone: string;
  /** Decides each task's outcome from the service state that was read earlier, so a later restart has no effect. */
  judge: OutcomeJudge;
  /** Collects all text that is read, so that redaction can find the secrets in it. */
  context: TextToScan[];
}

/**
 * Converts tasks to their stored form. Pass `exchanges` newest first: if there are more than `MAX_TOOL_CALLS_PER_INCIDENT` tool calls
 * in all, only the newest are stored.
 */
export function captureTasks(
  ledger: Ledger,
  exchanges: JudgedTask[],
  { zone, judge, context }: TaskCaptureOptions,
): StoredTask[] {
  let room = MAX_TOOL_CALLS_PER_INCIDENT;
  const chosen = exchanges.map((exchange) => {
    const read = readCalls(ledger, exchange.taskId);
    const kept = read.calls.slice(Math.max(0, read.calls.length - room));
    room -= kept.length;
    return { exchange, read, kept };
  });
  const share = Math.floor(TOOL_CALL_CHARACTER_LIMITS.all / Math.max(1, MAX_TOOL_CALLS_PER_INCIDENT - room));
  const limit = Math.min(TOOL_CALL_CHARACTER_LIMITS.most, share);
  return chosen.map(({ exchange, read, kept }) => {
    const calls = kept.map((call, n) => {
      const action = judge.call(ledger, toAction(ledger, exchange.taskId, call));
      context.push(
        ...listCallTextsToRedact(readActionContent(ledger, call, action, limit * SECRET_SCAN_LENGTH_MULTIPLIER)),
      );
      const detail = readActionDetail(ledger, call, action, limit);
      return {
        ...detail,
        otherInput: inputDiffersFromPrevious(call, kept[n - 1]),
        events: detail.events
          .filter(({ type, altered }) => altered || !isBookkeepingEventType(type))
          .slice(0, MAX_EVENTS_PER_TOOL_CALL),
      };
    });
    const actions = calls.map(({ action }) => action);
    const background = readTaskSupportingDetails(ledger, exchange, read, actions);
    const earlierCalls = read.calls.length - kept.length;
    return {
      // A failed task's `reason` is an untruncated copy of its answer, so it is dropped when there is an answer.
      exchange: exchange.answer?.text ? { ...exchange, reason: null } : exchange,
      questions: earlierCalls === 0 ? answerTaskQuestions(ledger, exchange, read, actions) : null,
      calls,
      earlierCalls,
      // An info line may quote a chat message, so it is kept only in the incident's logs, where it can be withheld.
      background: { ...background, log: background.log.filter(({ level }) => level !== "info"), linesLeftOut: 0 },
      integrity: buildBilingualPhrases(zone, checkTaskWithinBudget(ledger, exchange.taskId)),
    };
  });
}

/**
 * Removes what a task holds from other chats: memories learnt elsewhere, related tasks, and log lines that were matched
 * only by time and may belong to a concurrent task.
 */
export function withoutOtherChats(ledger: Ledger, task: StoredTask): StoredTask {
  const { exchange, background } = task;
  if (!background.context) return task;
  const isOwnChat = (taskId: string | null | undefined): boolean =>
    getTasksById(ledger, taskId ? [taskId] : []).some(
      ({ conversationId }) => toChatId(conversationId) === toChatId(exchange.conversationId),
    );
  const items = background.context.items.map((item) => {
    // Always keep a "belief", a kind of context item that Hermit gives only to the task that formed it.
    const stays =
      item.kind === "belief" || isOwnChat(item.kind === "task" ? item.id : getMemory(ledger, item.id)?.taskId);
    return stays ? item : { ...item, text: WITHHELD_PLACEHOLDERS.otherChat, outcome: null };
  });
  return {
    ...task,
    background: {
      ...background,
      context: { ...background.context, items },
      relatives: background.relatives.filter(({ id }) => isOwnChat(id)),
      log: background.log.filter(({ text }) => text.includes(exchange.taskId)),
    },
  };
}
