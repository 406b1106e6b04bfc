import type { ActionDetail } from "@/lib/actions/action";
import { answerTaskQuestions, inputDiffersFromPrevious, toAction } from "@/lib/actions/assemble";
import { type Call, readCalls } from "@/lib/actions/calls";
import { buildCallChain } from "@/lib/actions/chain";
import { readActionDetail } from "@/lib/actions/detail";
import type { TaskQuestionAnswers } from "@/lib/actions/questions";
import { defaultSelectedRowId, type TracedCall } from "@/lib/actions/spans";
import { type CallInputAndOutputText, readCallTexts } from "@/lib/actions/texts";
import { type CallWindow, readCallWindow } from "@/lib/actions/window";
import type { SecretExposure } from "@/lib/base/exposures";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import { getEvent } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import type { ServiceScope } from "@/lib/hermit/scope";
import type { TaskIntegrityReport } from "@/lib/integrity/result";
import { verifyTask } from "@/lib/integrity/task";
import { listTaskSecrets } from "../audit/secrets";
import { readById } from "../by-id";
import { createOutcomeJudge, type OutcomeJudge } from "../outcomes";
import { createPeopleLookup, readRequesterAndApprovers, type TaskRequesterAndApprovers } from "../people";
import { readTaskSupportingDetails, type TaskSupportingDetails } from "./background";
import { compareTask, type TaskComparison } from "./compare";
import { type ModelInput, readModelInput } from "./given";

/** How many characters of each input and output the task page shows. A call's own page shows more. */
const MAX_CALL_TEXT_LENGTH = 10_000;
/**
 * The task page searches only this many of the task's last tool calls for exposed secrets. The audit page searches
 * every call.
 */
const CALLS_SEARCHED_FOR_SECRETS = 30;

export interface TaskQuery {
  /** The item to show in detail: the id of any event of a tool call, or `answer` for the task's answer. */
  call?: string;
  /** An event id. A long task's page lists only some of its tool calls, and this asks for those around that event. */
  near?: string;
  /**
   * If true, read all tool calls even of a long task, so that the page's summary of them (`questions`) can be given.
   */
  everyCall?: boolean;
  /** An extra pane to load: what the model was sent (`context`), or a comparison with another task (`compare`). */
  pane?: "context" | "compare";
  /** The id of the task to compare this one with. The default is an earlier run of the same request or job. */
  compareWith?: string;
}

export interface TaskPage extends Pick<CallWindow, "earlier" | "later"> {
  exchange: JudgedTask;
  /**
   * Answers to standard questions about the task's tool calls, such as "Was it read-only?" and "Did it delete
   * anything?". Null if only some calls of a long task were read.
   */
  questions: TaskQuestionAnswers | null;
  calls: TracedCall[];
  /** For a long task, the id of the event around which `calls` were read. Null if `calls` are the task's last calls. */
  near: string | null;
  /** The item that the page shows in detail: a tool call's id, or `answer` for the task's answer. */
  selection: string;
  /** Details of the selected call and its neighbours, which the user is likely to select next. */
  details: ActionDetail[];
  background: TaskSupportingDetails;
  integrity: TaskIntegrityReport;
  people: TaskRequesterAndApprovers;
  /** The secrets that the task exposed, except those that the operator has marked as rotated. */
  secrets: SecretExposure[];
  /** What the model was sent. Null unless the query asked for the `context` pane, as `comparison` is for `compare`. */
  input: ModelInput | null;
  comparison: TaskComparison | null;
}

const findCallByEventId = ({ calls }: CallWindow, id: string | undefined): Call | undefined =>
  calls.find((call) => call.id === id || call.events.some((event) => event.id === id));

/**
 * Reads the tool calls that a task's page lists. For a long task, these are the calls around `query.near`, or the last
 * ones. If the selected call, `query.call`, is not among them, reads the calls around it instead.
 */
function readToolCallsToList(ledger: Ledger, taskId: string, query: TaskQuery): CallWindow & Pick<TaskPage, "near"> {
  const around = (id: string | undefined): CallWindow & Pick<TaskPage, "near"> => {
    const event = id === undefined ? undefined : getEvent(ledger, id);
    const own = event?.taskId === taskId ? event : undefined;
    return { ...readCallWindow(ledger, taskId, own?.seq), near: own?.id ?? null };
  };
  const asked = around(query.near);
  const elsewhere =
    (asked.earlier || asked.later) && query.call?.startsWith("event_") && !findCallByEventId(asked, query.call);
  return elsewhere ? around(query.call) : asked;
}

function buildTaskPage(
  scope: ServiceScope,
  judge: OutcomeJudge,
  ledger: Ledger,
  exchange: JudgedTask,
  askedFor: boolean,
  query: TaskQuery,
): TaskPage {
  const { taskId } = exchange;
  const window = readToolCallsToList(ledger, taskId, query);
  const { earlier, later, near } = window;
  const calls = window.calls.map((call, n) => {
    const action = judge.call(ledger, toAction(ledger, taskId, call));
    return {
      action,
      chain: buildCallChain(call, action),
      otherInput: inputDiffersFromPrevious(call, window.calls[n - 1]),
    };
  });
  const actions = calls.map(({ action }) => action);
  const background = readTaskSupportingDetails(ledger, exchange, window, actions);
  const named = query.call === "answer" ? query.call : findCallByEventId(window, query.call)?.id;
  const selection = named ?? defaultSelectedRowId({ exchange, calls });
  const place = selection === "answer" ? actions.length : actions.findIndex(({ id }) => id === selection);
  const details = window.calls.flatMap((call, n) => {
    const action = Math.abs(n - place) <= 1 && actions[n];
    return action ? readActionDetail(ledger, call, action, MAX_CALL_TEXT_LENGTH) : [];
  });

  function questions(): TaskQuestionAnswers | null {
    if (!earlier && !later) return answerTaskQuestions(ledger, exchange, window, actions);
    const all = query.everyCall ? readCalls(ledger, taskId) : null;
    return (
      all &&
      answerTaskQuestions(
        ledger,
        exchange,
        all,
        all.calls.map((one) => judge.call(ledger, toAction(ledger, taskId, one))),
      )
    );
  }
  function searchedCalls(): CallInputAndOutputText[] {
    // Always search the task's last calls, so that the warning stays while the user pages through earlier ones.
    if (later) return readCallWindow(ledger, taskId).calls.map((call) => readCallTexts(ledger, taskId, call));
    return [...window.calls.entries()]
      .slice(-CALLS_SEARCHED_FOR_SECRETS)
      .map(([n, call]) => readCallTexts(ledger, taskId, call, actions[n]));
  }
  const people = createPeopleLookup(scope.home);
  return {
    ...{ exchange, questions: questions(), calls, earlier, later, near, selection, background },
    details,
    secrets: askedFor ? listTaskSecrets(ledger, exchange, searchedCalls()) : [],
    integrity: verifyTask(ledger, taskId, scope.t),
    people: readRequesterAndApprovers(
      ledger,
      people,
      taskId,
      query.everyCall || actions.some(({ approval }) => approval !== "none"),
    ),
    input: query.pane === "context" ? readModelInput(ledger, exchange, people) : null,
    comparison: query.pane === "compare" ? compareTask(ledger, judge, people, exchange, query.compareWith) : null,
  };
}

/**
 * Reads the data for a task's page. The cost depends on the number of calls listed, and output is read in full only for
 * the calls in `details`.
 */
export const readTask = (scope: ServiceScope, typedId: string, query: TaskQuery = {}): TaskPage =>
  readById(scope.home, typedId, (ledger, id) => {
    const judge = createOutcomeJudge(scope);
    const tasks = getTasksById(ledger, [id]);
    const [exchange] = judge.tasks(ledger, tasks);
    return exchange && buildTaskPage(scope, judge, ledger, exchange, tasks[0]?.askedFor ?? false, query);
  });
